import type { JsonRecord } from '../document/record-tree';
import { splitNumber, type Format } from './format';

/** The ids and names in use, kept up to date so that adding a node costs the same in a file of any size. */
export class MemberIndex {
  private readonly counts = new Map<string, number>();
  private readonly keys = new Map<JsonRecord, [id: string, name: string]>();
  /** For each stem, a number below which every name is taken, from 2 on. */
  private readonly firstFree = new Map<string, number>();

  constructor(private readonly format: Format) {
    for (const record of format.tree.records()) this.add(record);
    format.tree.observe(({ target, path, added, removed }) => {
      const renamed = path[0] === 'id' || path[0] === 'name' ? [target] : [];
      for (const record of [...removed, ...renamed]) this.remove(record);
      for (const record of [...added, ...renamed]) this.add(record);
    });
  }

  /** In any list, since an upgrade moves lights from one to another. */
  hasId(id: string): boolean {
    return this.counts.has(`#${id}`);
  }

  /** `Box`, then `Box 2`, `Box 3`. */
  unusedName(wanted: string): string {
    if (!this.counts.has(`=${wanted}`)) return wanted;
    const [stem, number] = splitNumber(wanted);
    const freeFrom = (start: number): number => {
      while (this.counts.has(`=${stem} ${start}`)) start++;
      return start;
    };
    const lowest = freeFrom(this.firstFree.get(stem) ?? 2);
    this.firstFree.set(stem, lowest);
    const n = freeFrom(Math.max(lowest, number + 1));
    return `${stem} ${n}`;
  }

  private add(record: JsonRecord): void {
    const { format } = this;
    // A scene's uuids are drawn by lot, and its materials may have any name.
    if (format.kind === 'scene' && !format.isNode(record)) return;
    const keys: [string, string] = [
      record.parent && format.kind !== 'scene' ? `#${format.idOf(record)}` : '',
      `=${format.nameOf(record)}`,
    ];
    this.keys.set(record, keys);
    for (const key of keys) this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }

  private remove(record: JsonRecord): void {
    const keys = this.keys.get(record);
    if (!keys) return;
    this.keys.delete(record);
    for (const key of keys) {
      if (this.counts.get(key) === 1) this.counts.delete(key);
      else this.counts.set(key, this.counts.get(key)! - 1);
    }
    const [stem, number] = splitNumber(keys[1].slice(1));
    if (number > 1 && number < (this.firstFree.get(stem) ?? 0)) this.firstFree.set(stem, number);
  }
}
