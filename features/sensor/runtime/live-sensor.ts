import { Quaternion, type Vector3 } from 'three';
import type { Handle } from '../../../core/document/record-tree';
import { worldMatrixOf, type Actor } from '../../../core/runtime/context/play-context';
import { splitPose } from '../../../core/runtime/physics/poses';
import type { SensorType } from '../model/component';
import { MOUNTS, type Mount } from '../model/mounts';
import type { Scan, Scanner } from '../model/scanner';
import { type Probe } from './body-probes';

const SAMPLES_KEPT = 256;

/** What the view is told of one sensor with each frame. */
export interface SensorFeed {
  node: Handle;
  label: string;
  type: SensorType;
  /** Why it measures nothing. */
  note?: string;
  unit?: Source['unit'];
  /** The samples since the last frame, each with the numbers of `COLUMNS`. */
  samples: number[][];
  /** The newest scan, if there is one since the last frame. */
  scan?: Scan & { width: number; height: number; isImage: boolean };
}

/** Where a sensor's numbers come from, or why there are none. */
export interface Source {
  /** The robot's joint that it reads. */
  joint?: string;
  /** The unit of that joint's position. */
  unit?: 'rad' | 'm';
  probe?: Probe;
  scanner?: Scanner;
  note?: string;
}

/** One sensor of a run. An encoder for all joints is several. */
export class LiveSensor {
  /** How many samples it has taken. A reader's cursor is an earlier count. */
  count = 0;
  scan: Scan | undefined;
  private readonly kept: number[][] = [];
  private due = 0;
  private lastTime = 0;

  /** @param rate In Hz. At 0 it samples after every step. */
  constructor(
    readonly actor: Actor,
    readonly label: string,
    readonly type: SensorType,
    readonly source: Source,
    private readonly rate: number,
    private readonly mount: Mount,
  ) {}

  /** The world pose of the scanner's own frame, which looks along -Z. */
  worldPose(): [Vector3, Quaternion] {
    const [position, quaternion] = splitPose(worldMatrixOf(this.actor.object));
    return [position, quaternion.multiply(new Quaternion(...MOUNTS[this.mount].turn))];
  }

  get latest(): number[] | undefined {
    return this.kept[(this.count - 1) % SAMPLES_KEPT];
  }

  isDue(time: number): boolean {
    return time > this.lastTime && time + 1e-9 >= this.due;
  }

  take(time: number, probe: Probe): number[] {
    const period = this.rate ? 1 / this.rate : 0;
    this.due = this.count && this.due + period > time ? this.due + period : time + period;
    const sample = [time, ...probe(time - this.lastTime)];
    this.lastTime = time;
    return (this.kept[this.count++ % SAMPLES_KEPT] = sample);
  }

  /** The samples after `cursor`, but at most the newest `SAMPLES_KEPT`. */
  since(cursor: number): number[][] {
    const first = Math.max(cursor, this.count - SAMPLES_KEPT);
    return Array.from({ length: this.count - first }, (_, i) => this.kept[(first + i) % SAMPLES_KEPT]!);
  }
}
