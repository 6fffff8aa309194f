import assert from 'node:assert/strict';
import { projectViewpoint } from '../../core/model/scene-format/project';
import { group, matrix, mesh, scene } from '../support/scenes';
import { add, assertNear, check, open, remove, savedValue } from './documents';
import { project } from './other-writers';
import { build } from './pictures';

const crate = () => scene([mesh('Crate', [1, 2, 3])]);

suite('a project of the three.js editor', () => {
  test('is drawn and has nothing to report, whether it was published or only saved', async () => {
    for (const metadata of [{ type: 'App' }, {}]) {
      const value = project(crate(), { metadata });
      assert.deepEqual((await build(value)).object('Crate').matrixWorld.elements, matrix([1, 2, 3]));
      assert.deepEqual(await check(open(value)), []);
    }
  });

  test("is not mistaken for another program's file with a scene key", () => {
    for (const value of [{ metadata: { type: 'App' }, scene: {} }, { scene: 0, camera: {} }, { scene: crate() }])
      assert.throws(() => open(value), /not a three\.js scene/);
  });

  test('takes edits inside its scene, and keeps its camera, settings and scripts', () => {
    const file = open(project(crate()));
    remove(file, 'Crate');
    add(file, 'sphere');
    const { scene: edited, ...wrapper } = savedValue(file);
    assert.deepEqual({ ...wrapper, scene: null }, project(null));
    const [added] = edited.object.children;
    assert.equal(edited.geometries.find(({ uuid }) => uuid === added.geometry).type, 'SphereGeometry');
  });

  test('has the faults of its scene and of its settings reported', async () => {
    const value = project(scene([mesh('Crate', [0, 0, 0], { visible: 'no' })]), { project: { shadows: 'yes' } });
    assert.deepEqual(
      (await check(open(value))).map(({ message }) => message.split('. ')[0]),
      ['project.shadows must be true or false', 'visible of "Crate" must be true or false'],
    );
  });

  test('starts at its camera, which orbits the point ahead that is nearest to the origin', () => {
    const viewpointOf = (value) => projectViewpoint(open(value).format);
    const { eye, target } = viewpointOf(project(crate()));
    assertNear([...eye, ...target], [0, 4, 4, 0, 0, 0]);
    const facingAway = { object: { matrix: matrix([0, 1, -2]) } };
    assertNear(viewpointOf(project(crate(), { camera: facingAway })).target, [0, 1, -12]);
    assert.equal(viewpointOf(project(crate(), { camera: undefined })), undefined);
    assert.equal(viewpointOf({ ...crate(), camera: facingAway }), undefined);
  });

  test('is drawn with its shadows, tone mapping and exposure, unless its scene has a render entry', async () => {
    const lookOf = async (content, settings) => {
      const { toneMapping, exposure, shadows } = (await build(project(content, { project: settings }))).graph.look;
      return [toneMapping, exposure, shadows];
    };
    const settings = { shadows: false, toneMapping: 6, toneMappingExposure: 0.5 };
    assert.deepEqual(await lookOf(crate(), settings), ['agx', 0.5, false]);
    assert.deepEqual(await lookOf(crate(), {}), ['none', 1, true]);
    const object = group('Root', [], { userData: { render: 'tonemap=linear;shadows=1' } });
    assert.deepEqual(await lookOf(scene([], { object }), settings), ['linear', 0.5, true]);
  });
});
