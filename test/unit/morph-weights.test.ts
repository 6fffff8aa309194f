import assert from 'node:assert/strict';
import { Vector3 } from 'three';
import { applyIntents } from '../../core/model/intents';
import { linkedParts } from '../../core/scene/models/overrides';
import { group, morphing, scene } from '../support/scenes';
import { edited, linesBetween, merged, mergedCleanly, reverted } from './comparing';
import { exported, imported } from './converting';
import { assertNear, assetsOf, change, check, named, open, saved, savedText, savedValue, undo } from './documents';
import { get, set, stock, subjectOf } from './inspecting';
import { flag, glbOf } from './model-files';
import { build } from './pictures';

const weigh = (file, target, weight) => set(file, 'Face', 'morph', target, weight);
const weighed = (target, weight) => edited(morphing(), (file) => weigh(file, target, weight));
const cornerOf = (mesh) => mesh.getVertexPosition(0, new Vector3()).toArray();

suite('Morph weights', () => {
  test('are drawn, load in stock three.js and are undone', async () => {
    const [file, picture] = [open(morphing()), await build(morphing())];
    const before = savedText(file);
    const edit = weigh(file, 'Blink', 0.5);
    picture.follow(edit);
    for (const face of [picture.object('Face'), stock(file, 'Face')]) assertNear(cornerOf(face), [0, 1, 0]);
    assert.deepEqual([edit.label, await check(file)], ['Change Blink of Face', []]);
    undo(file, edit);
    assert.equal(savedText(file), before);
  });

  test('go by the names that three.js gives, and none is hidden by a namesake', () => {
    const namesFor = (...given) => Object.keys(subjectOf(open(morphing(...given)), 'Face', 'morph').properties);
    assert.deepEqual(namesFor({ morphTargetDictionary: { Wink: 1 } }), ['Smile', 'Wink']);
    assert.deepEqual(namesFor({}, ['', '']), ['0', '1']);
    assert.deepEqual(namesFor({}, ['__proto__', '__proto__']), ['__proto__', '__proto__#1']);
  });

  test('come back from a GLB with their names', async () => {
    const { bytes, model } = await exported(savedValue(open(weighed('Blink', -0.25))));
    assertNear(cornerOf(model.getObjectByName('Face')), [0, -0.5, 0]);
    const file = open(scene([]));
    applyIntents(file, [{ kind: 'insert', content: (await imported({ 'head.glb': bytes })).content }]);
    assert.deepEqual([get(file, 'Face', 'morph', 'Smile'), get(file, 'Face', 'morph', 'Blink')], [0, -0.25]);
  });

  test('are named in a diff, and reverted and merged one by one', () => {
    const [smiling, blinking] = [weighed('Smile', 1), weighed('Blink', 0.5)];
    assert.deepEqual(linesBetween(morphing(), blinking), ['Face › Morph Targets: Blink 0 → 0.5']);
    assert.deepEqual(savedValue(reverted(morphing(), blinking, ([one]) => one).file), morphing());
    const { file } = mergedCleanly(morphing(), smiling, blinking);
    assert.deepEqual(stock(file, 'Face').morphTargetInfluences, [1, 0.5]);
    assert.match(merged(morphing(), blinking, weighed('Blink', 1)).lines.join(), /Blink/);
  });

  test("of a linked model are the scene's own, and go by name", async () => {
    const link = (name) => group(name, [], { threeppAsset: { path: 'flag.glb' } });
    const value = scene([link('Ours'), link('Plain')]);
    const [file, picture] = [
      open(value),
      await build(value, { assets: assetsOf({ 'flag.glb': await glbOf(flag().gltf) }) }),
    ];
    const partOf = (name) => linkedParts(picture.object(name)).find(({ weights }) => weights);
    const weighPart = async (weight) => {
      picture.follow(
        change(file, 'Ours', { kind: 'override', part: partOf('Ours'), change: { morph: 'Billow', weight } }),
      );
      await picture.graph.settled();
      return saved(file);
    };
    const [calm, windy] = [await weighPart(0), await weighPart(1)];
    assert.deepEqual([partOf('Ours').weights, partOf('Plain').weights], [[['Billow', 1]], [['Billow', 0.25]]]);
    assert.deepEqual(picture.meshes('Ours')[0].morphTargetInfluences, [1]);
    const [stored] = named(file, 'Ours').value.threeppAsset.nodes;
    assert.deepEqual([stored.morphWeights, stored.weights], [{ Billow: 1 }, undefined]);
    assert.deepEqual(linesBetween(calm, windy), ['Ours › Morph Targets: Billow of Flag 0 → 1']);
  });
});
