import assert from 'node:assert/strict';
import { applyIntents } from '../../core/model/intents';
import { entity, group, mesh, scene, world } from '../support/scenes';
import {
  assertSame,
  edited,
  linesBetween,
  merged,
  mergedCleanly,
  nodeIn,
  resolved,
  rewritten,
  setField,
} from './comparing';
import { change, check, instanceOf, prefab, prefabChild, remove } from './documents';

const body = (name, rest = {}) => mesh(name, [0, 0, 0], { userData: { physics: 'body=dynamic' }, ...rest });
const BASE = scene([body('Post'), body('Door', { children: [group('Hinge')] }), body('Wall')]);
const renaming = (name, to) => (file) => change(file, name, { kind: 'rename', name: to });
const joining = (name) => (file) => setField(file, 'Hinge', 'joint', 'body', name);
const bothWays = (base, mine, others) => {
  const sides = [edited(base, mine), edited(base, others)];
  return [
    [base, ...sides],
    [base, ...sides.toReversed()],
  ];
};
const jointBodyIn = ({ value }) => nodeIn(value, 'Hinge').userData.jointBody;

suite('A clean merge has no diagnostic that neither side had:', () => {
  test('a new joint follows the body that the other side renamed', async () => {
    for (const sides of bothWays(BASE, renaming('Post', 'Pillar'), joining('Post'))) {
      const result = mergedCleanly(...sides);
      assert.deepEqual([jointBodyIn(result), await check(result.file)], ['Pillar', []]);
    }
  });

  test('a joint stays with its body when the other side gives an earlier node that name', () => {
    for (const sides of bothWays(BASE, renaming('Post', 'Wall'), joining('Wall')))
      assert.equal(jointBodyIn(mergedCleanly(...sides)), 'Wall#2');
  });

  test('a joint goes to another body, though the other side renamed both', () => {
    const renamingBoth = (file) => [renaming('Post', 'Pillar')(file), renaming('Wall', 'Fence')(file)];
    for (const sides of bothWays(edited(BASE, joining('Post')), renamingBoth, joining('Wall')))
      assert.equal(jointBodyIn(mergedCleanly(...sides)), 'Fence');
  });

  test('a joint does not pass to the namesake of a body that the other side deleted', () => {
    const twins = edited(BASE, renaming('Wall', 'Post'));
    for (const sides of bothWays(twins, (file) => remove(file, 'Post'), joining('Post')))
      assert.deepEqual(merged(...sides).lines, ['Post: deleted on one side and used on the other']);
  });

  test('changes that are wrong together are a conflict, whose answer leaves out only what it must', async () => {
    const unmaking = (file) => {
      change(file, 'Post', { kind: 'removeComponent', component: 'physics' });
      renaming('Wall', 'Fence')(file);
    };
    const [sides] = bothWays(BASE, unmaking, (file) => [joining('Post')(file), renaming('Door', 'Gate')(file)]);
    const { lines, conflicts, bytes } = merged(...sides);
    assert.match(
      lines.join(),
      /^Hinge: the two sides’ changes are wrong together\. Body B, "Post", is not a rigid body/,
    );
    assert.match(conflicts[0].ours.text, /^leaves out their change “Hinge › Joint: added/);
    assert.equal(conflicts[0].theirs.text, 'leaves out our change “Post › Physics: removed”');
    assert.deepEqual(linesBetween(sides[1], bytes), ['Gate: renamed from "Door"']);
    const taken = resolved(...sides, 'theirs');
    assert.deepEqual(linesBetween(sides[2], taken.bytes), ['Fence: renamed from "Wall"']);
    assert.deepEqual([taken.conflicts[0].key, await check(taken.file)], [conflicts[0].key, []]);
  });

  const limit = (name, value) => (file) => setField(file, 'Hinge', 'joint', name, value);
  const physics = (name, value) => (file) => setField(file, 'Door', 'physics', name, value);
  const CLASHES = {
    'two limits that cross': [
      edited(BASE, (file) =>
        [limit('type', 'prismatic'), limit('limited', true), limit('lower', -1), limit('upper', 1)].forEach((set) =>
          set(file),
        ),
      ),
      limit('lower', 0.5),
      limit('upper', -0.5),
    ],
    'a triangle mesh that becomes dynamic': [
      edited(BASE, physics('body', 'static')),
      physics('shape', 'trimesh'),
      physics('body', 'dynamic'),
    ],
    'a prefab that comes to hold itself': [
      prefab('pen', [prefabChild('post')]),
      (file) => file.document.edit('', (draft) => draft.set(file.format.root, ['id'], 'gate')),
      (file) =>
        applyIntents(file, [
          { kind: 'insert', content: { entities: [prefabChild('gate', [1, 0, 0], instanceOf('gate'))] } },
        ]),
    ],
  };
  for (const [name, versions] of Object.entries(CLASHES)) {
    test(`so is ${name}`, () => {
      for (const sides of bothWays(...versions)) {
        assert.match(merged(...sides).lines.join(), /wrong together/);
        assertSame(sides[1], merged(...sides).bytes);
        assertSame(sides[2], resolved(...sides, 'theirs').bytes);
      }
    });
  }

  test('a diagnostic that one side had is no conflict, whatever its node is called now', () => {
    for (const sides of bothWays(BASE, renaming('Hinge', 'Pin "1"'), joining('Nothing'))) mergedCleanly(...sides);
  });

  test('a version 1 light becomes a light of the world that the other side upgraded', () => {
    const light = (name) => entity(name, [0, 3, 0], { userData: { kind: 'point_light' } });
    const old = world([light('Lamp')], { schemaVersion: 1, lights: undefined });
    const upgraded = edited(old, (file) => applyIntents(file, [{ kind: 'upgrade' }]));
    const lit = rewritten(old, ({ entities }) => entities.push(light('Torch')));
    for (const sides of [
      [upgraded, lit],
      [lit, upgraded],
    ]) {
      const { entities, lights } = mergedCleanly(old, ...sides).value;
      assert.deepEqual([entities, lights.map(({ id }) => id)], [[], ['id-Lamp', 'id-Torch']]);
    }
  });
});
