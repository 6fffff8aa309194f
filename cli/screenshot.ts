import fs from 'node:fs/promises';
import path from 'node:path';
import { readStoredVersion } from '../core/archive/open';
import { UserError } from '../core/errors';
import type { Format } from '../core/model/nodes/format';
import { PNG } from '../core/model/output-kinds';
import { Inputs } from '../core/node/inputs';
import { expandFormat } from '../core/prefabs/expand';
import { FIXED_STEP, framesIn } from '../core/runtime/context/clock';
import { about, DIST, readBytes, type Command } from '../kit/cli/command';
import { printWarnings } from '../kit/cli/converting';
import { EpisodeLog } from '../kit/cli/episode-log';
import { checkOutput, writeOutput } from '../kit/cli/outputs';
import { setupFor, spawnPlayerFor } from '../kit/cli/spawn-player';
import { Studio } from '../kit/cli/studio/studio';
import type { PlayedFrame } from '../protocol/studio';
import {
  readScreenshotOptions,
  SCREENSHOT_USAGE,
  SETTLING_SECONDS,
  type ScreenshotOptions,
} from './screenshot-options';

const FRAMES_PER_BATCH = 30;

export const screenshot: Command = {
  usage: SCREENSHOT_USAGE,

  async run(args) {
    const options = readScreenshotOptions(args);
    const { file, shots, size } = options;
    const inputs = new Inputs([file]);
    const format = await about(file, async () =>
      expandFormat(await readStoredVersion(await readBytes(file)), inputs.assetsBeside(file)),
    );
    await inputs.addUsedBy(format, file);
    await checkOutputs(shots, inputs);
    const studio = await Studio.open(DIST, options.browser);
    const run = options.seconds === undefined ? undefined : new Run(options);
    try {
      printWarnings(file, await about(file, () => studio.load(format, inputs.assetsBeside(file), size)));
      // Again, because loading has added the models' images to the inputs, which must not be replaced.
      await checkOutputs(shots, inputs);
      await about(file, () => run?.warmUp(format, studio));
      for (const { output, viewpoint } of shots) {
        if (viewpoint) await studio.call('aim', viewpoint);
        await writeOutput(output, await about(file, () => studio.call('photograph')), PNG, inputs);
        console.log(output);
      }
      const bench = await about(file, () => timeFrames(studio, run, options));
      const errors = await about(file, () => run?.stop());
      if (bench) {
        console.log(`${bench.frames} frames of ${size.width}x${size.height} on ${bench.device}`);
        console.log(`draw: ${describeTimes(bench.draw)}`);
        if (bench.play) console.log(`play: ${describeTimes(bench.play)}`);
      }
      const files = shots.map(({ output }) => output);
      if (options.json) console.log(JSON.stringify({ file, ok: !errors, files, ...size, bench }));
      return errors ? 1 : 0;
    } finally {
      run?.abandon();
      await studio.close();
    }
  },
};

/** The same episode as `scenewright play` gives, a frame at a time. */
class Run {
  private readonly log;
  private readonly player;
  private keys;

  constructor(private readonly options: ScreenshotOptions) {
    this.log = new EpisodeLog(options.file);
    this.player = spawnPlayerFor(options.file, this.log.write);
    this.keys = options.keys;
  }

  async warmUp({ tree }: Format, studio: Studio): Promise<void> {
    const { options } = this;
    await this.player.start({ ...setupFor(tree.root.value, options, 0), handles: tree.handles() });
    await this.playFor(options.seconds!, studio);
    if (this.keys.length && !options.holdsKeys) {
      this.keys = [];
      await this.playFor(SETTLING_SECONDS, studio);
    }
    this.log.close();
  }

  async nextFrame(): Promise<PlayedFrame> {
    const { changes } = await this.player.tick({ dt: FIXED_STEP, frames: 1, keys: this.keys, wantsChanges: true });
    return { dt: FIXED_STEP, changes: changes! };
  }

  /** @returns How many scripts failed. */
  async stop(): Promise<number> {
    const { stats } = await this.player.stop();
    this.log.close();
    return stats.errors;
  }

  abandon(): void {
    this.player.end('The pictures could not be taken.');
  }

  private async playFor(seconds: number, studio: Studio): Promise<void> {
    const frames: PlayedFrame[] = [];
    for (let left = framesIn(seconds, FIXED_STEP) - 1; left >= 0; left--) {
      frames.push(await this.nextFrame());
      if (left % FRAMES_PER_BATCH === 0) await studio.call('advance', frames.splice(0));
    }
  }
}

function timesOf(milliseconds: readonly number[]) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const percentile = (share: number): number => Number(sorted[Math.ceil(share * sorted.length) - 1]!.toFixed(2));
  return { median: percentile(0.5), p95: percentile(0.95), max: percentile(1) };
}

function describeTimes({ median, p95, max }: ReturnType<typeof timesOf>): string {
  return `median ${median.toFixed(2)} ms, p95 ${p95.toFixed(2)} ms, max ${max.toFixed(2)} ms`;
}

async function timeFrames(studio: Studio, run: Run | undefined, options: ScreenshotOptions) {
  const { benchFrames: frames, benchViewpoint } = options;
  if (!frames) return undefined;
  if (benchViewpoint) await studio.call('aim', benchViewpoint);
  // The first frame compiles the shaders.
  await studio.call('timeFrame');
  const [draws, plays]: [number[], number[]] = [[], []];
  while (draws.length < frames) {
    const start = performance.now();
    const frame = await run?.nextFrame();
    plays.push(performance.now() - start);
    draws.push(await studio.call('timeFrame', frame));
  }
  return { frames, device: await studio.call('device'), draw: timesOf(draws), play: run && timesOf(plays) };
}

/** Fails before the slow work for an output that cannot be written, or must not be replaced. */
async function checkOutputs(shots: ScreenshotOptions['shots'], inputs: Inputs): Promise<void> {
  for (const { output } of shots) {
    const folder = await fs.stat(path.dirname(output)).catch(() => undefined);
    if (!folder?.isDirectory())
      throw new UserError(`${output}: Its folder does not exist. Create it, or choose another.`);
    await checkOutput(output, PNG, inputs);
  }
}
