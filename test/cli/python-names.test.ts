// The bundled language server and the player read one package. This checks that they see the same names in it.
import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Pyright } from '../../features/script/host/pyright';
import { fromRoot, scratchFolder } from '../support/places';
import { python } from '../support/scenes';
import { play, scripted } from './playing';
import { assertExit } from './shell';

const LISTER = python`
  import enum
  class Lister:
      def start(self, obj):
          public = lambda owner: [name for name in dir(owner) if not name.startswith("_")]
          names = {}
          for module in (threepp, editor):
              names[module.__name__] = public(module)
              for name in public(module):
                  kind = getattr(module, name)
                  # An instance may have attributes that its class lacks.
                  if isinstance(kind, type) and not issubclass(kind, enum.Enum):
                      names[f"{module.__name__}.{name}"] = public(kind if raised(kind) else kind())
          report("names", names)
`;

suite('the threepp package', () => {
  test('every name that completes exists at Play, and every name at Play completes', async () => {
    const result = await play([scripted('Lister', LISTER)], ['--frames=1']);
    assertExit(result, 0);
    const atPlay = result.reports.names;
    const owners = Object.keys(atPlay);
    assert.ok(owners.length > 50 && atPlay['threepp.editor'].includes('draw_line'));

    const lines = owners.map((owner, i) => (/\.[A-Z]/.test(owner) ? `def f${i}(it: ${owner}): it.` : `${owner}.`));
    const uri = pathToFileURL(path.join(scratchFolder(), 'names.py')).href;
    const server = new Pyright(fromRoot('dist/python'), { diagnosed() {}, gaveUp() {} });
    const differences = [];
    try {
      server.setText(uri, ['import threepp', ...lines, ''].join('\n'));
      for (const [i, owner] of owners.entries()) {
        const position = { line: i + 1, character: lines[i].length };
        const { items } = await server.request('textDocument/completion', { textDocument: { uri }, position });
        const completed = items.map(({ label }) => label).filter((name) => !name.startsWith('_'));
        const onlyIn = (names, others) => names.filter((name) => !others.includes(name));
        differences.push(
          ...onlyIn(completed, atPlay[owner]).map((name) => `${owner}.${name} is not there at Play`),
          ...onlyIn(atPlay[owner], completed).map((name) => `${owner}.${name} does not complete`),
        );
      }
    } finally {
      server.dispose();
    }
    assert.deepEqual(differences, [], differences.join('\n'));
  });

  test("its objects refuse a misspelled attribute, and a script's own subclass takes any", async () => {
    const source = python`
      import abc
      from threepp._handles import Handle
      class Probe:
          def start(self, obj):
              kinds = [getattr(module, name) for module in (threepp, editor) for name in dir(module)]
              bases = (threepp.Object3D, threepp.Material, threepp.BufferGeometry, threepp.KeyframeTrack, Handle)
              ours = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, bases)]
              class Enemy(threepp.Mesh, abc.ABC):
                  pass
              enemy = Enemy()
              enemy.health = 3
              report("slots", len(ours) > 50, [kind.__name__ for kind in ours if kind.__dictoffset__], enemy.health)
    `;
    const result = await play([scripted('Probe', source)], ['--frames=1']);
    assertExit(result, 0);
    assert.deepEqual(result.reports.slots, [true, [], 3]);
  });
});
