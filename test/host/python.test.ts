import { zipSync } from 'fflate';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { longTest } from '../support/long';
import { entity, mesh, pretty, python, scene, world } from '../support/scenes';
import { becomes, until } from '../support/until';
import { activeTab, command, open, problemsOf, textOf, untilDirty, write } from './editors';

const SPIN = 'class Spin:\n    speed = 2\n';
const scripted = (name, scriptSource, rest = {}) => mesh(name, [0, 0, 0], { userData: { scriptSource }, ...rest });
const storedIn = (file) => JSON.parse(textOf(file)).object.children.map(({ userData }) => userData);
const sceneTab = () =>
  vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).find(({ input }) => input instanceof vscode.TabInputCustom);

async function focusScene() {
  const { input, group } = sceneTab();
  await command('vscode.openWith', input.uri, input.viewType, group.viewColumn);
  await until('the scene', () => activeTab().input instanceof vscode.TabInputCustom);
}

/**
 * Returns the text that a command brings to the front under this name. It follows events and not the active tab,
 * because VS Code hears late that a webview had the focus, and then makes its group the active one again.
 */
async function shownBy(name, id, argument = undefined) {
  const shown = [];
  const listening = vscode.window.onDidChangeActiveTextEditor((editor) => editor && shown.push(editor.document));
  await command(id, argument);
  const isWanted = ({ uri }) => path.posix.basename(uri.path) === name;
  return until(`the tab ${name}`, () => shown.find(isWanted)).finally(() => listening.dispose());
}

const tabsBeside = () => vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === 2).tabs;

/** Of the last node. */
async function editScript(name, which = undefined) {
  await focusScene();
  await command('scenewright.selectAll');
  return shownBy(name, 'scenewright.editScript', which);
}

async function retype(document, text) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

async function saveScene() {
  await focusScene();
  // Not by the active tab, since a script that is still opening takes the focus.
  await until('the edit', () => sceneTab().isDirty);
  await vscode.workspace.save(sceneTab().input.uri);
  await until('the save', () => !sceneTab().isDirty);
}

/** By the name of the tab. */
const inlineProblems = () =>
  vscode.languages
    .getDiagnostics()
    .filter(([uri]) => uri.scheme === 'scenewright-script')
    .flatMap(([uri, all]) =>
      all.map(({ range, source }) => `${path.basename(uri.path)}:${range.start.line + 1} ${source}`),
    )
    .sort();

const ask = (provider, document, after, ...rest) => {
  const position = document.positionAt(document.getText().indexOf(after) + after.length);
  return command(`vscode.execute${provider}Provider`, document.uri, position, ...rest);
};
const labelsOf = ({ items }) =>
  items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Text).map(({ label }) => label);

suite('Script tabs', () => {
  test('a new script starts from a template, its save is one scene edit, and undo there updates the tab', async () => {
    const file = await open(write('a.world.json', world([entity('Old crate')])));
    const original = textOf(file);
    const tab = await editScript('Old crate.py');
    await until('the template', () => tab.getText().includes('class OldCrateScript:'));
    assert.deepEqual([tab.languageId, tabsBeside()[0].label, sceneTab().isDirty], ['python', 'Old crate.py', false]);
    await retype(tab, 'class Broken(:\n\tspeed = "é"\n');
    assert.ok(await tab.save());
    await saveScene();
    assert.deepEqual(JSON.parse(textOf(file)).entities[0].userData, {
      scriptSource: 'class Broken(:\n    speed = "é"\n',
    });
    assert.equal(tab.getText(), 'class Broken(:\n    speed = "é"\n');
    await command('undo');
    await becomes(() => tab.getText(), '');
    await saveScene();
    assert.equal(textOf(file), original);
  });

  longTest('a tab keeps its text and its node through deletion, a reload, closing and a new file name', async () => {
    const twins = (source) =>
      scene([scripted('Twin', SPIN, { uuid: undefined }), scripted('Twin', source, { uuid: undefined })]);
    const file = await open(write('scene.json', twins(`${SPIN}# second\n`)));
    const tab = await editScript('Twin.py');
    assert.equal(tab.getText(), `${SPIN}# second\n`);

    await focusScene();
    await command('scenewright.delete');
    await untilDirty();
    await retype(tab, `${SPIN}# kept\n`);
    assert.deepEqual([await tab.save(), tab.isDirty, tab.getText()], [false, true, `${SPIN}# kept\n`]);
    await focusScene();
    await command('undo');
    await untilDirty(false);
    assert.ok(await tab.save());
    await saveScene();
    assert.deepEqual(storedIn(file), [{ scriptSource: SPIN }, { scriptSource: `${SPIN}# kept\n` }]);

    fs.writeFileSync(file, pretty(twins(`${SPIN}# disk\n`)));
    await becomes(() => tab.getText(), `${SPIN}# disk\n`);
    await untilDirty(false);
    await vscode.window.tabGroups.close(sceneTab());
    const renamed = path.join(path.dirname(file), 'b.scene.json');
    const rename = new vscode.WorkspaceEdit();
    rename.renameFile(vscode.Uri.file(file), vscode.Uri.file(renamed));
    assert.ok(await vscode.workspace.applyEdit(rename));
    await retype(tab, `${SPIN}# closed\n`);
    assert.ok(await tab.save());
    await saveScene();
    assert.deepEqual(storedIn(renamed), [{ scriptSource: SPIN }, { scriptSource: `${SPIN}# closed\n` }]);
  });

  test('a script moves to a file and back with its field values, and a generator has a tab of its own', async () => {
    const userData = { generatorSource: 'COUNT = 3\n', scriptFields: 'speed=5', scriptSource: SPIN };
    const file = await open(write('scene.json', scene([mesh('Crate', [0, 0, 0], { userData })])));
    const tabs = [await editScript('Crate.py', 'script'), await editScript('Crate.generator.py', 'generator')];
    assert.deepEqual(
      tabs.map((tab) => tab.getText()),
      [SPIN, 'COUNT = 3\n'],
    );
    assert.deepEqual(
      tabsBeside().map(({ label }) => label),
      ['Crate.py', 'Crate.generator.py'],
    );
    await shownBy('spin.py', 'scenewright.moveScriptToFile', 'scripts/spin.py');
    await saveScene();
    assert.equal(textOf(path.join(file, '../scripts/spin.py')), SPIN);
    assert.deepEqual(storedIn(file), [
      { generatorSource: 'COUNT = 3\n', scriptFields: 'speed=5', script: 'scripts/spin.py' },
    ]);
    await shownBy('Crate.py', 'scenewright.moveScriptInline');
    await saveScene();
    assert.deepEqual(storedIn(file), [userData]);
  });
});

suite('Python language', () => {
  test('Problems lists every inline source without a tab, until the scene closes', async () => {
    const faulty = python`
      import threepp
      import tkinter

      class Faulty:
          def fixedUpdate(self, dt):
              threepp.editor.scene().get_object_by_name("Flor")
              threepp.Vector3("one")
              threepp.Mesh().material.color.set_hex(0xff0000)
              threepp.Mesh().material.shininess = threepp.Mesh().material.roughness
              threepp.Mesh().material.colour
    `;
    const generator = mesh('Rule', [0, 0, 0], {
      userData: { generatorSource: 'import math\nprint(math.tau, missing)\n' },
    });
    await open(
      write('scene.json', scene([scripted('A', faulty), scripted('B', faulty), scripted('Fine', SPIN), generator])),
    );
    const ofFaulty = (name) =>
      ['10 Pyright', '2 Pyright', '5 Scenewright', '6 Scenewright', '7 Pyright'].map((rest) => `${name}.py:${rest}`);
    await becomes(inlineProblems, [...ofFaulty('A'), ...ofFaulty('B'), 'Rule.generator.py:2 Pyright']);
    await vscode.window.tabGroups.close(sceneTab());
    await becomes(inlineProblems, []);
  });

  test('a script file gets completion, hover, signatures, definitions and diagnostics, and is not run', async () => {
    const file = write(
      'scene.json',
      scene([mesh('Floor'), mesh('Crate', [0, 0, 0], { userData: { script: 'mover.py' } })]),
    );
    const [mover, helper, trace] = ['mover.py', 'helper.py', 'ran'].map((name) => path.join(file, '..', name));
    fs.writeFileSync(helper, `open(${JSON.stringify(trace)}, "w")\ndef twice(x: int) -> int:\n    return 2 * y\n`);
    const source = python`
      import threepp
      from helper import twice

      class Mover:
          def update(self, dt):
              threepp.editor.is_key_down("W")
              threepp.editor.scene().get_object_by_name("Floor")
              twice("2")
    `;
    fs.writeFileSync(mover, source);
    await open(file);
    await becomes(() => [mover, helper].map((each) => problemsOf(each).map(({ line }) => line)), [[8], [3]]);
    const tab = await editScript('mover.py');
    assert.ok(labelsOf(await ask('CompletionItem', tab, 'threepp.editor.')).includes('start_coroutine'));
    assert.deepEqual(labelsOf(await ask('CompletionItem', tab, 'by_name("')).sort(), ['Crate', 'Floor', 'Scene']);
    assert.equal(labelsOf(await ask('CompletionItem', tab, 'down("'))[0], 'SPACE');
    assert.match((await ask('Hover', tab, 'is_key'))[0].contents[0].value, /is_key_down\(.*str\) -> bool/);
    assert.match((await ask('SignatureHelp', tab, 'twice(')).signatures[0].label, /x: int/);
    assert.equal((await ask('Definition', tab, '        twi'))[0].uri.fsPath, helper);
    assert.match((await ask('Definition', tab, 'is_key'))[0].uri.path, /library\/threepp\//);
    const [{ name, children }] = await command('vscode.executeDocumentSymbolProvider', tab.uri);
    assert.deepEqual([name, children[0].name], ['Mover', 'update']);
    const filesOf = (uris) => uris.map(({ path }) => path.replace(/.*\//, '')).sort();
    const references = await ask('Reference', tab, '        twi');
    assert.deepEqual(filesOf(references.map(({ uri }) => uri)), ['helper.py', 'mover.py', 'mover.py']);
    const renaming = await ask('DocumentRename', await vscode.workspace.openTextDocument(helper), 'def tw', 'double');
    assert.deepEqual(
      filesOf(renaming.entries().flatMap(([uri, edits]) => edits.map(() => uri))),
      filesOf(references.map(({ uri }) => uri)),
    );
    for (const foreign of ['is_key', 'from hel'])
      await assert.rejects(async () => ask('DocumentRename', tab, foreign, 'other'), /Only a name/);
    await retype(tab, source.replace('"2"', '2'));
    await becomes(() => problemsOf(mover), []);
    assert.equal(fs.existsSync(trace), false);
  });

  longTest('a wheel is seen once its folder is set, and what may well work is only a warning', async () => {
    const source = 'import gears\nclass A:\n    if id(1): n = 1\n    m = n\n    gears.ratio("2")\n';
    await open(write('scene.json', scene([scripted('A', source)])));
    const found = () =>
      vscode.languages
        .getDiagnostics()
        .flatMap(([uri, all]) => (uri.scheme === 'scenewright-script' ? all : []))
        .map(({ range, severity }) => `${range.start.line + 1} ${vscode.DiagnosticSeverity[severity]}`)
        .sort();
    await becomes(found, ['1 Warning', '4 Warning']);
    const wheel = write(
      'gears-1-py3-none-any.whl',
      zipSync({ 'gears/__init__.py': Buffer.from('def ratio(teeth: int): ...\n') }),
    );
    fs.writeFileSync(path.join(wheel, '../broken-1-py3-none-any.whl'), 'no archive');
    const setFolder = (folder) =>
      vscode.workspace.getConfiguration('scenewright.play').update('wheelFolder', folder, true);
    await setFolder(path.dirname(wheel));
    await becomes(found, ['4 Warning', '5 Error']).finally(() => setFolder(undefined));
  });

  longTest(
    "another extension's pyright is left the files on disk, and inline scripts and our own advice stay",
    async () => {
      const faulty = 'class A:\n    def Update(self, dt):\n        missing()\n';
      const nodes = [scripted('Inline', faulty), mesh('Crate', [0, 0, 0], { userData: { script: 'a.py' } })];
      const file = write('scene.json', scene(nodes));
      const script = path.join(file, '../a.py');
      const sources = () => problemsOf(script).map(({ source }) => source);
      fs.writeFileSync(script, faulty);
      await open(file);
      await becomes(sources, ['Pyright', 'Scenewright']);

      // An empty extension under that id stands in for it.
      const manifest = { publisher: 'ms-pyright', name: 'pyright', version: '0.0.1', engines: { vscode: '*' } };
      const vsix = write('other.vsix', zipSync({ 'extension/package.json': Buffer.from(pretty(manifest)) }));
      await command('workbench.extensions.installExtension', vscode.Uri.file(vsix));
      try {
        await becomes(sources, ['Scenewright']);
        await becomes(inlineProblems, ['Inline.py:2 Scenewright', 'Inline.py:3 Pyright']);
      } finally {
        await command('workbench.extensions.uninstallExtension', 'ms-pyright.pyright');
      }
    },
  );

  test('Pylance is pointed at a copy of the package, and the other settings stay', async () => {
    const settings = path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, '.vscode/settings.json');
    fs.mkdirSync(path.dirname(settings), { recursive: true });
    fs.writeFileSync(settings, '{ "python.analysis.extraPaths": ["lib"], "other": 1 }');
    await command('scenewright.setUpPylance');
    const { 'python.analysis.extraPaths': paths, other } = JSON.parse(textOf(settings));
    fs.rmSync(settings);
    assert.deepEqual([paths.length, paths[0], other], [2, 'lib', 1]);
    assert.ok(fs.existsSync(path.join(paths[1], 'threepp/__init__.py')));
  });
});
