import assert from 'node:assert/strict';
import { presentFile } from '../../core/model/formats/open';
import { nodesUnder } from '../../core/model/nodes/format';
import { group, scene } from '../support/scenes';
import { localPlayer } from './play-in-process';
import { setupOf } from './simulating';

const saying = (word) => `class Speaker:\n    def start(self, obj):\n        print(obj.name, "${word}")\n`;

suite('play: unsaved source', () => {
  test('a draft runs in place of the stored source, on a node that had none too, and an empty one runs nothing', async () => {
    const stored = (name) => group(name, [], { userData: { scriptSource: saying('old') } });
    const setup = setupOf(scene([stored('Edited'), group('Fresh'), stored('Emptied'), stored('Saved')]));
    const [edited, fresh, emptied] = nodesUnder(presentFile(setup.file, setup.handles))
      .slice(1)
      .map(({ handle }) => handle);
    const drafts = [
      [edited, saying('new')],
      [fresh, saying('new')],
      [emptied, ''],
    ];
    const { player, log } = localPlayer();
    await player.start({ ...setup, drafts });
    await player.stop();
    assert.equal(log.map(({ text }) => text).join(''), 'Edited new\nFresh new\nSaved old\n');
  });
});
