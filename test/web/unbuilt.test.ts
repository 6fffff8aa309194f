import { KHRDracoMeshCompression, KHRTextureBasisu } from '@gltf-transform/extensions';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import * as files from '../support/scenes';
import { entity, group, mesh, python, world } from '../support/scenes';
import * as models from '../unit/model-files';
import { folderWith } from '../cli/shell';
import { printed, printedByCommand } from './episodes';
import { withPage } from './user-page';

const linking = (...paths) => files.scene(paths.map((path) => group(path, [], { threeppAsset: { path } })));
const scripted = (script) => files.scene([mesh('Crate', undefined, { userData: { script } })]);
const placing = (prefabRef) => entity(prefabRef, undefined, { modelRef: null, prefabRef });
const prefab = (id, children) => ({ schemaVersion: 2, id, name: id, children });
const failureOf = (page, url) => page.evaluate((each) => loadScene(each).then(String, ({ message }) => message), url);

suite('an unbuilt level on a static host', () => {
  test("scripts get the modules, packages and data that they name, and print the command line's bytes", () => {
    const given = {
      'scene.json': scripted('scripts/main.py'),
      'scripts/main.py': python`
        import csv, os, helpers as h
        from pathlib import Path
        from tools import (
            gears,  # A module of the package.
        )
        try:
            import optional
        except ImportError:
            optional = None

        class Main:
            def start(self, obj):
                here = Path(__file__).resolve().parent
                print(h.VALUE, gears.RATIO, optional, open("notes.txt").read())
                print(list(csv.reader(open(here / "data" / "path.csv"))), os.path.exists("saved.json"))
      `,
      'scripts/helpers.py': 'import tools.deep.bolt\nVALUE = tools.deep.bolt.SIZE',
      'scripts/tools/__init__.py': '',
      'scripts/tools/gears.py': 'from .teeth import COUNT\nRATIO = COUNT / 2',
      'scripts/tools/teeth.py': 'COUNT = 24',
      'scripts/tools/deep/bolt.py': 'SIZE = 8',
      'scripts/data/path.csv': '1,2',
      'notes.txt': 'hello',
    };
    return withPage(given, async ({ page, project }) => {
      const both = [printed(page, 'scene.json', 1), printedByCommand(project.at('scene.json'), 1)];
      const expected = "8 12.0 None hello\n[['1', '2']] False\n";
      assert.deepEqual(await Promise.all(both), [expected, expected]);
    });
  });

  test('a script that lists a folder, or asks for a file that it does not name, is told to build the level', () => {
    const source = python`
      import glob, os, pathlib

      class Main:
          def start(self, obj):
              name = f"wave{1}.json"
              for ask in (
                  lambda: glob.glob("*.json"),
                  lambda: os.listdir("."),
                  lambda: list(os.walk("waves")),
                  lambda: list(pathlib.Path("waves").glob("*")),
                  lambda: pathlib.Path(name).exists(),
                  lambda: os.path.isdir("waves"),
                  lambda: open(name),
              ):
                  try:
                      print(ask())
                  except RuntimeError as error:
                      print(error)
    `;
    const given = { 'scene.json': scripted('main.py'), 'main.py': source, 'wave1.json': '1', 'waves/a.json': '1' };
    return withPage(given, async ({ page }) => {
      const lines = (await printed(page, 'scene.json', 1)).trim().split('\n');
      assert.equal(lines.length, 7);
      for (const line of lines) assert.match(line, /build the level/);
      assert.match(lines.at(-1), /^wave1\.json was not fetched/);
    });
  });

  test('prefabs are found by their ids, and one in a file of another name is an error', () => {
    const given = {
      'assets/worlds/yard.world.json': world([placing('hut')]),
      'assets/worlds/odd.world.json': world([placing('shed')]),
      'assets/prefabs/hut.prefab.json': prefab('hut', [entity('Wall'), placing('door')]),
      'assets/prefabs/door.prefab.json': prefab('door', [entity('Leaf', [5, 0, 0])]),
      'assets/prefabs/Old shed.prefab.json': prefab('shed', [entity('Wall')]),
    };
    return withPage(given, async ({ page, base }) => {
      const width = await page.evaluate(async () => {
        const hut = (await load('assets/worlds/yard.world.json')).find('hut');
        return new THREE.Box3().setFromObject(hut).getSize(new THREE.Vector3()).x;
      });
      assert.equal(width, 6);
      const message = await failureOf(page, 'assets/worlds/odd.world.json');
      assert.match(message, new RegExp(`${base}assets/prefabs/shed.prefab.json.*build the level`));
    });
  });

  test("linked models of every format give the command line's shapes and textures, and only they fetch the importer", async () => {
    const draco = models.flag().gltf;
    draco.createExtension(KHRDracoMeshCompression).setRequired(true);
    const linked = {
      'tile.obj': models.OBJ,
      'wedge.stl': models.STL,
      'square.ply': models.ply(4),
      'plate.dae': models.COLLADA,
      'post.fbx': models.FBX,
      'part.json': files.scene([mesh('Part', [1, 2, 3])]),
      'draco.glb': await models.glbOf(draco),
    };
    const given = {
      ...linked,
      'tile.mtl': models.MTL,
      'textures/red glaze.png': models.RED_PNG,
      'paint.tga': models.TGA,
      'scene.json': linking(...Object.keys(linked)),
      'plain.json': linking('plain.glb'),
      'plain.glb': await models.glbOf(models.flag().gltf),
    };
    await withPage(given, async ({ page, server, project }) => {
      await page.evaluate(() => load('plain.json').then(() => {}));
      assert.ok(!server.requests.includes('/packed/importer.js'));
      await project.run('export', 'scene.json', '-o', 'baked.scene.json');
      const [ours, theirs] = await page.evaluate(async () => {
        const roots = [(await load()).root, await new THREE.ObjectLoader().loadAsync('baked.scene.json')];
        return roots.map(
          (root) =>
            root.updateMatrixWorld(true) ??
            root.getObjectsByProperty('isMesh', true).map(({ geometry, material, matrixWorld }) => {
              const { position } = geometry.attributes;
              const { min, max } = new THREE.Box3().setFromBufferAttribute(position).applyMatrix4(matrixWorld);
              const images = [material].flat().map(({ map }) => map?.image.height ?? 0);
              return [position.count, ...[...min, ...max].map((value) => Math.round(1e4 * value) + 0), images];
            }),
        );
      });
      assert.ok(theirs.length >= 7 && theirs.filter((each) => each.at(-1)[0]).length >= 3, JSON.stringify(theirs));
      assert.deepEqual(ours, theirs);
    });
  });

  test('a model that needs a listing or a decoder that the page lacks is an error with its URL', async () => {
    const basis = models.flag(models.KTX2.ETC1S, 'image/ktx2').gltf;
    basis.createExtension(KHRTextureBasisu).setRequired(true);
    const given = {
      'tile.json': linking('tile.obj'),
      'tile.obj': models.OBJ,
      'tile.mtl': models.MTL,
      'maps/RED GLAZE.png': models.RED_PNG,
      'basis.json': linking('basis.glb'),
      'basis.glb': await models.glbOf(basis),
    };
    await withPage(given, async ({ page, server, base }) => {
      assert.match(await failureOf(page, 'tile.json'), new RegExp(`${base}tile.obj.*red glaze.png.*build the level`));
      assert.match(await failureOf(page, 'basis.json'), new RegExp(`${base}basis.glb.*KTX2.*build the level`));
      server.answers.set('/packed/importer.js', (response) => response.writeHead(404).end());
      assert.match(await failureOf(page, 'tile.json'), /tile\.obj.*packed\/importer\.js.*build the level/);
    });
  });

  longTest('the five examples play, and leave every node where the command line does', () => {
    const folder = folderWith();
    fs.cpSync(fromRoot('media/examples'), folder.root, { recursive: true });
    const scriptSource = python`
      class Reporter:
          def start(self, obj):
              self.root = obj.parent

          def stop(self):
              self.root.traverse(lambda each: print(each.name, each.position.x, each.position.y, each.quaternion.w))
    `;
    const scenes = ['tumble', 'hover-arena', 'timber-yard', 'pick-and-place/pick-and-place'].map((stem) => {
      const [name, file] = [`${stem}.scene.json`, folder.json(`${stem}.scene.json`)];
      file.object.children.push(group('Reporter', [], { userData: { scriptSource } }));
      folderWith({ [name]: file }, folder.root);
      return name;
    });
    return withPage(folder.root, async ({ page }) => {
      for (const name of scenes) {
        const [ours, expected] = await Promise.all([printed(page, name, 90), printedByCommand(folder.at(name), 90)]);
        assert.match(expected, /^Reporter /m);
        assert.equal(ours, expected, name);
      }
      const isle = 'lantern-isle/assets/worlds/lantern_isle.world.json';
      const homestead = folder.json(isle).entities.find(({ prefabRef }) => prefabRef).id;
      const [meshes, ...rest] = await page.evaluate(
        async ([url, id]) => {
          const level = await load(url);
          await level.play();
          level.step(60);
          return [level.find(id).getObjectsByProperty('isMesh', true).length, Math.round(level.time), logged];
        },
        [isle, homestead],
      );
      assert.ok(meshes > 1);
      assert.deepEqual(rest, [1, []]);
    });
  });
});
