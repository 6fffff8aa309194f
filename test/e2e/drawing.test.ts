import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import * as THREE from 'three';
import { mesh, scene, sun, VIEWPOINT } from '../support/scenes';
import { eventually } from '../support/until';
import { opened, workbench } from './shared';
import { differingShare, stockPicture } from './stock-loader';

/** Lights, shadows, fog, textures, instances and glass, as today's three.js writes them. */
function writtenByThree() {
  const world = new THREE.Scene();
  world.background = new THREE.Color(0x28364a);
  world.fog = new THREE.Fog(0x28364a, 10, 30);
  world.userData.editorView = `${VIEWPOINT.eye}@${VIEWPOINT.target}`;
  const put = (object, ...position) => {
    object.position.set(...position);
    world.add(Object.assign(object, { castShadow: !object.isHemisphereLight, receiveShadow: true }));
    return object;
  };
  const pixels = new Uint8Array([230, 40, 40, 255, 40, 200, 40, 255, 40, 40, 230, 255, 240, 240, 240, 255]);
  const map = Object.assign(new THREE.DataTexture(pixels, 2, 2), { colorSpace: THREE.SRGBColorSpace });
  const clay = new THREE.MeshStandardMaterial({ color: 0xd08b52, roughness: 0.4 });
  const cube = new THREE.BoxGeometry();

  put(new THREE.DirectionalLight(0xfff2dd, 2), 4, 8, 3);
  put(new THREE.HemisphereLight(0xbfd4ff, 0x6b5a44, 0.8), 0, 1, 0);
  put(new THREE.PointLight(0x66aaff, 12), -2, 2.5, 2).castShadow = false;
  put(new THREE.Mesh(new THREE.PlaneGeometry(14, 14), new THREE.MeshLambertMaterial()), 0, 0, 0).rotateX(-Math.PI / 2);
  put(new THREE.Mesh(cube, new THREE.MeshStandardMaterial({ map })), 2, 0.75, 2).scale.setScalar(1.5);
  for (const x of [-3, -1.5, 0]) put(new THREE.Mesh(cube, clay), x, 0.5, -2).rotateY(x);
  // These share the draw call of the three above.
  for (const [z, finish] of [
    [-0.5, { color: 0x2266dd, metalness: 0.7 }],
    [1, { emissive: 0x662200, roughness: 0.15 }],
  ])
    put(new THREE.Mesh(cube, new THREE.MeshStandardMaterial(finish)), -4, 0.5, z);
  for (const [z, color] of [
    [3.5, 0xdd4488],
    [4.5, 0x44dd88],
  ])
    put(new THREE.Mesh(cube, new THREE.MeshPhongMaterial({ color, map })), -1, 0.3, z).scale.setScalar(0.6);
  put(new THREE.Mesh(cube, clay), 2, 0.5, -2).scale.set(-1, 1, 1);
  put(new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1.6), new THREE.MeshPhongMaterial({ color: 0x3399cc })), 0, 1.2, 0);
  const tinted = new THREE.MeshPhysicalMaterial({ color: 0x88ff88, clearcoat: 1, transparent: true, opacity: 0.6 });
  put(new THREE.Mesh(new THREE.TorusKnotGeometry(0.5, 0.15), tinted), -2, 1, 2);
  const beads = put(new THREE.InstancedMesh(new THREE.SphereGeometry(0.25), clay, 3), 3.5, 0.25, 0);
  for (const i of [0, 1, 2]) beads.setMatrixAt(i, new THREE.Matrix4().makeTranslation(0, 0, i * 0.6));
  world.updateMatrixWorld(true);

  const json = JSON.parse(JSON.stringify(world));
  // Outside a browser three.js cannot write a PNG, so this one is put in as it would have been.
  const png = Object.assign(new PNG({ width: 2, height: 2 }), { data: Buffer.from(pixels) });
  json.images[0].url = `data:image/png;base64,${PNG.sync.write(png).toString('base64')}`;
  json.textures[0].flipY = true;
  return json;
}

function placeholderPixels({ data }) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3);
    if (red > 60 && Math.abs(red - blue) < 25 && green < red / 4) count++;
  }
  return count;
}

suite('Drawing', () => {
  test('a scene written by three.js looks as it does in stock ObjectLoader', async () => {
    const json = writtenByThree();
    const { tab } = await opened({ 'scene.json': json });
    await tab.button('Grid and Helpers').click();
    const stock = await stockPicture(workbench.browser, json, VIEWPOINT, await tab.picture());
    await workbench.screenshot('three');
    assert.ok(new Set(new Uint32Array(stock.data.buffer)).size > 2000, 'The stock picture is nearly blank');
    await eventually(async () => {
      const share = differingShare(await tab.picture(), stock, 3);
      assert.ok(share < 0.001, `${(100 * share).toFixed(2)}% of the pixels differ`);
    });
  });

  test('a thousand equal meshes take a few draw calls, one can be picked, and an idle view draws nothing', async () => {
    const crates = Array.from({ length: 1000 }, (_, i) =>
      mesh(`Crate ${i}`, [-2 * (i % 40), 0, -2 * Math.floor(i / 40)]),
    );
    const { tab } = await opened({ 'scene.json': scene([sun(), ...crates]) });
    await tab.countDrawCalls();
    await tab.clickAt([-2, 0.5, 0]);
    await tab.shows('Name', 'Crate 1');
    await tab.frames();
    const { most } = await tab.drawCalls();
    assert.ok(most > 0 && most < 40, `${most} draw calls in a frame`);
    await eventually(async () => {
      await tab.drawCalls();
      await tab.frames(20);
      assert.equal((await tab.drawCalls()).most, 0);
    });
  });

  test('a node that cannot be drawn is a magenta box', async () => {
    const { tab } = await opened({ 'scene.json': scene([sun(), mesh('Lost', [0, 1, 0], { geometry: 'gone' })]) });
    assert.ok(placeholderPixels(await tab.picture()) > 500);
    await tab.log.getByText('"Lost" is shown as a box').waitFor();
  });
});
