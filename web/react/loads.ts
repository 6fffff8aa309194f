// React keeps no state for a component that suspends before it has mounted, so its level waits here.
import type { WebGLRenderer } from 'three';
import { getOrInsert } from '../../core/collections';
import { WebLevel } from '../level';
import { logToConsole } from '../log';
import type { LevelOptions } from './types';

/** React does not say when it abandons a render. A level that nothing has mounted is freed this long after the last load ended. */
const UNCLAIMED_MILLISECONDS = 30_000;
/** React renders again before it gives up, and must meet the same error. After this long, a new attempt loads anew. */
const FAILED_MILLISECONDS = 200;

const loads = new Map<string, Load>();
const rendererIds = new WeakMap<WebGLRenderer, number>();
let rendererCount = 0;
let sweep: ReturnType<typeof setTimeout> | undefined;

export class Load {
  /** The `Level` component that shows it. An object can have only one parent. */
  shownBy: string | undefined;
  isDropped = false;
  private users = 0;
  private outcome: { level: WebLevel } | { error: unknown } | undefined;
  private expiry: ReturnType<typeof setTimeout> | undefined;
  private readonly ended: Promise<void>;

  private constructor(
    private readonly key: string,
    url: string,
    renderer: WebGLRenderer,
    /** The latest, whose callbacks are called. */
    public options: LevelOptions,
  ) {
    this.ended = WebLevel.load(url, {
      ...options,
      renderer,
      onProgress: (progress) => this.options.onProgress?.(progress),
      onLog: (entry) => (this.options.onLog ? this.options.onLog(entry) : logToConsole(entry)),
    }).then(
      (level) => this.end({ level }),
      (error: unknown) => this.end({ error }),
    );
  }

  /** @param copy Tells apart levels that are otherwise the same. */
  static of(url: string | URL, renderer: WebGLRenderer, options: LevelOptions, copy = ''): Load {
    const { href } = new URL(url, document.baseURI);
    if (!rendererIds.has(renderer)) rendererIds.set(renderer, rendererCount++);
    const { environment = true, instancing = true } = options;
    const key = JSON.stringify([href, rendererIds.get(renderer), environment, instancing, copy]);
    return getOrInsert(loads, key, () => new Load(key, href, renderer, options));
  }

  /** Suspends, or throws why the level did not load. */
  read(): WebLevel {
    // eslint-disable-next-line @typescript-eslint/only-throw-error -- A thrown promise suspends.
    if (!this.outcome) throw this.ended;
    if ('level' in this.outcome) return this.outcome.level;
    clearTimeout(this.expiry);
    this.expiry = setTimeout(() => this.drop(), FAILED_MILLISECONDS);
    throw this.outcome.error;
  }

  /** @returns A function that lets go. */
  hold(): () => void {
    this.users++;
    return () => {
      this.users--;
      // StrictMode and Fast Refresh take hold again at once.
      queueMicrotask(() => this.drop());
    };
  }

  private end(outcome: Load['outcome']): void {
    this.outcome = outcome;
    clearTimeout(sweep);
    sweep = setTimeout(() => {
      if ([...loads.values()].every((load) => load.outcome)) for (const load of loads.values()) load.drop();
    }, UNCLAIMED_MILLISECONDS);
  }

  private drop(): void {
    if (this.users || this.isDropped) return;
    this.isDropped = true;
    loads.delete(this.key);
    if (this.outcome && 'level' in this.outcome) this.outcome.level.dispose();
  }
}
