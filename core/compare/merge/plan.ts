import type { JsonObject } from '../../document/json';
import { TRANSFORM_KEYS } from '../../model/scene-format/scene-transform';
import type { ConflictLog } from './conflict';
import type { Item, Items, Side } from './items';
import { NodeReferences } from './references';

/** What the steps of a merge have decided so far. */
export class Plan {
  /** Items that are in the result, or not, whatever the three versions would say. */
  readonly presence = new Map<Item, boolean>();
  /** Items whose value and children's order come from one side. */
  readonly whole = new Map<Item, Side>();
  /** Items whose parent comes from one side. */
  readonly placed = new Map<Item, Side>();
  /** Keys of an item that come from one side. */
  readonly taken = new Map<Item, Map<string, Side>>();
  /** Keys that an item loses, because what they name is gone. */
  readonly dropped = new Map<Item, string[]>();
  /** Derived and generated items, which follow their inputs and are in no conflict of their own. */
  readonly made = new Set<Item>();
  /** The parent of each item that is in the result. */
  readonly parents = new Map<Item, Item>();
  /** The merged values that differ from ours. */
  readonly values = new Map<Item, JsonObject>();
  readonly notes: string[] = [];
  readonly references: NodeReferences;

  constructor(
    readonly items: Items,
    readonly conflictLog: ConflictLog,
  ) {
    this.references = new NodeReferences(items);
  }

  /** Whether the item belongs in the result, regardless of its parent. */
  isWanted(item: Item): boolean {
    return this.presence.get(item) ?? Boolean(item.base ? item.ours && item.theirs : true);
  }

  take(item: Item, keys: readonly string[], side: Side): void {
    this.taken.set(item, new Map([...(this.taken.get(item) ?? []), ...keys.map((key) => [key, side] as const)]));
  }

  /** Takes an item's parent from one side, and its transform too, which is relative to that parent. */
  place(item: Item, side: Side): void {
    if (!item[side]) return;
    this.placed.set(item, side);
    if (this.items.parentIn(item, 'ours') !== this.items.parentIn(item, 'theirs'))
      this.take(item, TRANSFORM_KEYS, side);
  }
}
