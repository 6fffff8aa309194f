import assert from 'node:assert/strict';
import { Vector3 } from 'three';
import { SceneChanger } from '../../core/runtime/changes/scene-changer';
import { clipsOf } from '../../core/scene/clips';
import { SceneGraph } from '../../core/scene/scene-graph';
import { ClipPoser } from '../../features/animation/editor/preview';
import { gainAt } from '../../features/sound/model/falloff';
import { clip } from '../support/media';
import { group, mesh, scene } from '../support/scenes';
import { sceneWith, setField } from './content';
import { imported } from './converting';
import { assertNear, assertRefused, assetsOf, change, check, named, open, savedValue } from './documents';
import { flag, glbOf } from './model-files';

const problemsOf = async (file, assets = undefined) => (await check(file, assets)).map(({ message }) => message).join();

suite('Sounds', () => {
  test('each model falls off as in Web Audio, and all are silent at the maximum', () => {
    const levels = (model, rolloff) =>
      [0, 2, 4, 10, 20, 25].map((distance) => gainAt(distance, { model, rolloff, minDistance: 2, maxDistance: 20 }));
    assertNear(levels('none', 1), [1, 1, 1, 1, 0, 0]);
    assertNear(levels('inverse', 2), [1, 1, 1 / 3, 1 / 9, 0, 0]);
    assertNear(levels('linear', 3), [1, 1, 2 / 3, 0, 0, 0]);
    assertNear(levels('exponential', 2), [1, 1, 0.25, 0.04, 0, 0]);
    assertNear([gainAt(19, { model: 'none', rolloff: 1, minDistance: 2, maxDistance: 20 })], [0.5]);
    assertNear([gainAt(1, { model: 'linear', rolloff: 1, minDistance: 5, maxDistance: 5 })], [1]);
  });

  test('its file has an entry of its own, which check and Save As follow', async () => {
    const file = sceneWith('sound');
    assert.match(await problemsOf(file), /The sound has no file/);
    assertRefused(file, () => setField(file, 'Sound', 'sound.file', 'rain.mid'), /not a WAV, MP3, Ogg or FLAC/);
    setField(file, 'Sound', 'sound.file', 'my audio\\a=b;é.FLAC');
    assert.deepEqual(named(file, 'Sound').value.userData, {
      sound: 'positional=1;autoplay=1;loop=1;volume=1;rate=1;minDistance=1;maxDistance=10000;rolloff=1;model=inverse',
      soundFile: 'my audio/a=b;é.FLAC',
    });
    assert.match(await problemsOf(file), /a=b;é.FLAC, which was not found. It is silent/);
    assert.equal(await problemsOf(file, assetsOf({ 'my audio/a=b;é.FLAC': '' })), '');
    change(file, 'Sound', { kind: 'removeComponent', component: 'sound' });
    assert.equal(named(file, 'Sound').value.userData, undefined);
  });
});

suite('Clips', () => {
  const lifted = (...clips) =>
    open(scene([group('Lift', [mesh('Car')], { animations: clips.map(({ uuid }) => uuid) })], { animations: clips }));

  async function previewOf(file, name, assets = assetsOf()) {
    const graph = new SceneGraph(file.format, { assets, hasBlankImages: true, warn() {} });
    await graph.settled();
    const [changer, node, lost] = [new SceneChanger(graph), named(file, name), []];
    const poser = new ClipPoser(graph, node, clipsOf(graph, node)[0], (message) => lost.push(message));
    const show = (seconds) => poser.at(seconds).forEach((operation) => changer.apply(operation));
    return { graph, changer, show, lost };
  }

  test('settings are stored as threepp stores them, and an unknown clip is a problem', async () => {
    const file = lifted(clip('Up; fast', 'Car.position', [0, 0, 0], [0, 2, 0]));
    const stored = () => named(file, 'Lift').value.userData?.animation;
    setField(file, 'Lift', 'animation.speed', 2);
    assert.equal(stored(), 'autoplay=1;loop=1;speed=2');
    setField(file, 'Lift', 'animation.speed', 1);
    assert.equal(stored(), undefined);
    setField(file, 'Lift', 'animation.clip', 'Up; fast');
    assert.equal(stored(), 'autoplay=1;loop=1;speed=1;clip=Up fast');
    assert.equal(await problemsOf(file), '');
    setField(file, 'Lift', 'animation.clip', 'Down');
    assert.match(await problemsOf(file), /no clip "Down", so it plays its first. Choose one of "Up; fast"/);
  });

  for (const way of ['imported', 'linked']) {
    test(`a preview moves the skin and the morph of a model that is ${way}, and is taken back`, async () => {
      const glb = await glbOf(flag().gltf);
      const linked = scene([group('flag', undefined, { threeppAsset: { path: 'flag.glb' } })]);
      const file = open(way === 'linked' ? linked : (await imported({ 'flag.glb': glb })).content);
      const before = savedValue(file);
      const { graph, changer, show, lost } = await previewOf(file, 'flag', assetsOf({ 'flag.glb': glb }));
      function corner() {
        graph.scene.updateMatrixWorld(true);
        const cloth = graph.scene.getObjectByProperty('isSkinnedMesh', true);
        return cloth.localToWorld(cloth.getVertexPosition(1, new Vector3())).toArray();
      }
      assertNear(corner(), [1.5, 2, 0.25]);
      show(1);
      assertNear(corner(), [1.5, 3, 1]);
      show(0.5);
      assertNear(corner(), [2, 2.5, 0.5], 1e-3);
      changer.undo();
      assertNear(corner(), [1.5, 2, 0.25]);
      assert.deepEqual([lost, file.format.tree.root.value], [[], before]);
    });
  }

  test('a track that leads nowhere is named, and the others play', async () => {
    const bad = ['Gone.position', 'Car.constructor[name]', 'Car.__proto__[x]', 'Car.children[length]', '???'];
    const tracks = [
      ...clip('', 'Car.material.color', [0, 0, 0], [1, 0, 0], 'color').tracks,
      ...clip('', 'Car.rotation[y]', 0, 2, 'number').tracks,
      ...clip('', 'Car.visible', true, false, 'bool').tracks,
      ...bad.flatMap((name) => clip('', name, 0, 1, 'number').tracks),
    ];
    const file = lifted({ uuid: 'Mixed', name: 'Mixed', duration: 1, tracks });
    const { graph, show, lost } = await previewOf(file, 'Lift');
    const car = graph.objectOf(named(file, 'Car').handle);
    show(0.5);
    assertNear([...car.material.color.toArray(), car.matrix.elements[0]], [0.5, 0, 0, Math.cos(1)]);
    show(1);
    assert.equal(car.visible, false);
    assert.match(lost.join(), /plays without "Gone.position" and 4 more/);
  });
});
