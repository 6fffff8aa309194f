import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { longTest } from '../support/long';
import { scratchFolder } from '../support/places';
import { group, mesh, python, scene, sun } from '../support/scenes';
import { until } from '../support/until';
import { STL } from '../unit/model-files';
import { jsonOf, opened, workbench } from './shared';

suite('Problems in the workbench', () => {
  longTest('HTML stays text, Play outlasts a hidden tab, and an edit outlasts a crashed player', async () => {
    const HTML = '<img src=x onerror=alert(1)><b>$(bug)</b>';
    const scriptSource = python`
      import os
      from threepp import editor

      class Fragile:
          def start(self, obj):
              print(obj.name)

          def update(self, dt):
              if editor.is_key_down("k"):
                  os.abort()
    `;
    const userData = { scriptSource, [HTML]: HTML, ['__proto__']: 'plain' };
    const { file, tab } = await opened({
      'scene.json': scene([sun(), mesh(HTML, [0, 0, 0], { userData })]),
      'notes.txt': '',
    });
    await tab.select(HTML);
    await tab.type('Position Y', '3');
    await tab.button('Play').click();
    await tab.log.getByText(HTML).waitFor();
    assert.equal(await tab.frame.locator('b, img[onerror]').count(), 0);

    const seconds = async () => parseFloat(await tab.frame.getByRole('timer').innerText());
    await workbench.openFile(workbench.latest('notes.txt'));
    await workbench.openFile(file);
    const onReturn = await seconds();
    await until('the clock to go on', async () => (await seconds()) > onReturn);

    await tab.canvas.focus();
    await tab.withKey('k', () => tab.log.locator('.error').waitFor());
    await until('Play to end', () => tab.button('Stop').isDisabled());
    await workbench.screenshot('crashed-player');
    await tab.button('Play').click();
    await tab.status('Playing').waitFor();
    await tab.button('Stop').click();
    await workbench.save();
    const [, saved] = jsonOf(file).object.children;
    assert.deepEqual([saved.matrix[13], Object.entries(saved.userData)], [3, Object.entries(userData)]);
  });

  test('a scene fetches no URL, and Export asks before it embeds a file from outside the workspace', async () => {
    const requests = [];
    const server = http.createServer((request, response) => response.end(String(requests.push(request.url))));
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    const url = `http://127.0.0.1:${server.address().port}`;
    const outside = path.join(scratchFolder(), 'part.stl');
    fs.writeFileSync(outside, STL);
    const linking = (name, link) => group(name, [], { threeppAsset: { path: link } });
    const content = scene([linking('Far', outside), linking('Remote', `${url}/a.glb`)], {
      textures: [{ uuid: 'sky', image: 'remote' }],
      images: [{ uuid: 'remote', url: `${url}/a.png` }],
    });
    await opened({ 'scene.json': { ...content, object: { ...content.object, background: 'sky' } } });
    const target = workbench.latest('out.glb');
    for (const answer of ['Cancel', 'Embed']) {
      await workbench.command('Scenewright: Export');
      await workbench.answerFileDialog(target);
      await workbench.dialog.getByText(outside).waitFor();
      await workbench.screenshot('embed-question');
      await workbench.dialog.getByRole('button', { name: answer }).click();
      await workbench.notification(answer === 'Embed' ? 'Exported out.glb' : 'outside the workspace').waitFor();
      assert.equal(fs.existsSync(target), answer === 'Embed');
    }
    server.close();
    assert.deepEqual(requests, []);
  });
});
