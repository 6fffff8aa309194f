// Merges materials and their textures, setting by setting.
import { getOrInsert, groupBy } from '../../../core/collections';
import { stableUuid } from '../../../core/digest';
import { withExactNumbers } from '../../../core/document/exact-numbers';
import { asString, type Json, type JsonObject } from '../../../core/document/json';
import { isSameImage, isTextureSlot, type Digests } from '../../../core/io/import/fingerprints';
import { labelOf, type Node } from '../../../core/model/nodes/format';
import { countUsers, entryFor } from '../../../core/model/properties/entries';
import { MATERIAL_TYPES } from '../../../core/model/properties/material-types';
import { ofType } from '../../../core/model/properties/property';
import { OBJECT_KEYS } from '../../../core/model/scene-format/key-order';
import type { Table } from '../../../core/model/scene-format/shared-tables';
import { isSameEntry } from './entry-store';
import { fieldOf, type Versions } from './judge';
import type { Merge, Pair } from './merge';

const NONE: Digests = new Map();

/** A material or a texture: its id in the record, and its uuids in the scene and in the file. */
type Trio = readonly [baseId: string | undefined, mine: Json | undefined, theirs: Json | undefined];

interface Slot {
  node: Node;
  trio: Trio;
  result?: Json;
}

const keysOfType = (type: Json | undefined): string[] =>
  Object.values(ofType(MATERIAL_TYPES, asString(type))?.properties ?? {}).flatMap(({ keys }) => keys);

export class Materials {
  constructor(private readonly merge: Merge) {}

  /** Gives each part its materials. A new part has none yet. */
  update(pairs: readonly Pair[]): void {
    const { format, draft, store } = this.merge;
    const planned = pairs.map((pair) => ({ pair, slots: this.slotsOf(pair) }));
    const slots = planned.flatMap((each) => each.slots ?? []);
    const groups = [
      ...groupBy(slots, ({ trio }) => (this.continues(trio) ? JSON.stringify(trio) : undefined)).values(),
    ];
    const uses = groupBy(slots, ({ trio }) => trio[1]);
    const users = new Map(countUsers(format, 'material'));
    const successors = new Map<Json | undefined, Json>();
    // A part that is new to one of the file's materials gets the version of it that most parts have.
    for (const group of groups.sort((a, b) => b.length - a.length)) {
      const { trio, node } = group[0]!;
      const nodeCount = new Set(group.map((slot) => slot.node)).size;
      const isUnshared = uses.get(trio[1]!)!.length === group.length && users.get(trio[1]) === nodeCount;
      const result = this.merged('materials', trio, labelOf(format, node), 'material', isUnshared)!;
      for (const slot of group) slot.result = result;
      if (!this.isForeign('materials', trio)) getOrInsert(successors, trio[2], () => result);
    }
    for (const { pair, slots } of planned) {
      if (!slots) continue;
      const node = this.merge.nodeOf(pair);
      const uuids = slots.map(
        ({ result, trio: [, , theirs] }) =>
          result ?? getOrInsert(successors, theirs, () => store.adopt('materials', theirs!)),
      );
      const value = Array.isArray(pair.part.node.material) ? uuids : uuids[0];
      store.drop(node.value.material);
      if (value === undefined) draft.remove(node, ['material']);
      else draft.set(node, ['material'], value, [OBJECT_KEYS]);
    }
  }

  /** The settings that the user has changed in a node's materials. */
  editsOn(node: Node, base: Digests): string[] {
    const ids = base.get('material')?.split(',') ?? [];
    return [node.value.material ?? []]
      .flat()
      .flatMap((uuid, i) => this.edits('materials', [ids[i], uuid, undefined], 'material'));
  }

  /** One for each of the file's slots, which find the old ones by name, or else by place. Nothing if the node's are to stay. */
  private slotsOf(pair: Pair): Slot[] | undefined {
    const { judge, format, base, theirs } = this.merge;
    const node = this.merge.nodeOf(pair);
    const [mine, given] = [node.value, pair.part.node].map(({ material }) => [material ?? []].flat()) as [
      Json[],
      Json[],
    ];
    const ids = pair.versions[0].get('material')?.split(',') ?? [];
    if (!pair.isNew && mine.length !== ids.length && judge.policy === 'merge') {
      if (ids.join() !== (pair.versions[2].get('material') ?? '')) judge.keep(labelOf(format, node), 'materials');
      return undefined;
    }
    const oldNames = mine.map((_, i) => base.entries.get(ids[i] ?? '')?.get('name'));
    const free = new Set(mine.keys());
    const claim = (i: number | undefined) => (i !== undefined && free.delete(i) ? i : undefined);
    const places = given
      .map((uuid) => theirs.entries.get(theirs.idOf('materials', uuid))?.get('name'))
      .map((name) => claim([...free].find((i) => oldNames[i] === name)))
      .map((place, i) => place ?? claim(i) ?? -1);
    for (const i of judge.policy === 'reset' ? [] : free)
      for (const field of this.edits('materials', [ids[i], mine[i], undefined], 'material'))
        judge.tell('lost', labelOf(format, node), field);
    return given.map((uuid, i) => ({ node, trio: [ids[places[i]!], mine[places[i]!], uuid] }));
  }

  /** False where the file has given the slot another material, and the user has nothing to lose by that. */
  private continues(trio: Trio): boolean {
    const [base, mine, theirs] = this.digestsOf('materials', trio);
    if (mine === NONE) return false;
    return base.get('name') === theirs.get('name') || this.edits('materials', trio, '').length > 0;
  }

  /** Whether the user has put another material or picture in its place. */
  private isForeign(table: Table, trio: Trio): boolean {
    const [base, mine] = this.digestsOf(table, trio);
    if (this.merge.judge.policy === 'reset') return false;
    return table === 'materials' ? base.get('name') !== mine.get('name') : base.get('image') !== mine.get('image');
  }

  private digestsOf(table: Table, [baseId = '', mineUuid, theirsUuid]: Trio): Versions<Digests> {
    const { base, mine, theirs } = this.merge;
    const [old, own, given] = [
      base.entries.get(baseId) ?? NONE,
      mine.entries.get(mine.idOf(table, mineUuid)) ?? NONE,
      theirs.entries.get(theirs.idOf(table, theirsUuid)) ?? NONE,
    ];
    const image = [given, old]
      .map((each) => each.get('image'))
      .find((each) => each && isSameImage(each, own.get('image')));
    if (!image) return [old, own, given];
    const alike = (each: Digests) =>
      isSameImage(each.get('image'), own.get('image')) ? new Map(each).set('image', image) : each;
    return [alike(old), alike(own), alike(given)];
  }

  private within(trio: Trio, key: string): Trio {
    const { base, store } = this.merge;
    const [baseId = '', mine, theirs] = trio;
    return [
      base.entries.get(baseId)?.get(key),
      store.inScene('materials', mine)?.[key],
      store.inFile('materials', theirs)?.[key],
    ];
  }

  private edits(table: Table, trio: Trio, label: string): string[] {
    const [base, mine] = this.digestsOf(table, trio);
    if (this.isUnknown(trio)) return [label];
    if (base === NONE || mine === NONE) return base === mine ? [] : [label];
    return [...new Set([...base.keys(), ...mine.keys()])].flatMap((key) => {
      if (isTextureSlot(table, key)) return this.edits('textures', this.within(trio, key), `${label} ${key}`);
      return base.get(key) === mine.get(key) ? [] : `${label} ${key}`;
    });
  }

  /** Whether it may have been edited, with no record to say how. */
  private isUnknown([, mine]: Trio): boolean {
    return this.merge.judge.policy === 'unrecorded' && mine !== undefined && !this.merge.untouched.has(mine);
  }

  /** @returns The uuid of the result. Nothing for a texture that is gone. */
  private merged(table: Table, trio: Trio, subject: string, label: string, inPlace = false): Json | undefined {
    const { judge, store } = this.merge;
    const [, mineUuid, theirsUuid] = trio;
    const versions = this.digestsOf(table, trio);
    const [base, mine, theirs] = versions;
    const isSame = (a: Digests, b: Digests) => a.size === b.size && [...a].every(([key, each]) => b.get(key) === each);
    if (isSame(mine, theirs) || (judge.policy === 'merge' && isSame(base, theirs))) return mineUuid;
    if (mine === NONE || theirs === NONE || this.isForeign(table, trio)) {
      if (judge.policy === 'reset' || !this.edits(table, trio, label).length)
        return theirsUuid && store.adopt(table, theirsUuid);
      judge.keep(subject, label);
      return mineUuid;
    }
    const [own, given] = [withExactNumbers(store.inScene(table, mineUuid)!), store.inFile(table, theirsUuid)!];
    const isUntouched = judge.policy === 'unrecorded' && !this.isUnknown(trio);
    const entry = { ...own };
    for (const key of new Set([...mine.keys(), ...theirs.keys()])) {
      const field = `${label} ${key}`;
      if (isTextureSlot(table, key)) {
        // Without a record, an empty slot of an edited material may be one that the user has emptied.
        if (this.isUnknown(trio) && !mine.has(key)) judge.keep(subject, field);
        else entry[key] = this.merged('textures', this.within(trio, key), subject, field);
      } else if (isUntouched ? mine.get(key) !== theirs.get(key) : judge.takes(fieldOf(versions, key), subject, field))
        entry[key] = given[key] && store.withEntries(given[key]);
    }
    if (table === 'materials' && own.type !== given.type)
      this.fitToType(entry, versions, [own.type, given.type], subject);
    return this.write(table, own, entry, inPlace);
  }

  /** three.js loads any map into any material, and then fails to draw it. */
  private fitToType(entry: JsonObject, [base, mine]: Versions<Digests>, types: (Json | undefined)[], subject: string) {
    const known = keysOfType(entry.type);
    for (const key of known.length ? types.flatMap(keysOfType) : []) {
      if (known.includes(key) || entry[key] === undefined) continue;
      if (base.get(key) !== mine.get(key)) this.merge.judge.tell('lost', subject, `material ${key}`);
      this.merge.store.drop(entry[key]);
      entry[key] = undefined;
    }
  }

  /** In place where nothing else uses it, so that a branch which has changed another setting still merges. */
  private write(table: Table, own: JsonObject, given: JsonObject, inPlace: boolean): Json {
    const { format, draft, store } = this.merge;
    const entry = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    if (isSameEntry(own, entry)) return own.uuid!;
    const uuid = stableUuid(JSON.stringify(entry));
    // Another copy of the model may have been re-imported already.
    if (!inPlace || store.inScene(table, uuid)) return store.add(table, { ...entry, uuid });
    const record = entryFor(format, table, own.uuid)!;
    store.drop(own);
    for (const [key, value] of Object.entries(given)) {
      if (value === undefined) draft.remove(record, [key]);
      else draft.set(record, [key], value);
    }
    return entry.uuid!;
  }
}
