import assert from 'node:assert/strict';
import { crc32, deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { longTest } from '../support/long';
import { HUGE_SPHERE, nestedScene } from '../support/oversized';
import { mesh, python } from '../support/scenes';
import { opened, textOf, workbench } from './shared';

const COUNTER = python`
  import threepp
  class Counter:
      def start(self, obj):
          nodes = []
          threepp.editor.scene().traverse(nodes.append)
          print("counted", len(nodes))
`;

/** One bit to a pixel, all black. */
function hugePng(side) {
  const small = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  const header = Buffer.from(small.subarray(12, 29));
  for (const at of [4, 8]) header.writeUInt32BE(side, at);
  header.set([1, 0], 12);
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const chunk = (body) => [word(body.length - 4), body, word(crc32(body))];
  const data = Buffer.concat([Buffer.from('IDAT'), deflateSync(Buffer.alloc(side * (side / 8 + 1)))]);
  return Buffer.concat([small.subarray(0, 8), ...chunk(header), ...chunk(data), small.subarray(-12)]);
}

suite('Limits', () => {
  longTest(
    'the deepest scene, with a sphere and an image that are too large, is edited, saved and played',
    async () => {
      const content = nestedScene(600, [
        mesh('Globe', [2, 0, 0], { geometry: 'globe', userData: { scriptSource: COUNTER } }),
        mesh('Poster', [-2, 0, 0], { material: 'poster' }),
      ]);
      content.geometries.push({ ...HUGE_SPHERE, uuid: 'globe' });
      content.materials.push({ uuid: 'poster', type: 'MeshBasicMaterial', map: 'map' });
      Object.assign(content, {
        textures: [{ uuid: 'map', image: 'image' }],
        images: [{ uuid: 'image', url: 'huge.png' }],
      });
      const { file, tab } = await opened({ 'scene.json': JSON.stringify(content), 'huge.png': hugePng(20_000) });

      for (const line of ['512,048,001 vertices', '20000 × 20000 pixels']) await tab.log.getByText(line).waitFor();
      await tab.select('Level 2');
      await tab.type('Position Y', '1.25');
      await workbench.save();
      assert.ok(textOf(file).includes('0,1.25,0,1]'));
      await workbench.command('Scenewright: Play');
      await tab.log.getByText('counted 602').waitFor();
      await workbench.command('Scenewright: Stop');
    },
  );
});
