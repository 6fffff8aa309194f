// The little of the DevTools protocol that one blank page needs. A library for it would triple the command's code.
import { spawn, type ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { UserError } from '../../../core/errors';
import { endWithParent } from '../../../core/node/reaper';

const START_SECONDS = 120;
const STDERR_KEPT = 600;

const FLAGS = [
  '--headless',
  // A pipe, because any program on the machine could connect to a port.
  '--remote-debugging-pipe',
  // The GPU where there is one, and software elsewhere.
  '--enable-gpu',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-watchdog',
  // Or a page whose graphics process has died gets no WebGL again.
  '--disable-domain-blocking-for-3d-apis',
  '--disable-gpu-process-crash-limit',
  '--force-device-scale-factor=1',
  '--disable-dev-shm-usage',
  '--no-first-run',
  '--no-startup-window',
  '--disable-extensions',
  '--disable-background-networking',
  '--disable-component-update',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--password-store=basic',
  '--use-mock-keychain',
  // Chrome refuses to run as root with its sandbox, and a container's user is often root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

interface Message {
  id?: number;
  result?: unknown;
  error?: { message: string };
  method?: string;
  params?: { payload?: string };
}

/** A headless browser with a throwaway profile, no network, and one page. */
export class Browser {
  /** Rejects once the browser or its page has gone. */
  readonly lost: Promise<never>;
  private lose!: (reason: string) => void;
  private readonly child: ChildProcess;
  private readonly closed: Promise<void>;
  private readonly profile = fs.mkdtempSync(path.join(os.tmpdir(), 'scenewright-browser-'));
  private readonly waiting = new Map<number, (message: Message) => void>();
  private sessionId: string | undefined;
  private nextId = 1;

  /** @param onBindingCall Receives what the page passes to its binding. */
  constructor(
    program: string,
    dist: string,
    private readonly onBindingCall: (text: string) => void,
  ) {
    this.lost = new Promise((_, reject) => (this.lose = (reason) => reject(new UserError(reason))));
    this.lost.catch(() => {});
    // In a group of its own, so that its helpers can be ended with it.
    this.child = spawn(program, [...FLAGS, `--user-data-dir=${this.profile}`], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      detached: process.platform !== 'win32',
    });
    process.once('exit', this.abandon);
    endWithParent(this.child, dist, { pid: this.processes(), folder: this.profile });

    let stderr = '';
    this.child.stderr!.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT)));
    for (const stream of this.child.stdio) stream?.on('error', () => {});
    this.child.on('error', (error) => this.lose(`${program} could not be started. ${error.message}`));
    this.closed = new Promise((resolve) => this.child.on('close', () => resolve()));
    void this.closed.then(() => {
      const what = this.sessionId ? 'ended unexpectedly.' : 'ended as it started. Is it Chrome or Chromium?';
      this.lose(`${program} ${what}\n${stderr}`.trim());
    });
    this.listen(this.child.stdio[4] as Readable);
  }

  async openPage(binding: string): Promise<void> {
    const timer = setTimeout(
      () => this.lose(`The browser did not answer in ${START_SECONDS} s.`),
      START_SECONDS * 1000,
    );
    try {
      const { targetId } = await this.send<{ targetId: string }>('Target.createTarget', { url: 'about:blank' });
      const attached = await this.send<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true });
      this.sessionId = attached.sessionId;
      await Promise.all([this.send('Inspector.enable'), this.send('Runtime.enable')]);
      await this.send('Runtime.addBinding', { name: binding });
    } finally {
      clearTimeout(timer);
    }
  }

  async evaluate(expression: string): Promise<void> {
    type Result = { exceptionDetails?: { exception?: { description?: string } } };
    const { exceptionDetails } = await this.send<Result>('Runtime.evaluate', { expression });
    if (!exceptionDetails) return;
    const [reason] = (exceptionDetails.exception?.description ?? '').split('\n');
    throw new UserError(`The browser could not run the renderer. Is it up to date? ${reason}`);
  }

  async close(): Promise<void> {
    process.off('exit', this.abandon);
    this.kill();
    await this.closed;
    this.removeProfile();
  }

  private readonly abandon = (): void => {
    this.kill();
    this.removeProfile();
  };

  /** The browser and its helpers, as `process.kill` names them. */
  private processes(): number | undefined {
    const { pid } = this.child;
    return pid && (process.platform === 'win32' ? pid : -pid);
  }

  private kill(): void {
    const pid = this.processes();
    try {
      if (pid) process.kill(pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  }

  private removeProfile(): void {
    try {
      fs.rmSync(this.profile, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // A leftover in the temporary folder is no reason to fail.
    }
  }

  private async send<T>(method: string, params: object = {}): Promise<T> {
    const id = this.nextId++;
    const answered = new Promise<Message>((resolve) => this.waiting.set(id, resolve));
    (this.child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId: this.sessionId })}\0`);
    const { result, error } = await Promise.race([answered, this.lost]);
    if (error) throw new UserError(`The browser refused ${method}. ${error.message}`);
    return result as T;
  }

  private listen(pipe: Readable): void {
    let unfinished = '';
    pipe.setEncoding('utf8').on('data', (text: string) => {
      const pieces = text.split('\0');
      pieces[0] = unfinished + pieces[0];
      unfinished = pieces.pop()!;
      for (const piece of pieces) this.receive(JSON.parse(piece) as Message);
    });
  }

  private receive(message: Message): void {
    if (message.method === 'Runtime.bindingCalled') this.onBindingCall(message.params!.payload!);
    if (message.method === 'Inspector.targetCrashed')
      this.lose("The browser's page crashed. It may have run out of memory.");
    if (message.id === undefined) return;
    this.waiting.get(message.id)?.(message);
    this.waiting.delete(message.id);
  }
}
