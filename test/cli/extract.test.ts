import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BufferAttribute, BufferGeometry, SphereGeometry } from 'three';
import { entity, floor, mesh, pretty, python, scene, world } from '../support/scenes';
import { assertNear, assertSameModel, loadObject } from '../unit/converting';
import { png, RED_PNG, uriOf } from '../unit/model-files';
import { assertExit, folderWith } from './shell';

/** As three.js writes it, with a morph target and with bytes that end off a multiple of four. */
function storedBall() {
  const ball = new BufferGeometry().copy(new SphereGeometry(1, 16, 8));
  const { position } = ball.attributes;
  ball.setAttribute(
    'color',
    new BufferAttribute(
      new Uint8Array(position.count * 3).map((_, i) => i),
      3,
      true,
    ),
  );
  ball.morphAttributes.position = [position.clone()];
  return { ...JSON.parse(JSON.stringify(ball.toJSON())), metadata: undefined, uuid: 'globe' };
}

const painted = (url, rest = {}) =>
  scene([mesh('Ball', [0, 1, 0], { geometry: 'globe' })], {
    geometries: [storedBall()],
    materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'paint' }],
    textures: [{ uuid: 'paint', name: 'Red Paint.png', image: 'image' }],
    images: [{ uuid: 'image', url }],
    ...rest,
  });

suite('extract and embed', () => {
  test('extract writes the bytes of each image and typed array, and embed brings back the same model', async () => {
    const before = painted(uriOf(RED_PNG));
    const { run, json, at } = folderWith({ 'levels/My Yard.scene.json': before, 'before.json': before });
    const file = 'levels/My Yard.scene.json';
    const extracted = await run('extract', file);
    assertExit(extracted, 0);
    assert.match(extracted.stdout, /^Moved 1 image and 1 geometry to levels.my-yard-assets\n$/);
    assert.match(extracted.stderr, /ObjectLoader does not read vertices from files/);
    const read = (url) => fs.readFileSync(at(`levels/${url}`));
    const { images, geometries } = json(file);
    assert.match(images[0].url, /^my-yard-assets\/red-paint-\w{8}\.png$/);
    assert.deepEqual(read(images[0].url), Buffer.from(RED_PNG));
    const partsOf = ({ data }) => [...Object.values(data.attributes), data.index, ...data.morphAttributes.position];
    for (const [i, { url, byteOffset, byteLength, type, array }] of partsOf(geometries[0]).entries()) {
      const expected = globalThis[type].from(partsOf(before.geometries[0])[i].array);
      assert.deepEqual(read(url).subarray(byteOffset, byteOffset + byteLength), Buffer.from(expected.buffer));
      assert.deepEqual([byteOffset % 4, array], [0, undefined]);
    }
    assertExit(await run('check', '--strict', file), 0);
    const changes = (await run('diff', 'before.json', file)).stdout.match(/^.*Geometry.*$/gm);
    assert.match(changes.join('\n'), /^Ball › Geometry: vertices embedded → "my-yard-assets\/ball-\w{8}\.bin"$/);
    assert.equal((await run('extract', file)).stdout, 'There is nothing to extract.\n');

    assert.deepEqual(await run('embed', file), { code: 0, stdout: 'Embedded 1 image and 1 geometry\n', stderr: '' });
    assert.deepEqual(json(file).images, before.images);
    assertSameModel(loadObject(json(file)), loadObject(before));
  });

  test('--images leaves the vertices, embed gives the first bytes, and an edited file is not replaced', async () => {
    const faces = [0, 1, 2, 3, 4, 5].map((i) => uriOf(png([40 * i, 0, 0, 255])));
    const before = pretty(
      painted(uriOf(RED_PNG), {
        images: [
          { uuid: 'image', url: uriOf(RED_PNG) },
          { uuid: 'cube', url: faces },
        ],
      }),
    );
    const { run, json, text, at } = folderWith({ 'scene.json': before });
    assert.deepEqual(await run('extract', 'scene.json', '--images'), {
      code: 0,
      stdout: 'Moved 2 images to scene-assets\n',
      stderr: '',
    });
    assert.equal(fs.readdirSync(at('scene-assets')).length, 7);
    const { url } = json('scene.json').images[0];
    assertExit(await run('embed', 'scene.json'), 0);
    assert.equal(text('scene.json'), before);
    fs.writeFileSync(at(url), 'repainted');
    assertExit(await run('extract', 'scene.json', '--images'), 0);
    assert.deepEqual([text(url), json('scene.json').images[0].url], ['repainted', url.replace('.png', '-2.png')]);
  });

  test("an image of threepp's keeps its way up, which threepp takes from whether it is linked", async () => {
    const metadata = { version: 4.5, type: 'Object', generator: 'threepp' };
    const { run, json } = folderWith({
      'held.json': painted(uriOf(RED_PNG), { metadata }),
      'linked.json': painted('red%20paint.png', { metadata }),
      'red paint.png': RED_PNG,
    });
    assertExit(await run('extract', 'held.json'), 0);
    assertExit(await run('embed', 'linked.json'), 0);
    assert.equal(json('held.json').images[0].flipY, false);
    assert.deepEqual(json('linked.json').images, [{ uuid: 'image', url: uriOf(RED_PNG), flipY: true }]);
  });

  test('what cannot move stays, with its reason', async () => {
    const urls = ['gone.png', 'sky.hdr', 'notes.png', 'https://example.com/a.png', 'data:image/png;base64,!'];
    const before = pretty(scene([], { images: urls.map((url, i) => ({ uuid: `image${i}`, url })) }));
    const { run, text, start, at } = folderWith({
      'scene.json': before,
      'notes.png': 'text',
      'a.world.json': world([entity('Spawn')]),
      'game/scene.json': painted('../secret.png'),
      'secret.png': RED_PNG,
    });
    const { stderr } = await run('embed', 'scene.json');
    assert.match(
      stderr,
      /gone\.png was not found.*\n.*sky\.hdr would lose.*\n.*notes\.png is not an image.*\n.*on the network/,
    );
    assert.match((await run('extract', 'scene.json')).stderr, /The image "image4" stays/);
    assert.equal(text('scene.json'), before);
    assert.match((await run('extract', 'a.world.json')).stderr, /A world holds no images or vertices/);
    const embedding = (...flags) => start(['embed', 'scene.json', ...flags], { cwd: at('game') }).ended;
    assert.match((await embedding()).stderr, /secret\.png, which is outside its project/);
    assert.match(text('game/scene.json'), /\.\.\/secret\.png/);
    assert.equal((await embedding('--allow', '..')).stdout, 'Embedded 1 image\n');
  });

  test('a scene plays and exports the same after extract', async () => {
    const content = painted(uriOf(RED_PNG));
    const scriptSource = python`
      class Report:
          def start(self, node):
              self.node = node

          def stop(self):
              print("at", self.node.position.y)
    `;
    content.object.children[0].userData = { physics: 'body=dynamic;shape=convex', scriptSource };
    content.object.children.push(floor());
    content.geometries.push(...scene([]).geometries);
    const { run, at } = folderWith({ 'scene.json': content });
    const results = async () => {
      assertExit(await run('export', 'scene.json', '-o', 'scene.glb'), 0);
      const { stdout, stderr } = await run('play', 'scene.json', '--frames=60');
      return { height: Number(/at (\S+)/.exec(stdout)?.[1]), stderr, glb: fs.readFileSync(at('scene.glb')) };
    };
    const before = await results();
    assertNear([before.height], [1], 0.03);
    assert.match((await run('extract', 'scene.json')).stdout, /^Moved 1 image and 1 geometry/);
    assert.deepEqual(await results(), before);
  });
});
