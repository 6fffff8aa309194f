import { signal } from '@preact/signals';
import type { FrameChanges, PlaySetup } from '../../../core/runtime/context/protocol';
import type { PlayHooks } from '../../../viewer/extension-points';
import type { SensorFeed } from '../runtime/live-sensor';

export const SECONDS_SHOWN = 10;
/** This many samples are kept whatever their age, for a sensor with a low rate. */
const MIN_SAMPLES = 20;
const REFRESH_MILLISECONDS = 100;

/** One sensor's samples of the last `SECONDS_SHOWN`, and its newest scan. */
export interface Trace extends SensorFeed {
  /** The shortest and the longest range so far, which are the ends of the scale of colors. */
  nearest: number;
  farthest: number;
}

/** What the sensors have measured. It is kept after Stop, so that the plots can still be read. */
export class Readings implements PlayHooks {
  /** A new list a few times a second, for the panel. */
  readonly shown = signal<readonly Trace[]>([]);
  /** Called for each scan as it arrives. */
  onScan: ((index: number, trace: Trace) => void) | undefined;
  private traces: Trace[] = [];
  private refresh: ReturnType<typeof setTimeout> | undefined;

  setup(): Partial<PlaySetup> {
    this.shown.value = this.traces = [];
    return {};
  }

  frame({ sensors: feeds = [] }: FrameChanges): void {
    feeds.forEach((feed, i) => {
      const known = this.traces[i];
      if (known && !feed.samples.length) return;
      const samples = [...(known?.samples ?? []), ...feed.samples];
      const since = (samples.at(-1)?.[0] ?? 0) - SECONDS_SHOWN;
      const [, points, , , , least, most] = (feed.scan && feed.samples.at(-1)) ?? [];
      const trace = (this.traces[i] = {
        ...feed,
        samples: samples.filter(([time], at) => time! >= since || at >= samples.length - MIN_SAMPLES),
        nearest: Math.min(known?.nearest ?? Infinity, points ? least! : Infinity),
        farthest: Math.max(known?.farthest ?? 0, most ?? 0),
      });
      if (feed.scan) this.onScan?.(i, trace);
      this.refresh ??= setTimeout(() => {
        this.refresh = undefined;
        this.shown.value = [...this.traces];
      }, REFRESH_MILLISECONDS);
    });
  }
}
