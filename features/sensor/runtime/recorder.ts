import { getOrInsert } from '../../../core/collections';
import { type Rows } from '../../../core/runtime/context/rows';
import { CLOUD_COLUMNS, COLUMNS, lineOf, stemOf } from '../model/csv';
import type { Scan } from '../model/scanner';
import type { LiveSensor } from './live-sensor';

const BATCH_MILLISECONDS = 250;
const BATCH_CHARACTERS = 1 << 20;

/** Turns samples into lines for the front end, which has the disk. A batch holds whole lines only. */
export class Recorder {
  rows = 0;
  private readonly stems = new Map<LiveSensor, string>();
  private readonly lastScans = new Map<LiveSensor, [time: number, scan: Scan]>();
  private readonly pending = new Map<string, Rows>();
  private readonly begun = new Set<string>();
  private lastSent = performance.now();

  constructor(
    sensors: readonly LiveSensor[],
    uuidOf: (sensor: LiveSensor) => string,
    private readonly take: number,
    private readonly send: (rows: Rows) => void,
  ) {
    const taken = new Set<string>();
    for (const sensor of sensors) this.stems.set(sensor, stemOf(sensor.label, uuidOf(sensor), taken));
  }

  add(sensor: LiveSensor, sample: number[]): void {
    this.rows++;
    this.write(`${this.stems.get(sensor)}.csv`, COLUMNS[sensor.type], sample);
    if (sensor.scan) this.lastScans.set(sensor, [sample[0]!, sensor.scan]);
  }

  /** Call it after each frame. */
  sendIfDue(): void {
    if (performance.now() - this.lastSent > BATCH_MILLISECONDS) this.sendAll();
  }

  /** Adds the points of each sensor's last scan. */
  finish(): void {
    for (const [sensor, [time, { ranges, points }]] of this.lastScans) {
      const file = `${this.stems.get(sensor)}_cloud.csv`;
      // So that a scan with no returns still replaces an earlier recording's.
      this.batchOf(file, CLOUD_COLUMNS);
      ranges
        .filter(Number.isFinite)
        .forEach((range, i) => this.write(file, CLOUD_COLUMNS, [time, ...points.subarray(3 * i, 3 * i + 3), range]));
    }
    this.sendAll();
  }

  private write(file: string, columns: readonly string[], numbers: number[]): void {
    const batch = this.batchOf(file, columns);
    batch.text += lineOf(numbers);
    if (batch.text.length > BATCH_CHARACTERS) this.sendAll();
  }

  private batchOf(file: string, columns: readonly string[]): Rows {
    return getOrInsert(this.pending, file, () => {
      const isFirst = !this.begun.has(file);
      this.begun.add(file);
      return { file, isFirst, take: this.take, text: isFirst ? `${columns.join()}\n` : '' };
    });
  }

  private sendAll(): void {
    for (const rows of this.pending.values()) this.send(rows);
    this.pending.clear();
    this.lastSent = performance.now();
  }
}
