// userData that is not text, in `set` and in Python.
import assert from 'node:assert/strict';
import { entity, group, mesh, python, scene, world } from '../support/scenes';
import { play, scripted } from './playing';
import { assertExit, folderWith } from './shell';

const PICKUP = '{ "value": 1, "weight": 1.50, "id": 76561198000000001, "tags": ["a", "b"], "a.b": {"c": 1} }';
const TEXT = JSON.stringify(scene([mesh('Gem', [0, 0, 0], { userData: { pickup: '?' } })])).replace('"?"', PICKUP);

suite('set: members of userData', () => {
  const CHANGES = {
    'pickup.value=99': ['"value": 1', '"value": 99'],
    'pickup.tags.1=7': ['"b"]', '"7"]'],
    'pickup.tags.0=': ['"a", "b"', '"b"'],
    'pickup.weight=': [' "weight": 1.50,', ''],
    'pickup.a.b.c=true': ['"c": 1', '"c": true'],
    'pickup.id=76561198000000003': ['001,', '003,'],
    'pickup.absent.deep=': ['', ''],
  };
  for (const [assignment, [before, after]] of Object.entries(CHANGES)) {
    test(`userData.${assignment} changes that member and no other byte`, async () => {
      const { run, text } = folderWith({ 'scene.json': TEXT });
      assertExit(await run('set', 'scene.json', 'Gem', `userData.${assignment}`), 0);
      assert.equal(text('scene.json'), TEXT.replace(PICKUP, PICKUP.replace(before, after)));
    });
  }

  test('new members are made inside an object, and a name that leads into none keeps its dots', async () => {
    const { run, json } = folderWith({ 'scene.json': TEXT });
    assertExit(await run('set', 'scene.json', 'Gem', 'userData.pickup.glow.size=2', 'userData.door.speed=3'), 0);
    const { userData } = json('scene.json').object.children[0];
    assert.deepEqual([userData.pickup.glow, userData['door.speed']], [{ size: 2 }, 3]);
  });

  test('a member that cannot exist is refused, and so is a name that means two things', async () => {
    const { run, text } = folderWith({ 'scene.json': TEXT.replace('"pickup"', '"pickup.weight":9,"pickup"') });
    const faults = { 'tags.2': /list of 2/, 'value.x': /not an object/, weight: /not clear which/ };
    for (const [name, fault] of Object.entries(faults))
      assert.match((await run('set', 'scene.json', 'Gem', `userData.pickup.${name}=1`)).stderr, fault);
    assertExit(await run('set', 'scene.json', 'Gem', 'userData.pickup.weight='), 0);
    assert.equal(text('scene.json'), TEXT);
  });

  test('in a world, the JSON inside an entry is edited and stays text', async () => {
    const gem = entity('Gem', [0, 0, 0], { userData: { pickup: '{"value":1,"id":76561198000000001}' } });
    const { run, json } = folderWith({ 'a.json': world([gem]) });
    assertExit(await run('set', 'a.json', 'Gem', 'userData.pickup.value=99'), 0);
    assert.deepEqual(json('a.json').entities[0].userData, { pickup: '{"value":99,"id":76561198000000001}' });
  });
});

suite('Python: userData', () => {
  test('a script reads and writes numbers, bools, lists and dicts', async () => {
    const reader = python`
      class Reader:
          def start(self, obj):
              print([obj.get_user_data(key) for key in ("score", "ratio", "open", "loot", "pickup", "long", "none")])
              obj.get_user_data("loot").clear()
              obj.set_user_data("score", 0)
              obj.set_user_data("open", None)
              obj.set_user_data("pickup", {"at": (1, 2.5), "taken": False})
              print([obj.get_user_data(key) for key in ("score", "open", "loot", "pickup")])
              print([raised(lambda: obj.set_user_data("a", bad)) for bad in (V(), [None], {1: 2}, math.nan, 2**60)])
    `;
    const userData = { score: 10, ratio: 0.5, open: false, loot: [1, 'a'], pickup: { value: 9 }, long: 2 ** 60 };
    const { lines } = await play([scripted('Reader', reader, userData)], ['--frames=1']);
    assert.deepEqual(lines.slice(0, 3), [
      "[10, 0.5, False, [1, 'a'], {'value': 9}, 1.152921504606847e+18, None]",
      "[0, None, [1, 'a'], {'at': [1, 2.5], 'taken': False}]",
      "['TypeError', 'TypeError', 'TypeError', 'ValueError', 'ValueError']",
    ]);
  });

  test("a generator's values reach the file in their own types", async () => {
    const generatorSource = python`
      import threepp
      gem = threepp.Group()
      gem.set_user_data("pickup", {"value": 3, "rare": True})
      threepp.editor.add(gem)
    `;
    const { run, json } = folderWith({ 'scene.json': scene([group('Maker', [], { userData: { generatorSource } })]) });
    assertExit(await run('generate', 'scene.json'), 0);
    const [gem] = json('scene.json').object.children[0].children[0].children;
    assert.deepEqual(gem.userData.pickup, { value: 3, rare: true });
  });
});
