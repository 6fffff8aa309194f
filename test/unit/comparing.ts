// Versions of a file, compared and merged.
import assert from 'node:assert/strict';
import { diff } from '../../core/compare/diff/diff';
import { revert } from '../../core/compare/diff/revert';
import { merge } from '../../core/compare/merge/merge';
import { lineOf, titleOf } from '../../core/compare/records/change';
import { RUNS_LONG_TESTS } from '../support/long';
import { entity, floor, group, matrix, mesh, python, scene, sun, world } from '../support/scenes';
import { add, change, named, open, restructure, saved, savedValue } from './documents';

/** How many random cases each law is tried on. */
export const RUNS = Number(process.env.SCENEWRIGHT_RUNS ?? (RUNS_LONG_TESTS ? 200 : 25));
/** In milliseconds, for a slow and busy machine. */
export const LAW_TIMEOUT = 60_000 + 1500 * RUNS;

/** The bytes of `content` after the editor has done `work` to it. */
export function edited(content, work) {
  const file = open(content);
  work(file);
  return saved(file);
}

/** A copy of a document, after another program has done `work` to its JSON. */
export function rewritten(content, work) {
  const value = savedValue(open(content));
  work(value);
  return value;
}

export const changesBetween = (before, after) => diff(open(before).format, open(after).format).changes;
export const linesBetween = (before, after) => changesBetween(before, after).map(lineOf);
export const assertSame = (one, other) => assert.deepEqual(linesBetween(one, other), []);

export function merged(base, ours, theirs, choices = {}) {
  const file = open(ours);
  const outcome = merge(base && open(base).format, file, open(theirs).format, choices);
  const lines = outcome.conflicts.map((conflict) => `${titleOf(conflict)}: ${conflict.text}`);
  return { ...outcome, file, lines, bytes: saved(file), value: file.format.tree.root.value };
}

export function mergedCleanly(base, ours, theirs) {
  const outcome = merged(base, ours, theirs);
  assert.deepEqual(outcome.lines, []);
  return outcome;
}

/** With one side taken at every conflict. */
export function resolved(base, ours, theirs, side) {
  const choices = Object.fromEntries(merged(base, ours, theirs).conflicts.map(({ key }) => [key, side]));
  return merged(base, ours, theirs, choices);
}

/** @param pick Finds the change among them all. */
export function reverted(before, after, pick) {
  const file = open(after);
  const { changes, matching } = diff(open(before).format, file.format);
  const edit = file.document.edit('Revert', (draft) => revert(draft, matching, pick(changes)));
  return { file, edit, bytes: saved(file) };
}

/** As a program that builds the scene anew does. */
export function withRenewedUuids(value) {
  let text = JSON.stringify(value);
  for (const [, uuid] of new Set(text.matchAll(/"uuid":"([^"]+)"/g)))
    text = text.replaceAll(`"${uuid}"`, `"${crypto.randomUUID()}"`);
  return JSON.parse(text);
}

export const SPIN = python`
  class Spin:
      speed = 1.5

      def start(self, obj):
          self.obj = obj

      def update(self, dt):
          self.obj.rotation.y += dt
`;

export const YARD = scene([
  floor(),
  mesh('Crate'),
  mesh('Door', [2, 0, 0], { userData: { physics: 'body=dynamic;mass=1;friction=0.5', scriptSource: SPIN } }),
  group('Shelf', [mesh('Jar', [0, 1, 0], { geometry: 'ball' })], { matrix: matrix([5, 0, 0]) }),
  group('Cart', [mesh('Wheel', [0, 0, 1], { geometry: 'pill' })]),
  sun(),
]);

const flat = () => Array(16).fill(0);
const layer = (id) => ({ id, textureRef: `${id}.png`, weights: flat(), tileScale: 1 });

export const FIELD = world([entity('Barn', [0, 0, 0], { id: 'ent_0004', tags: ['building', 'old'] })], {
  terrain: {
    width: 4,
    depth: 4,
    cellSize: 1,
    origin: [0, 0, 0],
    heights: flat(),
    layers: ['grass', 'rock'].map(layer),
  },
  rivers: [{ id: 'river_1', controlPoints: [0, 1, 2].map((x) => [x, 0, 0]), widths: [1, 1, 1], depth: 1 }],
  metadata: { nextEntityId: '5' },
});

/** A node of a scene's JSON. */
export function nodeIn(value, name, node = value.object) {
  return node.name === name ? node : node.children?.map((child) => nodeIn(value, name, child)).find(Boolean);
}

export const setField = (file, name, component, field, value) =>
  change(file, name, { kind: 'field', component, field, value });
export const putUnder = (file, name, parent) =>
  restructure(file, 'move', [name], { parent: named(file, parent).handle });

export const withTube = () =>
  edited(YARD, (file) => {
    add(file, 'spline');
    setField(file, 'Spline', 'spline', 'mesh', 'tube');
  });

/** A scene whose generator has made so many posts. */
export function fence(count, source = 'count = 2\nheight = 1\n', userData = {}) {
  const posts = Array.from({ length: count }, (_, i) => mesh(`Post ${i}`, [i / count, 0, 0]));
  const output = group('Generated', posts, { userData: { generated: '1' } });
  return scene([mesh('Crate'), group('Fence', [output], { userData: { generatorSource: source, ...userData } })]);
}
