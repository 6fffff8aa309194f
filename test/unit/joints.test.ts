import assert from 'node:assert/strict';
import { Matrix4, Vector3 } from 'three';
import { contextOf } from '../../core/model/components/context';
import { NodeNames } from '../../core/model/components/node-names';
import { Pen } from '../../core/model/components/pen';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { worldMatrixOf } from '../../core/model/nodes/placement';
import { copyOf } from '../../core/model/structure';
import { SceneGraph } from '../../core/scene/scene-graph';
import { joint } from '../../features/physics/model/joint';
import { intentsForPoses } from '../../features/physics/model/kept-poses';
import { entity, group, matrix, mesh, scene, world } from '../support/scenes';
import { assertNear, change, check, named, open, restructure, savedText, undo } from './documents';

const solid = (name, children = [], physics = 'body=dynamic', rest = {}) =>
  mesh(name, undefined, { userData: { physics }, children, ...rest });
const hinge = (name, jointBody, settings = 'type=revolute', rest = {}) =>
  group(name, [], { userData: { joint: settings, ...(jointBody && { jointBody }) }, ...rest });
const post = (uuid) => solid('Post', [], 'body=static', { uuid });

const withId = ({ format }, uuid) => nodesUnder(format).find((node) => format.idOf(node) === uuid);
const references = ({ format }) => nodesUnder(format).flatMap((node) => format.entryOf(node, 'jointBody') ?? []);
const rename = (file, uuid, name) => applyIntents(file, [{ kind: 'rename', node: withId(file, uuid).handle, name }]);

suite('a node field', () => {
  const gates = () =>
    open(scene([post('a'), post('b'), solid('Gate', [hinge('One', 'Post'), hinge('Two', 'Post#2')])]));

  test('follows a rename in the same edit, and undo gives back the same bytes', () => {
    const file = gates();
    const before = savedText(file);
    const { edit } = rename(file, 'a', 'A; b=c');
    assert.deepEqual([references(file), edit.label], [['A; b=c', 'Post'], 'Rename Post']);
    undo(file, edit);
    assert.equal(savedText(file), before);
  });

  test('keeps its node when a namesake is reordered or deleted', () => {
    const file = gates();
    const [first, second] = ['a', 'b'].map((uuid) => withId(file, uuid).handle);
    applyIntents(file, [{ kind: 'move', nodes: [second], parent: file.format.root.handle, before: first }]);
    assert.deepEqual(references(file), ['Post#2', 'Post']);
    restructure(file, 'delete', ['Two']);
    applyIntents(file, [{ kind: 'delete', nodes: [second] }]);
    assert.deepEqual(references(file), ['Post']);
  });

  test('of a duplicate names the duplicate of its node, if that was copied too', () => {
    const file = open(scene([post('a'), solid('Gate', [hinge('Hinge', 'Post')])]));
    restructure(file, 'duplicate', ['Gate']);
    restructure(file, 'duplicate', ['Post', 'Gate']);
    assert.deepEqual(references(file), ['Post', 'Post 2', 'Post']);
  });

  test('of a pasted node names what was pasted with it, in a scene and in a world', () => {
    const userData = { physics: 'body=dynamic', joint: 'type=fixed', jointBody: 'Post' };
    const contents = [
      scene([post('a'), solid('Gate', [hinge('Hinge', 'Post')])]),
      world([entity('Post'), entity('Gate', [0, 0, 0], { userData })]),
    ];
    for (const file of contents.map((content) => open(content))) {
      const content = copyOf(
        file.format,
        ['Post', 'Gate'].map((name) => named(file, name).handle),
      );
      applyIntents(file, [{ kind: 'insert', content }]);
      assert.deepEqual(references(file), ['Post', 'Post 2']);
    }
  });

  test('says so when its node loses its name, and a real name comes before an ordinal', () => {
    const file = gates();
    assert.match(rename(file, 'b', '').notes.join(), /"Two" has lost its Body B/);
    rename(file, 'b', 'Post#2');
    assert.equal(new NodeNames(file.format).picked(named(file, 'Two'), joint.fields.body), withId(file, 'b'));
  });

  test('offers the other bodies, and is stored beside the flat string until it is the world again', () => {
    const file = open(scene([post('a'), post('b'), mesh('Decor'), solid('Gate', [hinge('Hinge')])]));
    const choices = new NodeNames(file.format).choices(named(file, 'Hinge'), joint.fields.body);
    assert.deepEqual(
      choices.map(({ reference }) => reference),
      ['Post', 'Post#2'],
    );
    const pick = (value) => change(file, 'Hinge', { kind: 'field', component: 'joint', field: 'body', value });
    pick('Post#2');
    assert.deepEqual(named(file, 'Hinge').value.userData, { joint: 'type=revolute', jointBody: 'Post#2' });
    pick('');
    assert.deepEqual(references(file), []);
    pick('Post');
    change(file, 'Hinge', { kind: 'removeComponent', component: 'joint' });
    assert.equal(named(file, 'Hinge').value.userData, undefined);
  });

  test('follows a rename in a world', () => {
    const userData = { physics: 'body=dynamic', joint: 'type=fixed', jointBody: 'Post' };
    const file = open(world([entity('Post'), entity('Gate', [0, 0, 0], { userData })]));
    rename(file, 'id-Post', 'Pillar');
    assert.deepEqual(references(file), ['Pillar']);
  });
});

suite('authoring physics', () => {
  test("a new joint has threepp's defaults, and sits at its body's origin along its axes", () => {
    const file = open(scene([solid('Door', [], undefined, { matrix: matrix([1, 2, 3], [0, 30, 0], [2, 3, 0.1]) })]));
    const { notes } = applyIntents(file, [
      { kind: 'add', addable: 'joint', at: [1, 2, 3], parent: named(file, 'Door').handle },
    ]);
    const { matrix: placed, userData } = named(file, 'Joint').value;
    assert.deepEqual([placed, notes], [matrix(), []]);
    assert.deepEqual(userData, {
      joint:
        'type=revolute;limited=0;lower=-0.785398;upper=0.785398;coney=0.785398;conez=0.785398;stiffness=0;damping=0;maxforce=1000000;target=0;velocity=0;breakforce=0;breaktorque=0;collide=0',
    });
  });

  test('what Play would warn of is a Problem, on the line of its entry', async () => {
    const scaled = (...scale) => ({ matrix: matrix([0, 0, 0], [0, 0, 0], scale) });
    const content = scene([
      solid('Gate', [hinge('Lost', 'Nobody'), hinge('Fine')]),
      hinge('Adrift'),
      group('Flattener', [solid('Speck')], scaled(1, 0, 1)),
      solid('Reflection', [], undefined, scaled(-1, 1, 1)),
      solid('Card', [], undefined, { geometry: 'card' }),
      solid('Shard', [], undefined, { geometry: 'shard' }),
      solid('Carpet', [], 'body=static', { geometry: 'card' }),
      solid('Loose', [], 'shape=trimesh'),
      solid('Zone', [], 'body=static;shape=trimesh;trigger=1'),
    ]);
    const position = { itemSize: 3, type: 'Float32Array', array: [0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 2, 1] };
    content.geometries.push(
      { uuid: 'card', type: 'PlaneGeometry' },
      { uuid: 'shard', type: 'BufferGeometry', data: { attributes: { position } } },
    );
    const file = open(content);
    const problems = await check(file);
    const expected = {
      Lost: /Body B is "Nobody", but no node has that name/,
      Adrift: /inside no rigid body/,
      Flattener: /three\.js/,
      Speck: /scale of 0/,
      Reflection: /mirrored/,
      Card: /flat/,
      Shard: /flat/,
      Loose: /cannot be dynamic/,
      Zone: /trigger needs an inside/,
    };
    assert.deepEqual(
      problems.map(({ node }) => node),
      Object.keys(expected),
    );
    for (const { node, message } of problems) assert.match(message, expected[node]);
    assert.match(savedText(file).split('\n')[problems[0].range.start.line - 1], /"jointBody"/);
  });

  test("a hinge's limits are drawn where its body can swing", () => {
    const limited = hinge('Hinge', '', 'type=revolute;limited=1;lower=0;upper=1.570796', {
      matrix: matrix([0, 0, -2]),
    });
    const file = open(scene([solid('Flap', [limited], undefined, { matrix: matrix([0, 0, 2]) })]));
    const graph = new SceneGraph(file.format, { assets: {}, warn: assert.fail });
    const [node, pen] = [named(file, 'Hinge'), new Pen()];
    joint.overlay({ ...contextOf(file.format, node), graph, object: graph.objectOf(node.handle), pixel: 0.001 }, pen);
    // Gravity turns such a flap downwards to a position of -90°, so a limit of +90° is above it.
    assertNear(pen.ends.slice(-3), [0, 2, 0], 1e-4);
  });

  test('kept poses are one edit, which leaves scales and what has not moved alone', () => {
    const mirrored = mesh('Child', undefined, { matrix: matrix([1, 0, 0], [0, 0, 0], [-1, 2, 3]) });
    const file = open(scene([group('Parent', [mirrored]), mesh('Still', [1, 2, 3])]));
    const before = savedText(file);
    const wanted = {
      Parent: matrix([0, 5, 0], [0, 90, 0]),
      Child: matrix([3, 1, 2], [170, 20, 160], [-1, 2, 3]),
      Still: matrix([1, 2.00001, 3]),
    };
    const worlds = Object.entries(wanted).map(([name, pose]) => [named(file, name), new Matrix4().fromArray(pose)]);
    const { edit } = applyIntents(file, intentsForPoses(file.format, new Map(worlds)));
    assert.equal(edit.label, 'Transform 2 Nodes');
    assertNear(worldMatrixOf(file.format, named(file, 'Child')).elements, wanted.Child, 1e-3);
    assertNear(
      [...new Vector3().setFromMatrixScale(worldMatrixOf(file.format, named(file, 'Child')))],
      [1, 2, 3],
      1e-9,
    );
    undo(file, edit);
    assert.equal(savedText(file), before);
  });
});
