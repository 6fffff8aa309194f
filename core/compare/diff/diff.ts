// What has changed between two versions of a file. It reads them and runs nothing.
import { memberOf, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Component } from '../../model/components/component';
import { presentFile } from '../../model/formats/open';
import { pathLabelOf } from '../../model/nodes/find-node';
import { labelOf, type Format } from '../../model/nodes/format';
import { INSTANCE, ORIGIN, OVERRIDDEN, PART, PLACE } from '../../model/nodes/instances';
import { componentsOn, describePresence, describePreset, ownerOf } from '../describe/components';
import { describe, describeLines } from '../describe/describe';
import type { Pair } from '../describe/pair';
import { describePose, posePartAt } from '../describe/poses';
import type { Change, Wording } from '../records/change';
import { Matching } from '../records/match';
import { ranksOf, unmoved } from '../records/order';
import { differences, type Difference } from '../records/parts';
import { holderKeys, idKeyOf, idOf, isEntry, isSingle, ownValue, strayValue } from '../records/records';
import { sameMembers, sameValue } from '../records/same';
import { counted, fromTo, listed, valueChange } from '../records/words';
import { foldConsequences } from './fold';
import { entryIds, Usage } from './usage';

export interface Comparison {
  matching: Matching;
  changes: Change[];
  /** Remarks on the comparison as a whole, such as that every id is new. */
  notes: string[];
}

/** A version is absent where the file has been added or deleted. */
export function diff(
  before: Format | undefined,
  after: Format | undefined,
  matching = new Matching(before ?? emptied(after!), after ?? emptied(before!)),
): Comparison {
  const changes = foldConsequences(matching, new Differ(matching).changes());
  if (!before || !after) {
    const kind = before ? 'removed' : 'added';
    changes.unshift({ kind, subject: 'File', text: before ? 'deleted' : 'added', fields: [], nodes: [], folded: [] });
  }
  const notes = matching.isRenewed ? ['Every id has been renewed, so nodes are matched by path and name.'] : [];
  return { matching, changes, notes };
}

/** The same file, with nothing in it but its root. */
function emptied(format: Format): Format {
  const bare = (record: JsonRecord): JsonObject => {
    const value = { ...record.value };
    for (const key of holderKeys(format, record)) {
      const [first] = format.tree.recordsAt(record, key);
      if (first) value[key] = !isSingle(first) ? [] : format.kind === 'scene' ? bare(first) : null;
    }
    return value;
  };
  // `kindOf` needs these keys to recognize a file that has no nodes.
  const signs =
    format.kind === 'world' ? { schemaVersion: 2, bounds: {} } : format.kind === 'prefab' ? { name: '' } : {};
  const value = { ...signs, ...bare(format.tree.root) };
  const empty = presentFile(value);
  for (const key of Object.keys(signs)) if (!(key in format.tree.root.value)) Reflect.deleteProperty(value, key);
  return empty;
}

/** What expanding a prefab has noted on a record. Only the path of a scene's instance is the user's. */
const isMark = ({ path: [key, member] }: Difference, { kind }: Format): boolean =>
  key === INSTANCE
    ? kind !== 'scene' || (member !== undefined && member !== 'path' && member !== 'link')
    : [PART, OVERRIDDEN, ORIGIN, PLACE].includes(String(key));

class Differ {
  private readonly found: Change[] = [];
  private readonly oldUsage: Usage;
  private readonly usage: Usage;
  private readonly reordered = new Map<JsonRecord, Wording>();

  constructor(private readonly matching: Matching) {
    const { before, after } = matching;
    this.oldUsage = new Usage(before, () => entryIds(after));
    this.usage = new Usage(after, () => entryIds(before));
  }

  changes(): Change[] {
    const { matching } = this;
    for (const record of matching.newRecords) {
      const old = matching.oldOf(record);
      if (old) this.compare(old, record);
      else if (matching.oldOf(record.parent)) this.reportAddedOrRemoved(record, 'added');
      // Inside a new group, only what was there before has a line of its own.
    }
    for (const old of matching.oldRecords)
      if (!matching.newOf(old) && matching.newOf(old.parent)) this.reportAddedOrRemoved(old, 'removed');
    // In the order of the hierarchy, each node before its own entries. Then come removals, and last the shared entries.
    const changed = new Set(this.found.map(({ nodes }) => nodes[0]));
    const [rankOf, end] = [ranksOf(matching.newRecords.filter((record) => changed.has(record))), changed.size];
    const placeOf = ({ before, after, nodes }: Change): number =>
      (!after ? end : nodes.length === 1 ? rankOf(nodes[0]!)! : end + 1) + (isEntry((after ?? before)!) ? 0.5 : 0);
    return this.found.sort((a, b) => placeOf(a) - placeOf(b));
  }

  private report(
    old: JsonRecord | undefined,
    record: JsonRecord | undefined,
    wording: Wording,
    fields: Difference[] = [],
  ): void {
    const [usage, shown, format] = record
      ? [this.usage, record, this.matching.after]
      : [this.oldUsage, old!, this.matching.before];
    const [{ subject, section }, nodes] = [usage.titleOf(shown), usage.nodesOf(shown)];
    const names = nodes.slice(0, 4).map((node) => pathLabelOf(format, node, ' › '));
    const text = nodes.length > 1 ? `${wording.text} (affects ${listed(names, nodes.length)})` : wording.text;
    const last = this.found.at(-1);
    // A geometry's positions, normals and bounds all say "vertices 24 → 36".
    if (last && record && last.after === record && last.text === text && last.section === (section ?? wording.section))
      last.fields.push(...fields);
    else
      this.found.push({
        kind: 'changed',
        ...wording,
        subject,
        section: section ?? wording.section,
        text,
        before: old,
        after: record,
        fields,
        nodes,
        folded: [],
      });
  }

  private reportAddedOrRemoved(record: JsonRecord, kind: 'added' | 'removed'): void {
    const { matching } = this;
    const [format, partnerOf] = kind === 'added' ? [matching.after, matching.oldOf] : [matching.before, matching.newOf];
    let text: string = kind;
    if (isEntry(record)) {
      const [here, there] = kind === 'added' ? [this.usage, this.oldUsage] : [this.oldUsage, this.usage];
      const [isUsed, isUsedThere] = [here, there].map((usage) => usage.usersOf(record).length > 0);
      // The entry was added or removed together with its user, whose change is reported.
      if (isUsed && !isUsedThere) return;
      text += isUsedThere
        ? kind === 'added'
          ? ', and was missing before'
          : ', though it is still in use'
        : ', unused';
    } else {
      const inside = format.tree.subtree(record).filter((one) => !partnerOf(one)).length - 1;
      const parent = format.parentOf(record);
      if (parent && parent !== format.root) text += ` ${kind === 'added' ? 'to' : 'from'} ${labelOf(format, parent)}`;
      const labels = componentsOn(format, record).map(({ label }) => label);
      const details = [...labels, ...(inside ? [`${counted(inside, 'node')} inside`] : [])];
      if (details.length) text += `, with ${listed(details)}`;
    }
    if (kind === 'added') this.report(undefined, record, { kind, text });
    else this.report(record, undefined, { kind, text });
  }

  private compare(old: JsonRecord, record: JsonRecord): void {
    const { matching } = this;
    const { before, after } = matching;
    const holders = after.tree.holdersOf(record);
    const isReparented = matching.newOf(old.parent) !== record.parent;
    const isSame = sameMembers(old.value, record.value, holders, matching.sameText);
    if (isReparented || !isSame) {
      const pair = { matching, old, record, node: this.usage.nodesOf(record)[0] };
      let fields = isSame ? [] : differences(ownValue(before, old), ownValue(after, record), matching.sameText);
      const marks = fields.filter((field) => isMark(field, after));
      fields = fields.filter((field) => !marks.includes(field));
      // A part that is removed, or an override that changes a value, has a line of its own.
      if (!fields.length && marks.some(({ path }) => path[0] === OVERRIDDEN || path[1] === 'lost'))
        this.report(old, record, { text: 'overrides changed, with no effect on its values' });
      if (isReparented) {
        // These numbers changed only to keep the node where it was.
        const keeping = fields.filter((field) => posePartAt(after, record, field.path) && !describePose(pair, field));
        const [from, to] = [labelOf(before, old.parent!), labelOf(after, record.parent!)];
        this.report(old, record, { kind: 'reparented', text: `reparented from ${from} to ${to}`, from, to }, keeping);
        fields = fields.filter((field) => !keeping.includes(field));
      }
      this.reportFields(pair, fields);
    }
    if (matching.ids.size && !matching.isRenewed && !isEntry(record) && matching.ids.has(idOf(before, old))) {
      const field = { path: [idKeyOf(after)], before: idOf(before, old), after: idOf(after, record) };
      if (field.before !== field.after)
        this.report(old, record, fromTo(idKeyOf(after), field.before, field.after), [field]);
    }
    const reordering = this.reordered.size ? this.reordered.get(record) : undefined;
    if (reordering) this.report(old, record, reordering);
    for (const key in holders) if (old.value[key] !== record.value[key]) this.compareLists(old, record, key);
  }

  private reportFields(pair: Pair, fields: Difference[]): void {
    const owners = fields.map(({ path }) => ownerOf(pair, path));
    const ownedBy = (owner: Component) => fields.filter((_, i) => owners[i] === owner);
    const presets = [...new Set(owners)].map((owner) => owner && describePreset(pair, owner, ownedBy(owner)));
    fields.forEach((field, i) => {
      const preset = presets.find((one) => one?.[1].includes(field));
      if (preset) return preset[1][0] === field ? this.report(pair.old, pair.record, ...preset) : undefined;
      const owner = owners[i];
      const presence = owner && describePresence(pair, owner);
      if (!presence) return this.report(pair.old, pair.record, describe(pair, field), [field]);
      if (owners.indexOf(owner) < i) return;
      const own = ownedBy(owner);
      const lines = own.map((one) => describeLines(pair, one)?.lines).find(Boolean);
      this.report(pair.old, pair.record, { ...presence, lines }, own);
    });
  }

  private compareLists(old: JsonRecord, record: JsonRecord, key: string): void {
    const { before, after, oldOf } = this.matching;
    const strays = { path: [key], before: strayValue(old, key), after: strayValue(record, key) };
    if (!sameValue(strays.before, strays.after)) {
      const whole = { ...strays, before: memberOf(old.value, key), after: memberOf(record.value, key) };
      this.report(old, record, valueChange(key, strays.before, strays.after), [whole]);
    }
    const [olds, news] = [this.matching.oldChildren(old, key), this.matching.newChildren(record, key)];
    // The order of a table means nothing.
    if (!news[0] || isEntry(news[0])) return;
    const stayers = news.filter((child) => oldOf(child)?.parent === old);
    let at = 0;
    if (stayers.every((child) => (at = olds.indexOf(oldOf(child)!, at)) >= 0)) return;
    const rankOf = ranksOf(olds);
    const still = unmoved(stayers, (child) => rankOf(oldOf(child)!));
    const place = (format: Format, list: JsonRecord[], i: number): string =>
      i ? `after ${labelOf(format, list[i - 1]!)}` : 'first';
    news.forEach((child, i) => {
      if (still.has(child) || oldOf(child)?.parent !== old) return;
      const [from, to] = [place(before, olds, rankOf(oldOf(child)!)!), place(after, news, i)];
      this.reordered.set(child, { kind: 'reordered', text: `reordered, now ${to}`, from, to });
    });
  }
}
