import assert from 'node:assert/strict';
import { readProvenance } from '../../core/model/credits/provenance';
import { presentFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { exportGlb } from '../../core/node/converter';
import { CreditsUpdate, packCredits } from '../../features/packs/model/credits';
import { ballWearing } from '../../features/packs/model/material';
import { correctedCreditFile, newCreditFile } from '../../features/packs/model/pack-copies';
import { sceneCopies, worldCopies } from '../../features/packs/model/placing';
import { creditsUsedBy } from '../../features/packs/model/used-credits';
import { starterFile } from '../support/packs';
import { entity, group, mesh, scene, world } from '../support/scenes';
import { exported, imported, optionsBeside, saved } from './converting';
import { assetsOf, instanceOf, named, open, prefab, prefabChild, savedText, undo } from './documents';
import { flag, glbOf, RED_PNG, uriOf } from './model-files';

const refTo = (title, more = {}) => ({
  pack: 'kit',
  item: title.toLowerCase(),
  packTitle: 'Kit',
  title,
  license: 'MIT',
  author: 'Ann',
  ...more,
});
const CORRECTED = { author: 'Bea', license: 'CC0-1.0' };
const POSE = { position: [0, 0, 0], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] };

const glbWith = (asset) => {
  const { gltf } = flag();
  Object.assign(gltf.getRoot().getAsset(), asset);
  return glbOf(gltf);
};

async function rowsOf(format, files = {}) {
  const { items } = await creditsUsedBy(format, assetsOf(files));
  return items.map(({ title, author, license }) => `${title} | ${author} | ${license}`).sort();
}

suite('Credits: of packs', () => {
  test('they come from placed models, materials, copied sounds and the models inside prefabs', async () => {
    const placed = (name) => mesh(name, [0, 0, 0], { userData: { packRef: refTo('Wall'), soundFile: 'wind.wav' } });
    const content = scene([placed('A'), placed('B')]);
    content.materials[0].userData = { packRef: refTo('Brass') };
    assert.deepEqual(
      await rowsOf(open(content).format, { 'wind.wav.credit.json': refTo('Wind') }),
      ['Brass', 'Wall', 'Wind'].map((title) => `${title} | Ann | MIT`),
    );
    const files = {
      'assets/prefabs/hut.prefab.json': prefab('hut', [prefabChild('a', [0, 0, 0], { modelRef: 'art/d.glb' })]),
      'art/d.glb.credit.json': refTo('Door'),
    };
    const { format } = open(world([entity('Hut', [0, 0, 0], instanceOf('hut'))]));
    assert.deepEqual(await rowsOf(format, files), ['Door | Ann | MIT']);
    assert.deepEqual((await creditsUsedBy(format, assetsOf(files))).unread, ['art/d.glb']);
    await assert.rejects(
      rowsOf(format, { ...files, 'art/d.glb.credit.json': '{' }),
      /d.glb.credit.json cannot be read/,
    );
  });

  test("placing a corrected item corrects its earlier copies in one step, and not another pack's of the same id", async () => {
    const file = open(scene([]));
    const place = async (model, packRef) => {
      const { content } = await imported({ 'a.glb': starterFile(`assets/${model}/${model}.glb`) });
      const [copy] = sceneCopies(file.format, content, 'Wall', { packRef }, [POSE]);
      return applyIntents(file, [
        { kind: 'insert', verb: 'Place', content: copy },
        { kind: 'correctCredits', packRef },
      ]).edit;
    };
    await place('wall', refTo('Wall'));
    await place('pillar', refTo('Wall', { author: 'Cy' }));
    const before = savedText(file);
    const edit = await place('wall', refTo('Wall', CORRECTED));
    assert.deepEqual(await rowsOf(file.format), ['Wall | Bea | CC0-1.0', 'Wall | Cy | MIT']);
    assert.match(edit.label, /^Place /);
    undo(file, edit);
    assert.equal(savedText(file), before);
  });

  test('so it does for a material, and in a world', async () => {
    const [room, level] = [open(scene([mesh('A'), mesh('B')])), open(world([]))];
    for (const [name, packRef] of [
      ['A', refTo('Brass')],
      ['B', refTo('Brass', CORRECTED)],
    ]) {
      const ball = ballWearing(starterFile('assets/brass/brass.material.json'));
      ball.materials[0].userData = { packRef };
      const correction = { kind: 'correctCredits', packRef };
      applyIntents(room, [{ kind: 'wear', nodes: [named(room, name).handle], content: ball }, correction]);
      applyIntents(level, [{ kind: 'insert', content: worldCopies('a.glb', name, { packRef }, [POSE]) }, correction]);
    }
    for (const { format } of [room, level]) assert.deepEqual(await rowsOf(format), ['Brass | Bea | CC0-1.0']);
  });

  test("so it does for a texture, and for what a model's own file states", async () => {
    const file = open(scene([mesh('A'), mesh('B')]));
    for (const [name, more] of [
      ['A', {}],
      ['B', CORRECTED],
    ]) {
      const [tiles, wall] = [refTo('Tiles', more), refTo('Flag', more)];
      const on = { nodes: [named(file, name).handle], propertyGroup: 'material' };
      const image = { url: uriOf(RED_PNG), name: 'Tiles', userData: { packRef: tiles } };
      applyIntents(file, [
        { kind: 'makeUnique', ...on },
        { kind: 'image', ...on, property: 'map', file: image },
        { kind: 'correctCredits', packRef: tiles },
      ]);
      const { content } = await imported({ 'a.glb': await glbWith({ copyright: wall.author }) });
      const [copy] = sceneCopies(file.format, content, 'Flag', { packRef: wall }, [POSE]);
      applyIntents(file, [
        { kind: 'insert', content: copy },
        { kind: 'correctCredits', packRef: wall },
      ]);
    }
    assert.deepEqual(await rowsOf(file.format), ['Flag | Bea | CC0-1.0', 'Tiles | Bea | CC0-1.0', 'a | Bea | ']);
  });

  test("a copied file's credit follows the pack's corrections, and loses nothing that a user wrote in it", async () => {
    const edited = { ...newCreditFile(refTo('Wall')), author: 'Ann and Al', note: 'Bought in May' };
    assert.equal(correctedCreditFile(edited, refTo('Wall')), undefined);
    const relicensed = correctedCreditFile(edited, refTo('Wall', { license: 'CC0-1.0' }));
    assert.deepEqual(
      [relicensed.author, relicensed.license, relicensed.note],
      ['Ann and Al', 'CC0-1.0', 'Bought in May'],
    );
    // As version 0.1.0 wrote it.
    const corrected = correctedCreditFile(refTo('Wall'), refTo('Wall', CORRECTED));
    assert.deepEqual(corrected.earlier, [{ license: 'MIT', author: 'Ann' }]);
    const other = open(
      world([entity('Wall', [0, 0, 0], { modelRef: 'a.glb', userData: { packRef: JSON.stringify(refTo('Wall')) } })]),
    );
    assert.deepEqual(await rowsOf(other.format, { 'a.glb.credit.json': corrected }), ['Wall | Bea | CC0-1.0']);
  });
});

suite('Credits: in CREDITS.md', () => {
  const update = (text, name, ...refs) => new CreditsUpdate(text, name, refs.map(readProvenance));

  test("writing them again changes only that document's section, and a pack's text stays text", () => {
    const used = refTo('![x](y) | <b>', { license: 'CC-BY-4.0', source: 'https://example.com/a b|c' });
    const own = '# Thanks\r\n\r\nTo my cat.';
    const both = `${update(update(own, 'a.json', refTo('Door')).text(), 'b.json', refTo('Fan')).text()}The end.\r\n`;
    const again = update(both, 'a.json', used).text();
    assert.ok(again.startsWith(own) && again.endsWith(both.slice(both.indexOf('<!-- scenewright credits for b.json'))));
    assert.ok(
      again.includes(
        '| !\\[x\\](y) \\| \\<b\\> | Ann | Creative Commons Attribution 4.0, CC-BY-4.0 | <https://example.com/a%20b%7Cc> |',
      ),
    );
    assert.doesNotMatch(again, /Door|[^\r]\n/);
    assert.equal(update(again, 'a.json', used).text(), again);
  });

  test("a user's lines inside a section are kept below it, and a formatter's padding is not taken for them", () => {
    const first = update('', 'a.json', refTo('Door'), refTo('Fan')).text();
    const edited = first
      .replace('### Kit', 'With thanks.\n\n### Kit')
      .replace('| Door | Ann', '| Door   | Ann')
      .replace('|---|', '| ------ |')
      .replace('| Fan | Ann', '| Fan | Ann Lee');
    const change = update(edited, 'a.json', refTo('Door', CORRECTED));
    const fresh = update('', 'a.json', refTo('Door', CORRECTED)).text();
    assert.deepEqual(change.doubtful, []);
    assert.equal(change.text(), `${fresh}\nWith thanks.\n\n| Fan | Ann Lee | MIT License |  |\n`);
  });

  test('in a section by version 0.1.0, outdated rows go only if the user says so', () => {
    const row = '| Door | Ann | MIT License |  |';
    const old = `# Credits

<!-- scenewright credits for a.json -->
## a.json

### Old Kit

| Item | Author | License | Source |
|---|---|---|---|
${row}
| Fan | Ann | MIT License |  |

Music by me.

<!-- scenewright credits end -->
`;
    const refs = [refTo('Door', CORRECTED), refTo('Fan')];
    const [change, fresh] = [update(old, 'a.json', ...refs), update('', 'a.json', ...refs).text()];
    assert.deepEqual(change.doubtful, [row]);
    assert.equal(change.text(false), `${fresh}\nMusic by me.\n`);
    assert.equal(change.text(true), `${fresh}\n${row}\n\nMusic by me.\n`);
  });

  test("a pack keeps its author's own text through every build", () => {
    const [own, [before, after]] = [
      '# Thanks\n\nTo my cat.',
      [{}, CORRECTED].map((more) => [readProvenance(refTo('Door', more))]),
    ];
    assert.ok(packCredits(own, before).startsWith(`${own}\n\n## Kit\n`));
    assert.equal(packCredits(packCredits(own, before), after), packCredits(own, after));
  });
});

suite("Credits: in a glTF's own data", () => {
  const ASSET = {
    copyright: '© 2024 Ann',
    extras: { title: 'Banner', author: 'Ann Lee', license: 'CC-BY-4.0', source: 'https://example.com/banner' },
  };
  const ROW = 'Banner | Ann Lee, © 2024 Ann | CC-BY-4.0';
  const linked = (name, path) => group(name, [], { threeppAsset: { path, nodes: [] } });
  const statedIn = ({ json: { asset } }) => ({ copyright: asset.copyright, extras: asset.extras });

  test('they survive import and export, of the model or of a part, however often', async () => {
    let bytes = await glbWith(ASSET);
    for (const round of [1, 2]) {
      const { content } = await imported({ [`round ${round}.glb`]: bytes });
      assert.deepEqual(await rowsOf(presentFile(content)), [ROW]);
      const part = content.object.children.find(({ name }) => name).name;
      assert.deepEqual(statedIn(await exported(content, { only: [part] })), ASSET);
      const whole = await exported(content);
      assert.deepEqual(statedIn(whole), ASSET);
      bytes = whole.bytes;
    }
  });

  test("a linked model's, an entity's and a prefab's are listed and exported, and so are an export's when it is linked", async () => {
    const files = {
      'level.json': '',
      'a.glb': await glbWith(ASSET),
      'b.glb': await glbWith({ copyright: 'Bea' }),
      'assets/prefabs/hut.prefab.json': JSON.stringify(
        prefab('hut', [prefabChild('b', [0, 0, 0], { modelRef: 'b.glb' })]),
      ),
    };
    const [beside, rows] = [saved(files), [ROW, 'b | Bea | ']];
    const level = world([entity('A', [0, 0, 0], { modelRef: 'a.glb' }), entity('B', [0, 0, 0], instanceOf('hut'))]);
    for (const content of [scene([linked('A', 'a.glb'), linked('B', 'b.glb')]), level]) {
      assert.deepEqual(await rowsOf(presentFile(content), files), rows);
      assert.deepEqual(statedIn(await exported(content, { beside, only: ['A'] })), ASSET);
      const { bytes, json } = await exported(content, { beside });
      assert.equal(json.asset.copyright, 'Banner: Ann Lee, © 2024 Ann, CC-BY-4.0, https://example.com/banner; b: Bea');
      const outer = scene([linked('All', 'all.glb')]);
      assert.deepEqual(await rowsOf(presentFile(outer), { 'all.glb': bytes }), rows);
      const again = await exported(outer, { beside: saved({ 'outer.json': '', 'all.glb': bytes }) });
      assert.equal(again.json.asset.copyright, json.asset.copyright);
    }
    const source = { file: level, handles: presentFile(level).tree.handles(), asScene: true };
    const { bytes } = await exportGlb(source, await optionsBeside(beside));
    assert.deepEqual(await rowsOf(open(bytes).format), rows);
  });

  test('XMP packets and VRM metadata are read too, and other extras are no credit', async () => {
    const rowsFor = (gltf) =>
      rowsOf(presentFile(scene([linked('A', 'a.gltf')])), {
        'a.gltf': { ...gltf, asset: { version: '2.0', ...gltf.asset } },
      });
    const rights = { '@type': 'rdf:Alt', 'rdf:_1': { '@language': 'en-US', '@value': 'CC BY 4.0' } };
    const packets = [{}, { 'dc:creator': { '@list': ['Ann', 'Bea'] }, 'xmpRights:UsageTerms': rights }];
    const xmp = {
      asset: { extensions: { KHR_xmp_json_ld: { packet: 1 } } },
      extensions: { KHR_xmp_json_ld: { packets } },
    };
    assert.deepEqual(await rowsFor(xmp), ['a | Ann, Bea | CC BY 4.0']);
    const meta = { title: 'Avatar', author: 'Cy', licenseName: 'CC0' };
    assert.deepEqual(await rowsFor({ extensions: { VRM: { meta } } }), ['Avatar | Cy | CC0']);
    assert.deepEqual(await rowsFor({ extras: { licence: 'MIT' } }), ['a |  | MIT']);
    assert.deepEqual(await rowsFor({ asset: { extras: { exportedAt: 'noon' } } }), []);
  });
});
