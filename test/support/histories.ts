// Random histories of two branches, and what a merge in them must give. The judge here uses nothing of core/compare.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { parseExact } from '../../core/document/exact-numbers';
import { UserError } from '../../core/errors';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { assertSame, merged, mergedCleanly } from '../unit/comparing';
import { check, open, prefab, prefabChild, saved } from '../unit/documents';
import { LONG_NUMBERS, parseRaw, raw, withRawNumbers } from '../unit/raw-numbers';
import { entity, group, mesh, scene, world } from './scenes';

const NAMES = ['Box', 'Box', 'oak', 'Tower', 'Chest', 'Gate'];
const IDS = ['door', 'boss', 'exit'];
const OUTSIDE = [1, 2, 3].map((n) => `0000000${n}-aaaa-4bbb-8ccc-dddddddddddd`);
const oneOf = (items, n) => items[n % items.length];
const countedId = (n) => `ent_${String(n).padStart(4, '0')}`;
const body = { userData: { physics: 'body=dynamic' } };

/** Each thing has a serial number that no edit changes: a node's render order, an entity's scale, a light's range. */
const serialOf = (value) => value.renderOrder ?? value.transform?.scale[0] ?? value.range;
const posed = (serial, position) => ({ transform: { position, rotation: [0, 0, 0], scale: [serial, 1, 1] } });
const first = (make) => [1, 2, 3].map((n) => make(NAMES[n + 1], n, { id: countedId(n), ...posed(n, [n, 0, 0]) }));

export const STARTS = {
  scene: scene([
    mesh('Box', [0, 0, 0], { renderOrder: 1, ...body }),
    mesh('oak', [1, 0, 0], { renderOrder: 2, ...body }),
    group('Gate', [mesh('Box', [2, 0, 0], { uuid: 'inner', renderOrder: 4, ...body })], { renderOrder: 3, ...body }),
  ]),
  world: world(
    first((name, n, rest) => entity(name, [], rest)),
    { metadata: { nextEntityId: '4' } },
  ),
  prefab: prefab(
    'pen',
    first((name, n, rest) => prefabChild(rest.id, [], rest)),
  ),
};

/** Keys and values that mean something to us elsewhere in a file. */
const keys = fc.constantFrom(
  'target',
  'uuid',
  'name',
  'id',
  'matrix',
  'position',
  'material',
  'tags',
  'é',
  '__proto__',
);
const leaves = fc.oneof(
  fc.constantFrom(...OUTSIDE, 'YQ==', 'Yg==', 'v=1.10;', 'v=1.1;', 'clay', 'id-Box.x', ''),
  fc.constantFrom(...LONG_NUMBERS.map(raw), 76561198000000000, 1, 1.00000001, 1700000000.123456, 1700000000.123457),
  fc.boolean(),
);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 2 },
    { weight: 3, arbitrary: leaves },
    fc.array(leaves, { maxLength: 2 }),
    fc.dictionary(keys, tie('data'), { minKeys: 1, maxKeys: 2 }),
  ),
}));

const KINDS = ['add', 'count', 'count', 'rename', 'move', 'data', 'data', 'tag', 'link', 'link', 'recast', 'delete'];
const steps = fc.record({ kind: fc.constantFrom(...KINDS), a: fc.nat(59), b: fc.nat(59), key: keys, data });
const commits = fc.array(fc.array(steps, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });

/** Two rounds of commits on each branch, which way each round is merged, and the side to take at each conflict. */
export const histories = fc.record({
  rounds: fc.array(fc.record({ main: commits, topic: commits, isIntoMain: fc.boolean() }), {
    minLength: 2,
    maxLength: 2,
  }),
  answers: fc.array(fc.constantFrom('ours', 'theirs'), { minLength: 3, maxLength: 3 }),
});

/** The edits of one step. `count` adds as Bloom's editor does, and `recast` changes what others depend on. */
function perform(file, { kind, a, b, key, data }, serial) {
  const { format, document } = file;
  const isScene = format.kind === 'scene';
  const things = nodesUnder(format).filter(({ value }) => serialOf(value));
  // The newest are the likeliest to have an id that the other branch has given out too.
  const [node, other] = [a, b].map((n) => (n % 2 ? things.at(-1) : oneOf(things, n >> 1)));
  const apply = (intent) => applyIntents(file, [{ node: node?.handle, nodes: [node?.handle], ...intent }]);
  const write = (work) => document.edit('', work);
  const at = [a % 3, 0, b % 2];

  if (kind === 'count' && !isScene) {
    const isLight = format.kind === 'world' && b % 5 === 0;
    const [list, counter] = isLight ? ['lights', 'nextLightId'] : ['entities', 'nextEntityId'];
    const counts = things.map(({ value }) => Number(/^ent_(\d+)$/.exec(value.id)?.[1] ?? 0));
    const n = format.kind === 'world' ? Number(format.root.value.metadata[counter] ?? 1) : Math.max(3, ...counts) + 1;
    const [id, rest] = [isLight ? `light_${n}` : countedId(n), posed(serial, at)];
    const light = { id, name: id, kind: 'point', position: at, color: [1, 1, 1], intensity: 1, range: serial };
    return write((draft) => {
      if (format.kind === 'prefab') return draft.append(format.root, ['children'], prefabChild(id, at, rest));
      draft.append(format.root, [list], isLight ? light : entity(oneOf(NAMES, a), at, { id, ...rest }));
      draft.set(format.root, ['metadata', counter], String(n + 1));
    });
  }
  if (kind === 'add' || kind === 'count' || !node) {
    const [handle] = apply({ kind: 'add', addable: 'box', at }).added;
    const made = format.tree.find(handle);
    write((draft) => draft.set(made, isScene ? ['renderOrder'] : ['transform', 'scale', 0], serial));
    return isScene && apply({ kind: 'addComponent', node: handle, component: 'physics' });
  }
  if (kind === 'link' && isScene) {
    const [handle] = apply({ kind: 'add', addable: 'group', at, parent: node.handle }).added;
    write((draft) => draft.set(format.tree.find(handle), ['renderOrder'], serial));
    return apply({ kind: 'field', node: handle, component: 'joint', field: 'body', value: other.value.name });
  }
  if (kind === 'link') return apply({ kind: 'entry', key: 'opens', value: other.value.id });
  if (kind === 'recast' && isScene) return apply({ kind: 'removeComponent', component: 'physics' });
  if (kind === 'recast') return apply({ kind: 'entityField', field: 'id', value: oneOf(IDS, b) });
  if (kind === 'tag' && isScene) return apply({ kind: 'move', parent: other.handle });
  if (kind === 'tag') return apply({ kind: 'tag', tag: `t${serial}`, isOn: true });
  if (kind === 'rename') return apply({ kind: 'rename', name: oneOf(NAMES, b) });
  if (kind === 'move') return apply({ kind: 'transform', change: { position: [serial, null, null] } });
  if (kind === 'data') return apply({ kind: 'entry', key, value: parseExact(withRawNumbers(data, 0)) });
  return apply({ kind: 'delete' });
}

/** @returns What makes a commit's file from its parent's. */
export function author() {
  let serial = 10;
  return (bytes, commit) => {
    const file = open(bytes);
    for (const step of commit) {
      try {
        perform(file, step, serial++);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }
    return saved(file);
  };
}

const below = (value) => (value.children ?? []).flatMap((child) => [child, ...below(child)]);
function thingsIn(bytes) {
  const file = parseRaw(bytes);
  return [...below(file.object ?? file), ...(file.entities ?? []), ...(file.lights ?? [])];
}

/** What a user sees of each thing, by its serial number. A reference is the serial number that it leads to. */
function meaningOf(bytes) {
  const things = thingsIn(bytes);
  const unwrapped = (value) => (typeof value === 'string' && value.startsWith('{') ? parseRaw(value) : value);
  const named = (reference) => {
    const [name, ordinal = 1] = reference.split('#');
    return things.filter((thing) => thing.name === name)[ordinal - 1];
  };
  const entries = things.map((thing) => {
    const { opens, jointBody, ...userData } = thing.userData ?? {};
    const target = jointBody ? named(jointBody) : opens && things.find(({ id }) => id === opens);
    const meaning = {
      name: thing.kind === 'point' && thing.name.startsWith('light_') ? '' : thing.name,
      position: thing.matrix?.slice(12, 15) ?? thing.transform?.position ?? thing.position,
      parent: serialOf(things.find(({ children }) => children?.includes(thing)) ?? {}),
      tags: Object.fromEntries((thing.tags ?? []).map((tag) => [tag, true])),
      userData: Object.fromEntries(Object.entries(userData).map(([key, value]) => [key, unwrapped(value)])),
      reference: (jointBody ?? opens) && (target ? serialOf(target) : DANGLING),
    };
    return [serialOf(thing), meaning];
  });
  return Object.fromEntries(entries);
}

const DANGLING = 'dangling';
const isMap = (value) => typeof value === 'object' && value && !Array.isArray(value);
const member = (value, key) => (value && Object.hasOwn(value, key) ? value[key] : undefined);
const isSame = (a, b) =>
  isMap(a) && isMap(b)
    ? Object.keys({ ...a, ...b }).every((key) => isSame(member(a, key), member(b, key)))
    : JSON.stringify(a) === JSON.stringify(b);

/** Each side's change is in the result, at the thing that it was made to, and nothing else has changed. */
function assertThreeWay(versions, path) {
  const [base, ours, theirs, result] = versions;
  const told = () => `${path.join('.')}: ${versions.map((value) => JSON.stringify(value)).join(' | ')}`;
  if (path.at(-1) === 'reference' && [base, ours, theirs].includes(DANGLING)) return;
  // An id that changes hands changes what a reference leads to, with no edit to it that could conflict.
  if (path.at(-1) === 'reference' && base && ours !== base && theirs !== base)
    return assert.ok([ours, theirs].includes(result), told());
  if ([ours, theirs, result].every(isMap) && (isMap(base) || base === undefined)) {
    for (const key of Object.keys({ ...base, ...ours, ...theirs, ...result }))
      assertThreeWay(
        versions.map((value) => member(value, key)),
        [...path, key],
      );
  } else if (path.length === 1 && [base, ours, theirs].some((value) => !value)) {
    // A thing that has come or gone. Its references may have lost or changed their target with no edit to it.
    const [was, mine, other, is] = versions.map((value) => value && { ...value, reference: 0 });
    assert.ok(was ? !is && isSame(was, mine ?? other ?? was) : is, told());
    if (!was) assertThreeWay([mine ? ours : theirs, ours ?? theirs, theirs ?? ours, result], path);
  } else if (isSame(base, theirs) || isSame(ours, theirs)) assert.ok(isSame(result, ours), told());
  else assert.ok(isSame(base, ours) && isSame(result, theirs), told());
}

async function assertNoNewProblem(ours, theirs, result) {
  const problemsOf = async (bytes) =>
    (await check(open(bytes))).map(({ message }) => message.replace(/"[^"]*"/g, '"…"'));
  const problems = await problemsOf(result);
  const known = problems.length ? [...(await problemsOf(ours)), ...(await problemsOf(theirs))] : [];
  assert.deepEqual(
    problems.filter((problem) => !known.includes(problem)),
    [],
  );
}

/** Keeping a thing that was deleted and added anew, as an edit of its id may look, leaves two with one serial number. */
const hasTwins = (bytes) => new Set(thingsIn(bytes).map(serialOf)).size < thingsIn(bytes).length;

/** With another id and position at once, and another name if it has one, a thing is another thing to any comparison. */
function hasStrangers(base, side) {
  const olds = new Map(thingsIn(base).map((thing) => [serialOf(thing), thing]));
  const positionOf = (thing) => thing.transform?.position ?? thing.position;
  return thingsIn(side).some((thing) => {
    const old = olds.get(serialOf(thing));
    const isRetyped = old && old.id !== thing.id && IDS.includes(thing.id);
    return isRetyped && (!old.name || old.name !== thing.name) && !isSame(positionOf(old), positionOf(thing));
  });
}

/** Deleting a thing and giving its id to a new one leaves the same file as editing it would. */
function hasHeirs(base, side) {
  const things = thingsIn(side);
  const gone = thingsIn(base).filter((old) => !things.some((thing) => serialOf(thing) === serialOf(old)));
  // So does giving the id to a new one that has the same name and place.
  const traitsOf = ({ id, name, transform }) => JSON.stringify([id, name, transform?.position]);
  const isReplaced = (old) =>
    things.some((thing) => serialOf(thing) !== serialOf(old) && traitsOf(thing) === traitsOf(old));
  return [...gone, ...thingsIn(base).filter(isReplaced)].some(
    ({ id }) => id && things.some((thing) => thing.id === id),
  );
}

export async function assertCleanMerge(base, ours, theirs, result) {
  if (
    ![base, ours, theirs].some(hasTwins) &&
    ![ours, theirs].some((side) => hasStrangers(base, side) || hasHeirs(base, side))
  ) {
    try {
      assert.ok(!hasTwins(result), 'A thing is there twice');
      assertThreeWay([base, ours, theirs, result].map(meaningOf), []);
    } catch (error) {
      const brief = (thing) => [
        serialOf(thing),
        thing.id,
        thing.name,
        thing.transform?.position,
        thing.tags,
        thing.userData,
      ];
      error.message += [base, ours, theirs, result]
        .map((bytes) => `\n${JSON.stringify(thingsIn(bytes).map(brief))}`)
        .join('');
      throw error;
    }
  }
  await assertNoNewProblem(ours, theirs, result);
}

/** Answers each conflict as Resolve Conflicts does, including those that earlier answers bring up. */
export async function resolveAll(base, ours, theirs, answers) {
  const choices = {};
  let driven;
  for (let turn = 0; turn < 20; turn++) {
    const { conflicts, bytes } = merged(base, ours, theirs, choices);
    assert.doesNotMatch(JSON.stringify(conflicts), /undefined|NaN|exact-/);
    if (!turn) assert.doesNotMatch(JSON.stringify(conflicts), /by hand/);
    const unanswered = conflicts.filter(({ key }) => !choices[key]);
    driven ??= bytes;
    if (!unanswered.length) {
      await assertNoNewProblem(ours, theirs, bytes);
      // Save and Stage merges the answers into the file that the driver left.
      assertSame(bytes, mergedCleanly(driven, driven, bytes).bytes);
      return bytes;
    }
    for (const conflict of unanswered) {
      // An earlier answer may have taken away what one side needs to be sound. The other side must still be.
      const sound = ['ours', 'theirs'].filter((side) => !conflict[side].text.includes('by hand'));
      assert.ok(sound.length, conflict.text);
      choices[conflict.key] = sound.length > 1 ? oneOf(answers, Object.keys(choices).length) : sound[0];
    }
  }
  return assert.fail('The conflicts do not end');
}
