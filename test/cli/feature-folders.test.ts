// Builds a copy of the project that lacks the conveyor and packs, and has the feature of the manual's walk-through.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { longSuite } from '../support/long';
import { fromRoot } from '../support/places';
import { mesh, python, scene } from '../support/scenes';
import { assertNear } from './playing';
import { folderWith } from './shell';

const NOT_COPIED = /^(\.git|node_modules|dist|out|test|media)$|\.vsix$/;

const WATCHER = python`
  from threepp import editor
  class Watcher:
      def start(self, obj):
          self.obj = obj
          editor.spinner_from_object(obj).speed *= 2
      def stop(self):
          print(editor.spinner_from_object(self.obj).angle, self.obj.rotation.y, hasattr(editor, "Conveyor"))
`;

/** Each step of the walk-through names a file, and then gives its text. */
function walkThroughFiles() {
  const page = fs.readFileSync(fromRoot('docs/development.md'), 'utf8').replaceAll('\r', '');
  const steps = page.matchAll(/`(features\/spinner\/[\w.]+)`[^]*?\n {3}```\w+\n([^]*?) {3}```/g);
  return [...steps].map(([, file, text]) => [file, text.replace(/^ {3}/gm, '')]);
}

longSuite('a feature is one folder', function () {
  this.timeout(600_000);
  let project;
  const node = async (...args) => (await promisify(execFile)(process.execPath, args, { cwd: project.at('.') })).stdout;
  const scenewright = (...args) => node('dist/cli.mjs', ...args);

  suiteSetup(async () => {
    const files = walkThroughFiles();
    assert.equal(files.length, 5);
    project = folderWith(Object.fromEntries(files));
    for (const name of fs.readdirSync(fromRoot()).filter((each) => !NOT_COPIED.test(each)))
      fs.cpSync(fromRoot(name), project.at(name), { recursive: true });
    fs.symlinkSync(fromRoot('node_modules'), project.at('node_modules'), 'junction');
    for (const name of ['conveyor', 'packs']) fs.rmSync(project.at(path.join('features', name)), { recursive: true });
    await node('scripts/build.mjs');
  });

  test('without the conveyor, a scene that has one opens and saves whole', async () => {
    const yard = fs.readFileSync(fromRoot('media/examples/timber-yard.scene.json'), 'utf8');
    assert.match(yard, /"conveyor": "/);
    fs.writeFileSync(project.at('yard.scene.json'), yard);
    assert.match(await scenewright('check', 'yard.scene.json'), / 0 error/);
    await scenewright('set', 'yard.scene.json', 'Conveyor', 'name=Belt line');
    assert.equal(project.text('yard.scene.json'), yard.replace('"name": "Conveyor"', '"name": "Belt line"'));
    assert.doesNotMatch(project.text('package.json'), /Conveyor/);
  });

  test('a new folder brings a field, a diagnostic, a command, a system and a Python handle', async () => {
    const fan = scene([mesh('Fan', [0, 0, 0], { userData: { scriptSource: WATCHER } })]);
    fs.writeFileSync(project.at('scene.json'), JSON.stringify(fan));
    await scenewright('set', 'scene.json', 'Fan', 'spinner.speed=0');
    assert.match(await scenewright('check', 'scene.json'), /warning: "Fan": It never turns/);
    await scenewright('set', 'scene.json', 'Fan', 'spinner.speed=0.25');
    const [angle, rotation, hasConveyor] = (await scenewright('play', 'scene.json', '--seconds=2')).split(/\s/);
    assertNear([Number(angle), Number(rotation)], [1, 1], 1e-6);
    assert.equal(hasConveyor, 'False');

    assert.match(project.text('package.json'), /"scenewright\.reverseSpinner"/);
    assert.match(project.text('dist/webview.js'), /reverseSpinner/);
    assert.match(project.text('schemas/scene.schema.json'), /"speed=1"/);
  });

  test('that project passes tsc and pyright', async () => {
    assert.equal(await node('node_modules/typescript/bin/tsc').catch((error) => error.stdout), '');
    await node('scripts/make-python-types.mjs');
    // Not the examples' scripts, which use the features that are gone.
    const pyright = node('node_modules/pyright/index.js', 'language/threepp', 'features');
    assert.match(await pyright.catch((error) => error.stdout), /^0 errors/);
  });
});
