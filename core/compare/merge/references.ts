// References by name, and by an id that a person chose, go on meaning the node that their side meant.
import { getOrInsert } from '../../collections';
import type { Draft } from '../../document/draft';
import { asObject, valueAt, type Path } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { NodeField } from '../../model/components/fields';
import { nodeRefsIn, restoreNodeRefs, type NodeRef } from '../../model/node-refs';
import { isMachineId } from '../diff/renames';
import { idOf } from '../records/records';
import { bySide, otherSide, SIDES, VERSIONS, type Item, type Items, type Side, type Version } from './items';
import type { Plan } from './plan';

type Find = (item: Item) => JsonRecord | undefined;

/** One node field, such as a joint's other body, with what it holds and what that names in each version. */
interface Reference {
  user: Item;
  field: NodeField;
  texts: Record<Side, unknown>;
  targets: Partial<Record<Version, Item>>;
}

/** The node fields of the three versions. Read them before our version is written to. */
export class NodeReferences {
  readonly all: Reference[];
  private readonly byPlace = new Map<string, Reference>();

  constructor(private readonly items: Items) {
    for (const version of VERSIONS) {
      const format = items.formats[version];
      for (const { node, field, target } of format ? nodeRefsIn(format) : []) {
        const [user, named] = [node, target].map((handle) => items.of(format!.tree.find(handle))!);
        this.referenceOf(user!, field).targets[version] = named;
      }
    }
    this.all = [...this.byPlace.values()];
  }

  /** Where both sides have changed a field's text, and at most one has changed what it names: the side to take. */
  sideFor(user: Item, [holder, entry]: Path): Side | undefined {
    const { base, ours, theirs } = (holder === 'userData' && this.byPlace.get(`${user.index} ${entry}`)?.targets) || {};
    if (ours && (ours === theirs || (theirs && theirs === base))) return 'ours';
    return base && ours === base ? 'theirs' : theirs && theirs === base ? 'ours' : undefined;
  }

  /** Rewrites each field of the result that no longer names what its side meant. */
  follow(draft: Draft, find: Find): void {
    const format = this.items.formats.ours;
    const refs = this.all.flatMap(({ user, field, texts, targets }): NodeRef[] => {
      const node = find(user);
      const authors = SIDES.filter(
        (side) => node && user[side] && texts[side] === format.entryOf(node, field.pick.entry),
      );
      const side = authors.find((one) => targets[one] !== targets.base) ?? authors[0];
      const target = side && targets[side] && find(targets[side]);
      return target ? [{ node: node!.handle, field, target: target.handle }] : [];
    });
    // A field that can no longer name its node is a new diagnostic, and so a conflict.
    restoreNodeRefs({ format, draft, note: () => {} }, refs);
  }

  private referenceOf(user: Item, field: NodeField): Reference {
    const texts = bySide((side) => valueAt(user[side]?.value, ['userData', field.pick.entry]));
    return getOrInsert(this.byPlace, `${user.index} ${field.pick.entry}`, () => ({ user, field, texts, targets: {} }));
  }
}

/**
 * A side's new entry `opens: door` may name the entity that lost the id `door`, or be just a word. The user decides.
 * @returns A function that writes the answers.
 */
export function planMentions({ items, conflictLog, parents }: Plan): (draft: Draft, find: Find) => void {
  const rewrites: { user: Item; path: Path; old: string; id: string }[] = [];
  for (const side of items.formats.ours.kind === 'scene' ? [] : SIDES) {
    const format = items.formats[side];
    const changed = [...parents.keys()].filter((item) => item[side] && idOf(format, item[side]) !== item.id);
    const targets = new Map(changed.map((item) => [idOf(format, item[side]!), item]));
    const resultIds = new Set(targets.size ? [...parents.keys()].map(({ id }) => id) : []);
    for (const user of targets.size ? [items.all[0]!, ...parents.keys()] : []) {
      const holder = user.index ? 'userData' : 'metadata';
      for (const [key, old] of Object.entries(asObject(user[side]?.value[holder]))) {
        const [path, target] = [[holder, key], typeof old === 'string' && old && !isMachineId(old) && targets.get(old)];
        if (!target || valueAt(user.base?.value, path) === old) continue;
        // Both sides may have written the same word, and then it is no reference, unless each has its own thing of that id.
        if (valueAt(user[otherSide(side)]?.value, path) === old && !resultIds.has(old as string)) continue;
        if (conflictLog.decide({ kind: 'mention', item: user, side, path, target }) !== side)
          rewrites.push({ user, path, old: old as string, id: target.id });
      }
    }
  }
  return (draft, find) => {
    for (const { user, path, old, id } of rewrites)
      if (valueAt(find(user)?.value, path) === old) draft.set(find(user)!, path, id);
  };
}
