import assert from 'node:assert/strict';
import { body } from '../support/bodies';
import { python, scene } from '../support/scenes';
import { localPlayer } from './play-in-process';
import { scripted } from './playing';
import { setupOf } from './simulating';

const MEMBER = python`
  class Member:
      def start(self, obj):
          self.name = obj.name
`;
const census = (preamble = '') => python`
  ${preamble}
  class Token:
      pass

  class Census:
      def stop(self):
          nodes = [node for node in editor.scene().children if node.name != "Census"]
          print([node.name for node in set(nodes)])
          print([script.name for script in set(map(editor.script_from_object, nodes))])
          print([body.object.name for body in set(map(editor.rigid_body_from_object, nodes))])
          print(hash(tuple(id(each) for each in [Token(), *(bytes(size) for size in range(2, 2000, 8))])))
`;

async function linesOf(source, settings = {}) {
  const members = Array.from({ length: 12 }, (_, i) =>
    body(`Member ${i}`, [2 * i, 0, 0], 'body=static', { userData: { scriptSource: MEMBER } }),
  );
  const { player, log } = localPlayer();
  await player.start({ ...setupOf(scene([scripted('Census', source), ...members])), seed: 1, ...settings });
  await player.stop();
  const lines = log.flatMap(({ text }) => text.trim().split('\n')).filter(Boolean);
  assert.equal(lines.length, 4, lines.join('\n'));
  return lines;
}

suite('the order of sets in scripts', () => {
  test('objects, scripts and bodies have one order, wherever they are in memory', async () => {
    const plain = await linesOf(census());
    const shifted = await linesOf(census('KEPT = [(bytes(size), object(), {}) for size in range(999)][::3]'));
    assert.notEqual(shifted[3], plain[3]);
    assert.deepEqual(shifted.slice(0, 3), plain.slice(0, 3));
  });

  test('id() does not depend on settings that are no input of the episode', async () => {
    assert.deepEqual(await linesOf(census(), { scriptTimeout: 12345.5, keepsFiles: true }), await linesOf(census()));
  });
});
