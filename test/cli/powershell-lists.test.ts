// PowerShell takes `1,2,3` for an array, and passes its items with spaces between them.
import assert from 'node:assert/strict';
import { readScreenshotOptions } from '../../cli/screenshot-options';
import { entity, python, world } from '../support/scenes';
import { play, scripted } from './playing';
import { assertExit, folderWith } from './shell';

const FORMS = { 'in one word': (text) => [text], 'in several words': (text) => text.split(' ') };

suite('lists with spaces for commas', () => {
  for (const [form, words] of Object.entries(FORMS)) {
    test(`set writes the same file for numbers ${form}`, async () => {
      const { run, text } = folderWith({ 'a.json': world([entity('Gem')]), 'b.json': world([entity('Gem')]) });
      const changes = {
        Gem: ['position=1,0.5,-2', 'tint=1,0.5,0.5'],
        yard: ['bounds.min=-5,-1,-5', 'environment.sunDirection=0,-1,0'],
      };
      for (const [node, assignments] of Object.entries(changes)) {
        assertExit(await run('set', 'a.json', node, ...assignments), 0);
        const spaced = assignments.flatMap((each) => words(each.replaceAll(',', ' ')));
        assertExit(await run('set', 'b.json', node, ...spaced), 0);
      }
      assert.equal(text('b.json'), text('a.json'));
    });

    test(`--keys holds each key ${form}`, async () => {
      const keys = python`
        class Keys:
            def start(self, obj): pass
            def update(self, dt): print([editor.is_key_down(key) for key in "WAS"])
      `;
      const { lines } = await play([scripted('Keys', keys)], ['--keys', ...words('W A'), '--frames', '1']);
      assert.equal(lines[0], '[True, True, False]');
    });
  }

  test('--shot takes its points', () => {
    const shotsOf = (shot) => readScreenshotOptions(['a.json', '-o', 'a.png', '--shot', shot]).shots;
    assert.deepEqual(shotsOf('6 5 -8@0 1 0:near'), shotsOf('6,5,-8@0,1,0:near'));
  });
});
