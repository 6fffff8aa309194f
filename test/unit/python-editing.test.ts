import { parse } from 'jsonc-parser';
import assert from 'node:assert/strict';
import { invert } from '../../core/document/edit';
import { scriptFields } from '../../core/model/components/script-fields';
import { openFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { keyCodeOf } from '../../core/runtime/context/keys';
import { argumentAt, KEY_NAMES, namesGivenIn, warningsFor } from '../../features/script/model/lint';
import { withExtraPath } from '../../features/script/model/extra-paths';
import { NodeAddresses } from '../../features/script/model/node-address';
import { importedModules } from '../../features/script/model/python-text';
import { scriptTemplate } from '../../features/script/model/sources';
import { tracebackParts } from '../../features/script/model/traceback';
import { group, mesh, pretty, python, scene } from '../support/scenes';

const opened = (nodes) => openFile(Buffer.from(pretty(scene(nodes))));
const crate = (userData, name = 'Crate') => mesh(name, [0, 0, 0], { userData });

function after(userData, intent) {
  const file = opened([crate(userData)]);
  const before = Buffer.from(file.document.bytes());
  const { edit, notes } = applyIntents(file, [{ ...intent, node: nodesUnder(file.format)[1].handle }]);
  const stored = JSON.parse(Buffer.from(file.document.bytes()).toString()).object.children[0].userData;
  file.document.apply(invert(edit));
  assert.deepEqual(Buffer.from(file.document.bytes()), before);
  return { stored, notes, label: edit.label };
}
const saved = (userData, source, key = 'scriptSource') => after(userData, { kind: 'source', key, source });

const warned = (source, context = {}) =>
  warningsFor(source, { role: 'generator', nodeNames: new Set(['Floor', "Bob's é"]), ...context }).map(
    ({ start, end, fix }) => (fix ? `${source.slice(start, end)} > ${fix}` : source.slice(start, end)),
  );

suite('Storing Python', () => {
  test('a save turns tabs into four spaces and drops carriage returns', () => {
    const { stored, label } = saved(undefined, 'if x:\r\n\ty\r\n');
    assert.deepEqual([stored, label], [{ scriptSource: 'if x:\n    y\n' }, 'Edit Script of Crate']);
  });

  test('saving an empty source removes it, with the field values that nothing else uses', () => {
    assert.deepEqual(saved({ scriptSource: 'x', scriptFields: 'a=1', hp: 1 }, ' \n').stored, { hp: 1 });
    const withFile = { script: 'a.py', scriptFields: 'a=1' };
    assert.deepEqual(saved({ ...withFile, scriptSource: 'x' }, '').stored, withFile);
    assert.deepEqual(saved({ script: 'door.lua', scriptSource: 'x' }, '').stored, { script: 'door.lua' });
    assert.deepEqual(
      saved({ ...withFile, generatorSource: 'x', generatorFields: 'n=1' }, '', 'generatorSource').stored,
      withFile,
    );
  });

  test('an inline script that takes over from a file says so', () => {
    assert.match(saved({ script: 'a.py' }, 'x').notes[0], /no longer a\.py/);
  });

  test("another program's entries are not overwritten", () => {
    assert.throws(() => saved({ scriptSource: { lua: 1 } }, 'x'), /already holds something else/);
    const toFile = { kind: 'scriptToFile', file: 'a.py' };
    assert.throws(() => after({ script: 'door.lua', scriptSource: 'x' }, toFile), /already holds something else/);
    assert.deepEqual(after({ script: 'old.py', scriptSource: 'x' }, toFile).stored, { script: 'a.py' });
  });

  test('the template has a valid class and a field, whatever the node is called', () => {
    const classOf = (name) => /^class (.*):/m.exec(scriptTemplate(name))[1];
    assert.deepEqual(['', '3 été-box', '"):\n'].map(classOf), ['Script', 'ÉtéBoxScript', 'Script']);
    const annotation = (type) => /obj: threepp\.(\w+)/.exec(scriptTemplate('A', type))[1];
    assert.deepEqual(['SpotLight', 'LOD', undefined].map(annotation), ['SpotLight', 'Object3D', 'Object3D']);
    assert.deepEqual(Object.keys(scriptFields(scriptTemplate('Crate'))), ['speed']);
    assert.deepEqual(warned(scriptTemplate('Crate'), { role: 'script' }), []);
  });

  test('a node is found again by its id, or by its name and order, and never by a guess', () => {
    const find = (from, index, to) => {
      const [before, now] = [opened(from).format, opened(to).format];
      const address = new NodeAddresses(before).of(nodesUnder(before)[index]);
      return nodesUnder(now).indexOf(new NodeAddresses(now).find(address));
    };
    const twin = (name) => mesh(name, [0, 0, 0], { uuid: 'same' });
    assert.equal(find([mesh('A')], 1, [group('G', [{ ...mesh('A'), name: 'B' }])]), 2);
    assert.equal(find([twin('A'), twin('B')], 2, [twin('B'), twin('A')]), 1);
    assert.equal(find([twin('A'), twin('A')], 2, [mesh('C'), twin('A'), twin('A')]), 3);
    assert.equal(find([twin('A'), twin('A')], 1, [twin('A')]), -1);
    assert.equal(find([twin('A'), twin('B')], 1, [twin('B')]), -1);
  });
});

suite('Advice on Python', () => {
  test('a name that the scene lacks is flagged, but not in comments, strings or computed names', () => {
    const source = python`
      s.get_object_by_name("floor"); s.get_object_by_name(name='Gone')
      s.get_object_by_name("Floor"); s.get_object_by_name('Bobs é'); s.get_object_by_name('Bob\'s é')
      # s.get_object_by_name("Comment")
      """s.get_object_by_name("Docstring")"""
      s.get_object_by_name(f"Wheel {i}"); s.get_object_by_name("Wheel " + n); s.get_object_by_name("\u00e9")
      ball.name = "Ball"; s.get_object_by_name("Ball")
    `;
    assert.deepEqual(warned(source), ['floor > Floor', 'Gone', "Bobs é > Bob\\'s é"]);
    assert.deepEqual(warned(source.replaceAll('\n', '\r\n')), warned(source));
    assert.deepEqual(warned(source, { nodeNames: undefined }), []);
    assert.deepEqual(namesGivenIn(source), ['Ball']);
  });

  test('every key name that completes works at Play, and any other is flagged', () => {
    assert.deepEqual(
      KEY_NAMES.filter((name) => !keyCodeOf(name)),
      [],
    );
    assert.deepEqual(warned('is_key_down("w") or is_key_down("esc") or is_key_down("ArrowUp")'), ['ArrowUp']);
  });

  test('a misspelt callback is flagged with its right name, and a helper method is not', () => {
    const names = [
      'fixedUpdate',
      'Start',
      'udpate',
      'on_update',
      'onTriggerEnter',
      'on_colision_exit',
      'step',
      'stars',
      '_update',
      'updated',
    ];
    const source = `class A:\n${names.map((name) => `    def ${name}(self): self.updated()\n`).join('')}`;
    assert.deepEqual(warned(source, { role: 'script' }), [
      'fixedUpdate > fixed_update',
      'Start > start',
      'udpate > update',
      'on_update > update',
      'onTriggerEnter > on_trigger_enter',
      'on_colision_exit > on_collision_exit',
    ]);
    assert.deepEqual(warned(source), []);
  });

  test('a script with no class to choose is flagged, and a generator is not', () => {
    const two = 'class A:\n    def update(self, dt): pass\nclass B(A): pass\n';
    assert.deepEqual(warned(two, { role: 'script' }), ['class A:']);
    assert.deepEqual(warned(two, { role: 'script', fileStem: 'b' }), []);
    assert.deepEqual([warned('\nprint(1)', { role: 'script' }), warned('print(1)')], [['print(1)'], []]);
  });

  test('names complete inside the right string, closed or not', () => {
    const at = (marked) => {
      const source = marked.replace('|', '');
      const found = argumentAt(source, marked.indexOf('|'));
      return found && `${found.takes} ${source.slice(found.start, found.end)}`;
    };
    assert.equal(at('x\nprint("it\'s", s.get_object_by_name("Old c|rate"))'), 'node Old crate');
    assert.equal(at("s.get_object_by_name(\n  name='Fl|"), 'node Fl');
    assert.equal(at('is_key_down("|")'), 'key ');
    for (const elsewhere of ['print("|")', 'is_key_down("W"|)', '# is_key_down("|")'])
      assert.equal(at(elsewhere), undefined);
  });

  test('sibling imports are found without running anything', () => {
    assert.deepEqual(importedModules('import a.b as c, d\r\nif x:\n  from é.f import g\n# import h\nfrom . import i'), [
      'a',
      'd',
      'é',
    ]);
  });

  test('each place in a traceback leads to its own source', () => {
    const { format } = opened([crate({ scriptSource: 'x' }), crate({}), crate({ scriptSource: 'y' })]);
    const [, first, , third] = nodesUnder(format).map(({ handle }) => handle);
    const frames = ['<inline:Crate#2>', '<inline:Crate>', 'scripts/a.py', '/lib/python314.zip/random.py', '<string>'];
    const text = `It stopped at line 4: no\n${frames.map((name, i) => `  File "${name}", line ${i + 4}, in f\n`).join('')}`;
    const parts = tracebackParts(format, { level: 'error', text, node: third, source: { line: 4 } });
    assert.equal(parts.map((part) => part.text).join(''), text);
    const inline = (node, line) => ({ node, key: 'scriptSource', line });
    assert.deepEqual(
      parts.flatMap(({ target }) => target ?? []),
      [inline(third, 4), inline(third, 4), inline(first, 5), { path: 'scripts/a.py', line: 6 }],
    );
  });

  test("Pylance's path joins the user's own, and a broken settings file is left alone", () => {
    const key = 'python.analysis.extraPaths';
    assert.deepEqual(parse(withExtraPath('', 'C:\\ours', ['wider'])), { [key]: ['wider', 'C:\\ours'] });
    const once = withExtraPath(`{\r\n\t// mine\r\n\t"${key}": [\r\n\t\t"lib"\r\n\t],\r\n}`, 'ours', []);
    assert.equal(once, `{\r\n\t// mine\r\n\t"${key}": [\r\n\t\t"lib",\r\n\t\t"ours"\r\n\t],\r\n}`);
    assert.equal(withExtraPath(once, 'ours', []), once);
    for (const broken of ['{ "a": ', '[]', `{ "${key}": "lib" }`])
      assert.throws(() => withExtraPath(broken, 'ours', []), /left as it is/);
  });
});
