import { asString } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { splitNumber, type Format } from './format';
import { isPart } from './instances';

/** The names in use, kept up to date so that adding a node costs the same in a file of any size. */
export class MemberIndex {
  private readonly counts = new Map<string, number>();
  private readonly names = new Map<JsonRecord, string>();
  /** For each stem, the longest run of numbers that a search has found taken. `to` is not part of it. */
  private readonly takenRuns = new Map<string, { from: number; to: number }>();

  constructor(private readonly format: Format) {
    for (const record of format.tree.records()) this.add(record);
    format.tree.observe(({ target, path, added, removed }) => {
      const renamed = path[0] === 'id' || path[0] === 'name' ? [target] : [];
      for (const record of [...removed, ...renamed]) this.remove(record);
      for (const record of [...added, ...renamed]) this.add(record);
    });
  }

  /** `Box`, then `Box 2`, `Box 3`. */
  unusedName(wanted: string): string {
    if (!this.counts.has(wanted)) return wanted;
    const [stem, number] = splitNumber(wanted);
    const [from, known] = [Math.max(2, number + 1), this.takenRuns.get(stem) ?? { from: 0, to: 0 }];
    let n = from;
    while (this.counts.has(`${stem} ${n}`)) n = n >= known.from && n < known.to ? known.to : n + 1;
    if (from >= known.from && from <= known.to) known.to = n;
    else if (n - from > known.to - known.from) this.takenRuns.set(stem, { from, to: n });
    return `${stem} ${n}`;
  }

  private add(record: JsonRecord): void {
    const { format } = this;
    // A scene's materials may have any name, and a world's parts keep theirs when they are unpacked.
    if (!format.isNode(record) || (format.kind !== 'scene' && isPart(record.value))) return;
    // A prefab's child without a name is numbered as it is listed.
    const name = format.kind === 'prefab' ? asString(record.value.name) : format.nameOf(record);
    this.names.set(record, name);
    this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
  }

  private remove(record: JsonRecord): void {
    const name = this.names.get(record);
    if (name === undefined) return;
    this.names.delete(record);
    if (this.counts.get(name) === 1) this.counts.delete(name);
    else this.counts.set(name, this.counts.get(name)! - 1);
    const [stem, number] = splitNumber(name);
    const run = this.takenRuns.get(stem);
    if (run && number >= run.from && number < run.to) run.to = number;
  }
}
