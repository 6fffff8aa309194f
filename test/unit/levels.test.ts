import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as THREE from 'three';
import { patchesOf } from '../../core/document/edit';
import { applyIntents } from '../../core/model/intents';
import { jobFor, levelFrom } from '../../features/lod/model/generated';
import { trianglesOf } from '../../features/lod/model/triangles';
import { AUTOMATIC, changedGroup, chooseLevel, readGroup } from '../../features/lod/model/group';
import { canUseGeometry, fitted, matchMeshes } from '../../features/lod/model/matching';
import { simplify } from '../../features/lod/model/simplify';
import { levelsOf } from '../../features/lod/view/levels';
import { reportOn } from '../../features/lod/view/report';
import { packOfList, readItems } from '../../features/packs/model/lists';
import { lodGroupOf } from '../../features/packs/model/lod';
import { linkOfRef } from '../../features/packs/model/paths';
import { sceneCopies, userDataOf, worldCopies } from '../../features/packs/model/placing';
import { firstHit } from '../../viewer/picking';
import { RenderScene } from '../../viewer/render-scene';
import { ScriptChanges } from '../../viewer/script-changes';
import { largeScene } from '../support/large-scene';
import { STARTER, starterFile, starterManifest } from '../support/packs';
import { entity, group, mesh, scene, world } from '../support/scenes';
import { imported } from './converting';
import { assertNear, assetsOf, named, open, saved, savedValue } from './documents';

const pack = packOfList(starterManifest(), 'manifest.json', '');
const items = readItems(starterManifest(), pack);
const itemCalled = (id) => items.find((item) => item.id === id);
const at = (x) => ({ position: [x, 0, 0], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] });
const generated = (ratio) => ({ source: 'generated', ratio });
const linkOf = (file) => `(packs)/starter/${file}`;
const PACK_FILES = Object.fromEntries(
  items.flatMap(({ lods }) => lods.map(({ file }) => [linkOf(file), fs.readFileSync(`${STARTER}/${file}`)])),
);

/** Of 3,968 triangles, and a meter in radius. */
const GLOBE = { uuid: 'globe', type: 'SphereGeometry', radius: 1, widthSegments: 64, heightSegments: 32 };
const globe = (name, position = [0, 0, 0], rest = {}) => mesh(name, position, { geometry: 'globe', ...rest });
const withGlobes = (children) => scene(children, { geometries: [...scene([]).geometries, GLOBE] });

/** A view of a file, with the real simplifier on this thread. */
function viewOf(file, files = PACK_FILES) {
  const [reads, jobs, warnings, settings] = [[], [], [], { isAutomatic: true }];
  const source = assetsOf(files);
  const assets = { ...source, read: (path) => (reads.push(path), source.read(path)) };
  const levels = {
    simplify: (job) => (jobs.push(job.ratio), simplify(job)),
    isAutomatic: () => settings.isAutomatic,
  };
  const packLevels = { groupOf: async (id, item) => lodGroupOf(id, itemCalled(item)?.lods ?? []), linkOf: linkOfRef };
  const services = { assets, warn: (text) => warnings.push(text), levels, packLevels };
  const mirror = open(saved(file));
  const renderScene = new RenderScene(mirror.format, services, () => {});
  const camera = new THREE.PerspectiveCamera(50);
  const original = open(saved(file));

  /** Each draw call of one frame. */
  function frame(distance, lens = camera) {
    lens.position.set(0, 0, distance);
    levelsOf(renderScene).follow(lens);
    const calls = [];
    const visit = ({ isMesh, layers, geometry, material, count, matrixWorld }) =>
      isMesh && layers.isEnabled(0) && calls.push({ triangles: count * trianglesOf(geometry), material, matrixWorld });
    renderScene.whileRendering(() => renderScene.graph.scene.traverseVisible(visit));
    return calls;
  }
  const drawnNow = (...view) => frame(...view).reduce((sum, { triangles }) => sum + triangles, 0);
  async function drawnFrom(...view) {
    await renderScene.graph.settled();
    // A pack's row, then its file, then what stands in for that.
    for (let round = 0; round < 3; round++) {
      frame(...view);
      await levelsOf(renderScene).cache.settled();
    }
    return drawnNow(...view);
  }
  function edit(name, intentFor) {
    const done = applyIntents(original, [intentFor(named(original, name).handle)]);
    for (const patch of patchesOf(done.edit)) renderScene.apply(mirror.format.tree.apply(patch));
  }
  const node = (name) => named(mirror, name);
  const report = (name) => reportOn(levelsOf(renderScene), node(name));
  const set = (name, change) =>
    edit(name, (handle) => ({
      kind: 'entry',
      node: handle,
      key: 'lod',
      value: changedGroup(report(name).stored, change),
    }));
  const tools = { frame, drawnNow, drawnFrom, edit, set, node, report };
  return { renderScene, original, reads, jobs, warnings, settings, ...tools };
}

function assertShare(triangles, whole, share) {
  assert.ok(Math.abs(triangles / whole - share) < 0.02, `${triangles} of ${whole} triangles is not ${share}`);
}

suite('Levels of detail: rules', () => {
  test('a group is read leniently', () => {
    const levels = [
      { source: 'pack', ref: 'a.glb', screenSize: 0.9 },
      { source: 'pack' },
      { source: 'generated' },
      { source: 'magic', ref: 'b' },
      null,
      ...[0.4, 0.3, 0.2, 0.1, 0.05].map(generated),
    ];
    const read = readGroup({ levels, mode: 'forced', forced: 6, bias: 99, cull: 'yes' });
    assert.deepEqual(
      read.levels.map(({ source, screenSize, ratio }) => `${source} ${screenSize} ${ratio}`),
      [
        'self 0.25 1',
        'pack 0.245 0.5',
        'generated 0.04 0.4',
        'generated 0.016 0.3',
        'generated 0.0064 0.2',
        'generated 0.0014 0.1',
      ],
    );
    assert.deepEqual([read.forced, read.bias, read.culls], [undefined, 10, false]);
    assert.equal(readGroup({ levels: levels.slice(1, 5) }), undefined);
  });

  test('a finer level needs 15% more to come back, and bias, cull and force are obeyed', () => {
    const groupWith = (rest) => readGroup({ levels: [generated(0.5), generated(0.2)], ...rest });
    const path = (rest, sizes) => {
      let level = 0;
      return sizes.map((size) => (level = chooseLevel(groupWith(rest), size, level)));
    };
    assert.deepEqual(path({}, [0.25, 0.249, 0.287, 0.288, 0.001, 0.114, 0.116]), [0, 1, 1, 0, 2, 2, 1]);
    assert.deepEqual(path({ bias: 2 }, [0.125, 0.124]), [0, 1]);
    assert.deepEqual(path({ cull: true }, [0.04, 0.039, 0.045, 0.047]), [2, 3, 3, 2]);
    assert.deepEqual(path({ mode: 'forced', forced: 1, cull: true }, [2, 0]), [1, 1]);
    assert.deepEqual(path({ mode: 'auto', forced: 1 }, [2]), [0]);
  });

  test('an edit keeps unknown keys, and leaves no trace once it is taken back', () => {
    const stored = { mode: 'auto', levels: [{ ...generated(0.5), offset: { pos: [0, 1, 0] } }], mine: 1 };
    const forced = changedGroup(stored, { forced: 1 });
    assert.deepEqual(forced, { ...stored, mode: 'forced', forced: 1 });
    assert.deepEqual(changedGroup(forced, { forced: undefined }), stored);
    const biased = changedGroup(undefined, { bias: 2 });
    assert.deepEqual(readGroup(biased).levels, AUTOMATIC.levels);
    assert.equal(changedGroup(biased, { bias: 1 }), undefined);
  });

  test('meshes are paired by name, and the rest by order if the counts agree', () => {
    const pair = (...lists) =>
      matchMeshes(...lists.map((names) => names.map((name) => ({ name })))).map((each) => each?.name);
    assert.deepEqual(pair(['Door  leaf', 'Frame', 'Knob'], ['Frame', 'Door_leaf']), ['Door_leaf', 'Frame', undefined]);
    assert.deepEqual(pair(['A', 'Renamed', ''], ['B', 'C', 'A']), ['A', 'B', 'C']);
  });

  test('a level with another transform is fitted, that of a moved part is not, and another shape is refused', () => {
    const own = new THREE.BoxGeometry();
    const level = new THREE.Mesh(new THREE.BoxGeometry(0.1, 0.1, 0.1).translate(0, -0.2, 0));
    level.matrixWorld.makeScale(10, 10, 10).setPosition(0, 2, 0);
    assertNear(fitted(own, new THREE.Matrix4(), level).boundingBox.max.toArray(), [0.5, 0.5, 0.5]);
    const alike = new THREE.Mesh(new THREE.BoxGeometry());
    assert.equal(fitted(own, new THREE.Matrix4().makeTranslation(0.1, 0, 0), alike), alike.geometry);
    assert.equal(fitted(own, new THREE.Matrix4(), new THREE.Mesh(new THREE.BoxGeometry(1, 5, 1))), undefined);
  });

  test('a level without UVs serves only a mesh without textures', () => {
    const bare = new THREE.BoxGeometry().deleteAttribute('uv');
    const wearing = (map) => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ map }));
    assert.deepEqual(
      [canUseGeometry(wearing(null), bare), canUseGeometry(wearing(new THREE.Texture()), bare)],
      [true, false],
    );
  });
});

suite('Levels of detail: simplifying', () => {
  const levelOf = async (geometry, ratio) => levelFrom(geometry, await simplify(jobFor(geometry, ratio)));

  test('a geometry without an index is thinned out too, and none goes under 120 triangles', async () => {
    const soup = new THREE.SphereGeometry(1, 64, 32).toNonIndexed();
    assertShare(trianglesOf(await levelOf(soup, 0.25)), 3968, 0.25);
    const least = trianglesOf(await levelOf(new THREE.PlaneGeometry(1, 1, 40, 40), 0.001));
    assert.ok(least >= 120 && least < 135, `${least} triangles`);
  });

  test('each material keeps its own faces', async () => {
    const box = new THREE.BoxGeometry(1, 1, 1, 16, 16, 16);
    const { groups, index } = await levelOf(box, 0.25);
    assertShare(index.count, box.index.count, 0.25);
    const normalsOf = ({ start, count }) =>
      new Set(
        [...index.array.subarray(start, start + count)].map(
          (i) => `${box.attributes.normal.array.subarray(3 * i, 3 * i + 3)}`,
        ),
      );
    assert.deepEqual(
      groups.map((each) => `${each.materialIndex}: ${[...normalsOf(each)]}`),
      ['0: 1,0,0', '1: -1,0,0', '2: 0,1,0', '3: 0,-1,0', '4: 0,0,1', '5: 0,0,-1'],
    );
  });
});

suite('Levels of detail: automatic', () => {
  test('a large mesh gets each level when it is first needed, at 8, 20 and 50 radii', async () => {
    const view = viewOf(open(withGlobes([globe('Globe')])));
    assert.deepEqual([await view.drawnFrom(7.9), view.jobs], [3968, []]);
    assert.equal(view.drawnNow(8.1), 3968);
    for (const [distance, share] of [
      [8.1, 0.5],
      [7.1, 0.5],
      [7, 1],
      [19.9, 0.5],
    ])
      assertShare(await view.drawnFrom(distance), 3968, share);
    assertShare(view.drawnNow(51), 3968, 0.5);
    assertShare(await view.drawnFrom(51), 3968, 0.1);
    assertShare(await view.drawnFrom(21), 3968, 0.25);
    assert.deepEqual(view.jobs, [0.5, 0.1, 0.25]);
    assert.equal(await view.drawnFrom(500, new THREE.OrthographicCamera(-2, 2, 2, -2)), 3968);
  });

  test('a mesh that moves away changes its level, and the setting turns that off', async () => {
    const view = viewOf(open(withGlobes([group('Cart', [globe('Globe')])])));
    await view.drawnFrom(3);
    view.renderScene.graph.setPose(view.node('Cart').handle, new THREE.Matrix4().makeTranslation(0, 0, -100));
    assertShare(await view.drawnFrom(3), 3968, 0.1);
    view.settings.isAutomatic = false;
    levelsOf(view.renderScene).reconsider();
    assert.deepEqual([view.drawnNow(3), view.report('Globe')], [3968, undefined]);
  });

  test('a pick finds the same point at every level, and on what is culled', async () => {
    for (const others of [
      [],
      [globe('Twin', [3, 0, 0], { userData: { lod: changedGroup(undefined, { culls: true }) } })],
    ]) {
      const view = viewOf(open(withGlobes([globe('Globe'), ...others])));
      const pick = () =>
        firstHit(view.renderScene, new THREE.Ray(new THREE.Vector3(0.31, 0.9, 5), new THREE.Vector3(0, 0, -1)));
      const hit = pick();
      assertShare(await view.drawnFrom(60), 3968 * (1 + others.length), 0.1);
      assert.deepEqual([hit.node, pick().point], [view.node('Globe'), hit.point]);
      view.set('Globe', { culls: true });
      assert.deepEqual([await view.drawnFrom(200), pick().point], [0, hit.point]);
    }
  });

  test('what a script reshapes keeps its detail until Stop', async () => {
    const view = viewOf(open(withGlobes([globe('Globe')])));
    await view.drawnFrom(60);
    const played = new ScriptChanges(view.renderScene);
    played.apply([
      { op: 'node', id: 1, handle: view.node('Globe').handle },
      { op: 'member', id: 2, owner: 1, key: 'geometry' },
      { op: 'call', id: 2, method: 'translate', with: [0, 1, 0] },
    ]);
    assert.equal(view.drawnNow(60), 3968);
    played.undo();
    assertShare(await view.drawnFrom(60), 3968, 0.1);
  });

  test('a subtree with its own group is left alone, and a deleted one is forgotten', async () => {
    const own = { userData: { lod: { levels: [{ source: 'self' }] } } };
    const lod = { mode: 'forced', forced: 1, levels: [generated(0.25)] };
    const view = viewOf(
      open(withGlobes([group('Set', [globe('A'), globe('B', [2, 0, 0], own)], { userData: { lod } })])),
    );
    assertShare(await view.drawnFrom(3), 3968, 1.25);
    view.edit('B', (node) => ({ kind: 'entry', node, key: 'lod', value: undefined }));
    assertShare(await view.drawnFrom(3), 3968, 0.5);
    view.edit('Set', (node) => ({ kind: 'delete', nodes: [node] }));
    assert.deepEqual([await view.drawnFrom(4), levelsOf(view.renderScene).subjects.size], [0, 0]);
  });

  test('a scene of small meshes gives the levels nothing to follow', () => {
    const { subjects, unread, unassigned } = levelsOf(viewOf(open(largeScene(700))).renderScene);
    assert.deepEqual([subjects.size, unread.size, unassigned.size], [0, 0, 0]);
  });

  test('a mesh that cannot be simplified says so, and keeps its detail', async () => {
    const broken = new THREE.BufferGeometry().copy(new THREE.SphereGeometry(1, 64, 32));
    broken.index.array[0] = 60000;
    const view = viewOf(open(scene([globe('Globe')], { geometries: [{ ...broken.toJSON(), uuid: 'globe' }] })));
    assert.equal(await view.drawnFrom(60), 3968);
    assert.match(view.warnings.join(), /^"Globe" could not be simplified.*vertices which are not there/);
  });
});

suite('Levels of detail: offsets, materials and other objects', () => {
  const withLevel = (level) => ({ userData: { lod: { levels: [level] } } });
  const placeOf = ({ matrixWorld }) => new THREE.Vector3().setFromMatrixPosition(matrixWorld).toArray();
  const move = (view, name, x) =>
    view.edit(name, (node) => ({ kind: 'transform', node, change: { position: [x, undefined, undefined] } }));

  test("a level's offset and material are drawn, and the original keeps its own", async () => {
    const offset = { pos: [0, 2, 0], rot: [0, Math.PI / 2, 0], scale: 3 };
    const level = { ...generated(0.5), offset, material: { color: '#ff0000', roughness: 0.25 } };
    const view = viewOf(open(withGlobes([group('Pair', [globe('Globe', [1, 0, 0])], withLevel(level))])));
    assertShare(await view.drawnFrom(50), 3968, 0.5);
    const [far] = view.frame(50);
    assertNear(placeOf(far), [0, 2, -3]);
    assert.deepEqual([far.material.color.getHexString(), far.material.roughness], ['ff0000', 0.25]);
    move(view, 'Pair', 4);
    assertNear(placeOf(view.frame(50)[0]), [4, 2, -3]);
    const near = view.frame(2);
    assert.deepEqual([near.length, near[0].triangles, placeOf(near[0])], [1, 3968, [5, 0, 0]]);
    assert.notEqual(near[0].material.color.getHexString(), 'ff0000');
  });

  test('another object replaces the whole model, and a generated level does while it is gone', async () => {
    const proxy = group('Proxy', [mesh('Block', [0, 1, 0])], { uuid: 'proxy', visible: false });
    const view = viewOf(
      open(withGlobes([globe('Globe', [2, 0, 0], withLevel({ source: 'object', ref: 'proxy' })), proxy])),
    );
    assert.equal(await view.drawnFrom(50), 12);
    assert.deepEqual(view.report('Globe').levels[1], { triangles: 12, isGenerated: false });
    move(view, 'Proxy', 9);
    move(view, 'Block', 1);
    assertNear(placeOf(view.frame(50)[0]), [3, 1, 0]);
    const ray = new THREE.Ray(new THREE.Vector3(2, 0, 9), new THREE.Vector3(0, 0, -1));
    assert.equal(firstHit(view.renderScene, ray).node, view.node('Globe'));
    view.edit('Block', (node) => ({ kind: 'delete', nodes: [node] }));
    assertShare(await view.drawnFrom(50), 3968, 0.5);
    assert.equal(view.report('Globe').levels[1].isGenerated, true);
    view.edit('Globe', (node) => ({ kind: 'delete', nodes: [node] }));
    assert.deepEqual(view.frame(50), []);
  });

  test('an object is found by the id that it has now', async () => {
    const lod = JSON.stringify({ levels: [{ source: 'object', ref: 'far' }] });
    const view = viewOf(open(world([entity('Oak', [0, 0, 0], { userData: { lod } }), entity('Stump', [3, 0, 0])])));
    const isGenerated = async () => (await view.drawnFrom(50), view.report('Oak').levels[1].isGenerated);
    assert.equal(await isGenerated(), true);
    for (const value of ['far', 'farther']) {
      view.edit('Stump', (node) => ({ kind: 'entityField', nodes: [node], field: 'id', value }));
      assert.equal(await isGenerated(), false);
    }
  });
});

suite('Levels of detail: packs', () => {
  const [door, vase] = [itemCalled('door'), itemCalled('vase')];
  const worldOf = (userData, count = 1) => {
    const file = open(world([]));
    const poses = Array.from({ length: count }, (_, i) => at(i / 100));
    applyIntents(file, [{ kind: 'insert', content: worldCopies('piece.glb', 'Vase', userData, poses) }]);
    return file;
  };
  const worldFiles = { ...PACK_FILES, 'piece.glb': starterFile(vase.file) };
  const levelReads = ({ reads }) => reads.filter((path) => path.startsWith('(packs)'));

  test("a world's copies read a level file once, when they need it, and still share their draw calls", async () => {
    const view = viewOf(worldOf(userDataOf(pack, vase), 5), worldFiles);
    assert.deepEqual([await view.drawnFrom(2), levelReads(view)], [5 * vase.triangles, []]);
    const materials = view.frame(2).map(({ material }) => material);
    assertShare(await view.drawnFrom(50), 5 * vase.triangles, 0.2);
    assert.deepEqual([levelReads(view), view.jobs], [[linkOf(vase.lods[1].file)], []]);
    assert.deepEqual(
      view.frame(50).map(({ material }) => material),
      materials,
    );
  });

  test('every level file of the starter pack fits its model', async () => {
    for (const item of items.filter(({ lods }) => lods.length)) {
      const view = viewOf(worldOf(userDataOf(pack, item)), { ...PACK_FILES, 'piece.glb': starterFile(item.file) });
      assertShare(await view.drawnFrom(500), item.triangles, item.lods.at(-1).ratio);
      assert.deepEqual(view.jobs, []);
    }
  });

  test('a forced level is stored as text in a world, and drawn from near by', async () => {
    const view = viewOf(worldOf(userDataOf(pack, vase)), worldFiles);
    await view.drawnFrom(2);
    view.set('Vase', { forced: 1 });
    assertShare(await view.drawnFrom(2), vase.triangles, 0.5);
    assert.equal(JSON.parse(savedValue(view.original).entities[0].userData.lod).forced, 1);
    assert.deepEqual([view.report('Vase').drawn, view.report('Vase').levels[2]], [1, undefined]);
  });

  test("a piece that was placed without levels picks up its pack's", async () => {
    const view = viewOf(worldOf(userDataOf(pack, { ...vase, lods: [] })), worldFiles);
    assertShare(await view.drawnFrom(50), vase.triangles, 0.2);
    assert.deepEqual(levelReads(view), [linkOf(vase.lods[1].file)]);
  });

  test('a generated level stands in for a file that is missing or damaged, until the pack is there', async () => {
    const files = { 'piece.glb': starterFile(vase.file), [linkOf(vase.lods[0].file)]: 'not a model' };
    const view = viewOf(worldOf(userDataOf(pack, vase)), files);
    assertShare(await view.drawnFrom(50), vase.triangles, 0.2);
    assert.deepEqual([view.report('Vase').levels[2].isGenerated, view.warnings], [true, []]);
    assertShare(await view.drawnFrom(6), vase.triangles, 0.5);
    assert.match(view.warnings.join(), /^starter\/assets\/vase\/vase.lod1.glb could not be loaded/);
    Object.assign(files, PACK_FILES);
    levelsOf(view.renderScene).forgetPacks();
    await view.drawnFrom(6);
    assert.equal(view.report('Vase').levels[1].isGenerated, false);
  });

  test("a scene's door keeps its own materials and its level while its leaf is turned, renamed and rebuilt", async () => {
    const { content } = await imported(`${STARTER}/${door.file}`);
    const file = open(scene([]));
    const userData = userDataOf(pack, door);
    userData.lod.levels[1].ref = 'door.lod1.glb';
    applyIntents(file, [{ kind: 'insert', content: sceneCopies(file.format, content, 'Door', userData, [at(0)])[0] }]);
    const view = viewOf(file);
    const drawnAt = (part) => {
      let found;
      view.renderScene.whileRendering(() => (found = [trianglesOf(part.geometry), part.material]));
      return found;
    };
    const leaf = view.renderScene.graph.objectOf(view.node('Leaf').handle);
    const part = leaf.getObjectByProperty('isMesh', true);
    const [whole, material] = drawnAt(part);
    view.renderScene.graph.setPose(view.node('Leaf').handle, new THREE.Matrix4().makeRotationY(1.5));
    const triangles = await view.drawnFrom(50);
    assertShare(triangles, door.triangles, door.lods[0].ratio);
    assert.deepEqual([drawnAt(part)[0] < whole, drawnAt(part)[1], trianglesOf(part.geometry)], [true, material, whole]);

    const name = view.renderScene.graph.nodeOf(part).value.name;
    view.edit(name, (node) => ({ kind: 'rename', node, name: 'Mine' }));
    view.edit('Mine', (node) => ({ kind: 'flag', node, flag: 'castShadow', value: false }));
    assert.deepEqual([await view.drawnFrom(50), view.jobs], [triangles, []]);
  });
});
