// Describes one difference. One that no describer knows is given by its path, so that none is hidden.
import { asString, formatPath, valueAt } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Format } from '../../model/nodes/format';
import { INSTANCE, ORIGIN } from '../../model/nodes/instances';
import { STORAGE_KEYS } from '../../model/scene-format/external-content';
import { countsOf } from '../../model/scene-format/geometry-counts';
import type { Wording } from '../records/change';
import { lineDiff } from '../records/lines';
import { differences, isSource, type Difference } from '../records/parts';
import { isEntry } from '../records/records';
import { counted, fromTo, listed, lowered, spelled, valueChange } from '../records/words';
import { describeEntry, ownerOf } from './components';
import { describeMorph } from './morphs';
import { describeOverride } from './overrides';
import { DESCRIBERS, type Describer, type Pair } from './pair';
import { describePose } from './poses';
import { describeProperty, entryName, entryNamed, nounOf, subjectsOf } from './properties';
import { describeWorldField } from './worlds';

const describeName: Describer = (_, { path, before, after }) => {
  if (path.join() !== 'name' || [before, after].some((name) => name !== undefined && typeof name !== 'string'))
    return undefined;
  const text = before ? `renamed from ${spelled(before)}` : `named ${spelled(after ?? '')}`;
  return { kind: 'renamed', text, from: asString(before) || 'no name', to: asString(after) || 'no name' };
};

const describeFlag: Describer = ({ matching, old, record }, { path }) => {
  if (path.length > 1 || !matching.after.isNode(record)) return undefined;
  const [was, is] = [matching.before.flagsOf(old), matching.after.flagsOf(record)].map((flags) =>
    flags.find(({ key }) => key === path[0]),
  );
  if (!was || !is || was.value === is.value) return undefined;
  return is.value ? fromTo(lowered(is.label), 'off', 'on') : fromTo(lowered(is.label), 'on', 'off');
};

export const describeLines: Describer = (pair, { path, before = '', after = '' }) => {
  if (typeof before !== 'string' || typeof after !== 'string') return undefined;
  if (!isSource(path) && !before.includes('\n') && !after.includes('\n')) return undefined;
  const signs = lineDiff(before, after).map(({ sign }) => sign);
  const [added, removed] = ['+', '-'].map((sign) => signs.filter((one) => one === sign).length) as [number, number];
  const counts = [added && `${counted(added, 'line')} added`, removed && `${counted(removed, 'line')} removed`];
  const section = ownerOf(pair, path)?.label;
  const summary = added === removed ? `${counted(added, 'line')} changed` : counts.filter(Boolean).join(', ');
  return { section, text: section ? summary : `${formatPath(path)}: ${summary}`, lines: { before, after } };
};

/** A node or an entry names another material, geometry or texture than it did. */
const describeReference: Describer = (pair, { path, before, after }) => {
  const { matching, record } = pair;
  const key = String(path[0]);
  if (key === 'userData' || key === 'type' || key === 'uuid') return undefined;
  const [old, entry] = [entryNamed(matching.before, before, key), entryNamed(matching.after, after, key)];
  if (!(old ?? entry) || (!old && before !== undefined) || (!entry && after !== undefined)) return undefined;
  const slot = subjectsOf(pair).flatMap(([section, { properties }]) =>
    Object.values(properties).flatMap(({ image, keys, label }) =>
      image && keys.includes(key) ? [{ section, label }] : [],
    ),
  )[0];
  const noun = nounOf((entry ?? old)!);
  const isOwn = !slot && !isEntry(record) && path.length === 1 && key === noun.toLowerCase();
  const [section, label] = isOwn ? [noun, ''] : [slot?.section, slot ? lowered(slot.label) : formatPath(path)];
  const called = (format: Format, one: JsonRecord | undefined): string =>
    one ? entryName(format, one) || asString(one.value.type) || `an embedded ${noun.toLowerCase()}` : 'none';
  const [from, to] = [called(matching.before, old), called(matching.after, entry)];
  if (from !== to || !old || !entry) return { section, ...fromTo(label, from, to) };

  const inner = differences(old.value, entry.value, matching.sameText).filter(
    ({ path: [name] }) => name !== 'uuid' && name !== ORIGIN,
  );
  // One level is enough, and entries may name each other in a ring.
  const details = isOwn ? inner.map((one) => describe({ ...pair, old, record: entry }, one).text) : [];
  const text = !inner.length
    ? 'replaced by an equal one'
    : details.length
      ? `${old.value[ORIGIN] && old.value[ORIGIN] === entry.value[ORIGIN] ? '' : 'replaced: '}${listed([...new Set(details)])}`
      : 'replaced';
  return { section, text: `${label} ${text}`.trimStart() };
};

const describeVertices: Describer = ({ old, record }, { path }) => {
  if (record.key !== 'geometries' || path[0] !== 'data') return undefined;
  const [from, to] = [old, record].map(({ value }) => countsOf(value).vertices) as [number, number];
  if (from !== to) return fromTo('vertices', from.toLocaleString('en-US'), to.toLocaleString('en-US'));
  const [was, is] = [old, record].map(({ value }) => valueAt(value, [...path.slice(0, -1), 'url']));
  if (was !== is && STORAGE_KEYS.includes(String(path.at(-1))))
    return fromTo('vertices', was ? spelled(was) : 'embedded', is ? spelled(is) : 'embedded');
  return path[1] === 'boundingSphere' ? { text: 'bounds changed' } : undefined;
};

const describeInstance: Describer = (_, { path: [key, member], before, after }) => {
  if (key !== INSTANCE) return undefined;
  const [from, to] = [before, after].map((value) => asString(member ? value : valueAt(value, ['path'])));
  if (member && member !== 'path') return undefined;
  return {
    section: 'Prefab',
    ...(from && to ? fromTo('', from, to) : { text: to ? `now an instance of ${to}` : `unpacked from ${from}` }),
  };
};

const describers = () => [
  describeInstance,
  describeOverride,
  describeName,
  describePose,
  describeFlag,
  describeMorph,
  describeLines,
  ...DESCRIBERS.all,
  describeEntry,
  describeReference,
  describeProperty,
  describeVertices,
  describeWorldField,
];

export function describe(pair: Pair, difference: Difference): Wording {
  for (const describer of describers()) {
    const wording = describer(pair, difference);
    if (wording) return wording;
  }
  return valueChange(formatPath(difference.path), difference.before, difference.after);
}
