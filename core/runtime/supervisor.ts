import { VALUES_TOO_DEEP } from '../document/limits';
import type { Handle } from '../document/record-tree';
import { messageOf, UserError } from '../errors';
import type { AssetSource } from '../model/files/assets';
import { serveAssets } from '../model/files/remote-assets';
import type {
  FrameChanges,
  FromPlayer,
  Job,
  Jobs,
  LogEntry,
  PlaySetup,
  PlayStats,
  Tick,
  ToPlayer,
  WrittenFile,
} from './context/protocol';
import type { Rows } from './context/rows';
import { keepPieces, keptPieces } from './piece-cache';

/** How long a player may be silent while it loads or simulates, which no watchdog covers. */
const MAX_SILENCE_SECONDS = 120;
/** Time for the player's own watchdog to stop a script first, which keeps the rest of the scene playing. */
const GRACE_SECONDS = 3;

export interface PlayerChannel {
  send(message: ToPlayer): void;
  kill(): void;
}

export interface Reply {
  stats: PlayStats;
  changes?: FrameChanges;
}

type Answer = Reply | { output: unknown };

/** The run is over, and not because it was stopped. */
export class PlayError extends UserError {
  constructor(
    message: string,
    readonly node?: Handle,
  ) {
    super(message);
  }
}

/** Drives a player, one request at a time, and ends it if it stops answering. */
export class Supervisor {
  onProgress: ((text: string) => void) | undefined;
  /** Reports progress about twice a second during a long tick. */
  onFrame: ((frame: number) => void) | undefined;
  /** Takes the lines of a recording. If it throws, the run ends with that message. */
  onRows: ((rows: Rows) => void) | undefined;
  /** Likewise, for a file that a script has written. */
  onFile: ((file: WrittenFile) => void) | undefined;
  private request: { resolve(answer: Answer): void; reject(error: PlayError): void } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private suspect: { node?: Handle; name?: string } | undefined;
  private scriptTimeout = 0;
  /** What messages call the user's code. */
  private role = 'script';
  private failure: PlayError | undefined;
  private readonly answerAsset = serveAssets(
    () => this.assets,
    (packet) => this.failure ?? this.channel.send({ type: 'asset', packet }),
  );

  constructor(
    private readonly channel: PlayerChannel,
    private readonly assets: AssetSource,
    private readonly log: (entry: LogEntry) => void,
  ) {}

  start(setup: PlaySetup): Promise<Reply> {
    this.scriptTimeout = setup.scriptTimeout;
    return this.ask({ type: 'start', setup: { ...setup, pieces: keptPieces() } });
  }

  /** A job that runs the user's code, after which the player ends. */
  async runCode<Kind extends keyof Jobs>(job: Job<Kind>, role: string, timeout: number): Promise<Jobs[Kind]['output']> {
    [this.scriptTimeout, this.role] = [timeout, role];
    try {
      return await this.work(job);
    } finally {
      this.end(`The ${role} has finished.`);
    }
  }

  /** Starts Python now, so that a later `start` need not wait for it. */
  prepare(): void {
    this.channel.send({ type: 'prepare' });
  }

  async work<Kind extends keyof Jobs>(job: Job<Kind>): Promise<Jobs[Kind]['output']> {
    return (await this.ask<{ output: Jobs[Kind]['output'] }>({ type: 'job', job, pieces: keptPieces() })).output;
  }

  tick = (tick: Tick): Promise<Reply> => this.ask({ type: 'tick', tick });

  /** Lets scripts run their `stop`, then ends the player. */
  stop = (): Promise<Reply> => this.ask({ type: 'stop' }).finally(() => this.end('Play has stopped.'));

  receive(message: FromPlayer): void {
    if (this.failure) return;
    switch (message.type) {
      case 'log':
        return this.log(message.entry);
      case 'asset':
        return void this.answerAsset(message.packet);
      case 'rows':
      case 'written':
        try {
          return message.type === 'rows' ? this.onRows?.(message.rows) : this.onFile?.(message.file);
        } catch (error) {
          return this.end(messageOf(error));
        }
      case 'alive':
        this.onFrame?.(message.frame);
        return this.restartTimer();
      case 'progress':
        this.onProgress?.(message.text);
        return this.restartTimer();
      case 'split':
        return keepPieces(message.key, message.pieces);
      case 'running':
      case 'working':
        this.suspect = message.type === 'running' ? message : undefined;
        return this.restartTimer();
      case 'failed':
        return this.end(message.message);
      case 'worked':
      case 'done':
        clearTimeout(this.timer);
        this.request?.resolve(message);
        this.request = undefined;
    }
  }

  /** Ends the player at once. The open request and any later one reject with `reason`. */
  end(reason: string, node?: Handle): void {
    if (this.failure) return;
    this.failure = new PlayError(reason, node);
    clearTimeout(this.timer);
    this.channel.kill();
    this.request?.reject(this.failure);
  }

  private ask<T extends Answer = Reply>(message: ToPlayer): Promise<T> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.request = { resolve: (answer) => resolve(answer as T), reject };
      try {
        this.channel.send(message);
      } catch (error) {
        if (error instanceof RangeError) return this.end(VALUES_TOO_DEEP);
        throw error;
      }
      this.restartTimer();
    });
  }

  private restartTimer(): void {
    clearTimeout(this.timer);
    if (!this.request) return;
    const seconds = this.scriptTimeout + (this.suspect ? GRACE_SECONDS : MAX_SILENCE_SECONDS);
    this.timer = setTimeout(() => this.giveUp(seconds), seconds * 1000);
  }

  private giveUp(seconds: number): void {
    if (!this.suspect) return this.end(`Play gave no sign of life for ${seconds} s, and was ended.`);
    const { node, name } = this.suspect;
    const script = node === undefined ? 'One of the scripts' : `The ${this.role} on "${name}"`;
    this.end(
      `${script} ran for more than ${this.scriptTimeout} s and could not be interrupted, so ${this.role === 'script' ? 'Play' : 'it'} was ended. Look for an endless loop.`,
      node,
    );
  }
}
