import assert from 'node:assert/strict';
import { body } from '../support/bodies';
import { floor, group, matrix, mesh, scene } from '../support/scenes';
import { exportedAsScene, HALLS, played } from './halls';
import { assertNear } from './playing';

const DOOR = { type: 'door', clip: 'open' };
const KNOCKED_PLATE = { model: 'pressure-plate', behavior: { type: 'toggle', clip: 'press', trigger: 'knock' } };
/** The walker's radius and skin, and half the leaf. */
const AT_THE_LEAF = 0.45;
const START = { feet: [-8, 1, 8], heading: 0 };

const LANES = {
  Plain: { model: 'door' },
  Large: { model: 'door', scale: 2, behavior: DOOR, physics: 'body=static' },
  Static: { model: 'door', physics: 'body=static' },
  Airy: { model: 'door', behavior: { ...DOOR, collider: false } },
  Swinging: { model: 'door', crate: 3.5 },
  Near: { model: 'door', behavior: { ...DOOR, trigger: 'proximity' } },
  Knocked: { model: 'door', behavior: { ...DOOR, trigger: 'knock' } },
  Lost: { model: 'door', behavior: { ...DOOR, clip: 'gone' } },
  Loose: { model: 'door', physics: 'body=dynamic' },
  Toggle: { model: 'lever' },
  Once: { model: 'lever', behavior: { type: 'oneshot', clip: 'pull' } },
  Always: { model: 'fan' },
  Switched: { model: 'fan', behavior: { type: 'loop', clip: 'spin' } },
  Still: { model: 'fan', behavior: { type: 'none' } },
  Touched: { ...KNOCKED_PLATE, crate: 0.61 },
  Hit: { ...KNOCKED_PLATE, crate: 1.5 },
  Ringing: { model: 'bell' },
  Trodden: { model: 'pressure-plate' },
};

for (const kind of Object.keys(HALLS))
  suite(`Behaviors in a ${kind}`, () => {
    let file, before, visit;

    suiteSetup(async () => {
      file = await HALLS[kind]({ ...LANES, ...(kind === 'world' && { Porch: { model: 'porch' } }) });
      before = structuredClone(file);
      visit = await played(file, START);
    });

    for (const name of ['Plain', 'Static'])
      test(`a shut ${name.toLowerCase()} door stops the walker, an open one lets it through, and the file is untouched`, () => {
        const { hold, click, degreesOf, heard, said } = visit(name, [0, 0.2, 3]);
        assertNear(hold('W', 1.5), [0, 0, AT_THE_LEAF], 0.05);
        assert.deepEqual([degreesOf('Leaf'), heard()], [0, []]);
        click('Leaf');
        hold('', 1);
        assertNear(degreesOf('Leaf'), 100, 0.1);
        assert.ok(hold('W', 1)[2] < -3);
        click('Frame');
        hold('', 1);
        assertNear(hold('S', 1.5)[2], -AT_THE_LEAF, 0.05);
        assert.deepEqual([heard(), said, file], [['door', 'door'], '', before]);
      });

    test('an enlarged door keeps its opening, and its frame and open leaf are solid', () => {
      const { hold, click } = visit('Large', [1.3, 0.2, 3]);
      click();
      assertNear(hold('W', 1.5), [1.3, 0, 0.77], 0.05);
      hold('A', 0.3);
      assertNear(hold('W', 0.5)[2], -1.23, 0.1);
      assertNear(hold('A', 0.5)[0], -0.85, 0.15);
    });

    test('a door without colliders is walked through', () => {
      assertNear(visit('Airy', [0, 0.2, 2]).hold('W', 1), [0, 0, -2], 0.1);
    });

    test('a door bears a crate, and pushes the walker aside without trapping it', () => {
      const { hold, click, placeOf } = visit('Swinging', [0, 0.2, -0.6]);
      click();
      const [x, y, z] = hold('', 1.5);
      assert.ok(Math.hypot(x, z + 0.6) > 0.2 && Math.abs(y) < 0.05, `${[x, y, z]}`);
      assert.ok(hold('W', 0.5)[2] < z - 1);
      assertNear(placeOf('Swinging crate').y, 2.94, 0.05);
    });

    test('proximity opens within 1.5 m and closes on leaving, and a click still works', () => {
      const { hold, click, degreesOf } = visit('Near', [0, 0.2, 1.8]);
      const after = (key) => (hold(key, 0.05), hold('', 1), Math.round(degreesOf('Leaf')));
      assert.deepEqual([after(''), after('W'), after('S')], [0, 100, 0]);
      click();
      assert.equal(after(''), 100);
    });

    test('a toggle goes back and forth, and turns round from where it is', () => {
      const { hold, click, degreesOf, heard } = visit('Toggle');
      const after = (seconds) => (click(), hold('', seconds), degreesOf('Handle'));
      assertNear([after(1), after(1)], [60, 0], 0.1);
      const partWay = after(0.1);
      assert.ok(partWay > 1 && partWay < 30);
      hold('', 0.1);
      assertNear(after(0.1), partWay, 0.1);
      assert.deepEqual(heard(), Array(4).fill('lever'));
    });

    test('a one-shot starts again at each trigger, and holds its last frame', () => {
      const { hold, click, degreesOf } = visit('Once');
      const after = (seconds) => (click(), hold('', seconds), degreesOf('Handle'));
      const early = after(0.1);
      assertNear([after(1), after(0.1)], [60, early], 0.1);
    });

    test('a loop with autoplay follows the clock at any frame rate, whatever is clicked', () => {
      const { hold, click, degreesOf, heard, clock } = visit('Always');
      click();
      for (const rate of [20, 144]) {
        hold('', 0.25, rate);
        const turns = clock.simTime / 0.6;
        assertNear(degreesOf('Rotor'), 360 * Math.abs(turns - Math.round(turns)), 0.1);
      }
      assert.deepEqual(heard(), []);
    });

    test("any other loop starts and stops, and a node's own entry can turn its model's off", () => {
      const { hold, click, degreesOf } = visit('Switched');
      const after = (seconds) => (hold('', seconds), degreesOf('Rotor'));
      assertNear([after(0.2), (click(), after(0.75)), (click(), after(0.1))], [0, 90, 0], 0.1);
      assert.equal(visit('Still').degreesOf('Rotor'), 0);
    });

    test('a body knocks once if it hits hard enough', () => {
      visit('Hit').hold('', 2);
      const outcomeOf = ({ heard, placeOf }) => [heard().length, placeOf('Plate').y];
      assertNear(
        [outcomeOf(visit('Touched')), outcomeOf(visit('Hit'))],
        [
          [0, 0],
          [1, -0.045],
        ],
      );
    });

    test('the walker knocks too, and so does a click', () => {
      const { hold, click, heard } = visit('Knocked', [0, 0.2, 2]);
      assert.ok(hold('W', 2)[2] < -2);
      click();
      hold('', 0.1);
      assert.deepEqual(heard(), ['door', 'door']);
    });

    test("the starter pack's bell rings when it is walked into, and its plate sinks underfoot", () => {
      const bell = visit('Ringing', [0, 0.2, 2]);
      bell.hold('W', 0.5);
      assert.deepEqual(bell.heard(), ['bell']);
      const { hold, placeOf } = visit('Trodden', [0, 0.2, 3]);
      const after = (seconds) => (hold('W', seconds), placeOf('Plate').y);
      assertNear([after(0.75), after(1)], [-0.045, 0]);
    });

    test('a missing clip and a body that cannot open are reported', () => {
      const { click, hold, said } = visit('Lost', [0, 0.2, 2]);
      click();
      assert.ok(hold('W', 1)[2] > 0);
      assert.match(said, /^"Lost": It has no clip "gone"[^\n]*$/);
      assert.match(visit('Loose').said, /Its Physics body keeps one shape/);
    });

    if (kind === 'world')
      test("of a prefab's doors, only the one that was clicked opens", () => {
        const { click, hold, degreesOf } = visit('Porch');
        click();
        hold('', 1);
        assertNear([degreesOf('Leaf', 0), degreesOf('Leaf', 1)], [0, 100], 0.1);
      });
  });

suite('Behaviors and the walker in other scenes', () => {
  test('in an exported world, a door that has the name of its leaf swings only that', async () => {
    const { file } = await exportedAsScene(await HALLS.world({ Leaf: { model: 'door' } }));
    const { click, hold, degreesOf } = (await played(file))('Leaf');
    click();
    hold('', 1);
    assertNear([degreesOf('Leaf', 0), degreesOf('Leaf', 1)], [0, 100], 0.1);
  });

  test("a door that is a named part of a world's prefab opens, unless its instance says not to, exported or not", async () => {
    const original = await HALLS.world({
      Open: { model: 'lobby' },
      Shut: { model: 'lobby', behavior: { type: 'none' }, animation: 'autoplay=0' },
    });
    for (const file of [original, (await exportedAsScene(original)).file]) {
      const visit = await played(file, START);
      const ends = ['Open', 'Shut'].map((name) => {
        const { click, hold, degreesOf } = visit(name, [0, 0.2, 3]);
        click('Leaf');
        hold('', 1);
        return [Math.round(degreesOf('Leaf')), hold('W', 1.5)[2] < 0];
      });
      assert.deepEqual(ends, [
        [100, true],
        [0, false],
      ]);
    }
  });

  test('in an exported world, models with clips bear crates as they did, and one that cannot is named', async () => {
    const scriptSource = 'class Idle:\n    pass\n';
    const lanes = {
      Plate: { model: 'pressure-plate', crate: 1 },
      Knocked: { ...KNOCKED_PLATE, crate: 0.61 },
      Gate: { model: 'door', crate: 3 },
      Porch: { model: 'porch', crate: 3 },
      Paused: { model: 'pressure-plate', behavior: { type: 'none' }, crate: 1 },
    };
    const original = await HALLS.world(lanes);
    const { file, warnings } = await exportedAsScene(original);
    const heights = [];
    for (const each of [original, file]) {
      const visit = await played(each);
      visit('Plate').hold('', 2);
      heights.push(Object.keys(lanes).map((name) => visit(name).placeOf(`${name} crate`).y));
    }
    assertNear(heights[1], heights[0], 0.005);
    assert.ok(Math.min(...heights[1]) > 0.55 && !warnings.length);
    const walk = async (each) => (await played(each, START))('Porch', [0, 0.2, 3]).hold('W', 1.5);
    assertNear(await walk(file), await walk(original), 0.005);

    const scripted = await HALLS.world({ Lift: { model: 'bell', scriptSource }, Fan: { model: 'fan', scriptSource } });
    assert.match((await exportedAsScene(scripted)).warnings.join(), /get no Physics: "Lift"\.$/);
  });

  test('closeClip is shown while closing, over the time that opening takes', async () => {
    const file = await HALLS.scene({
      Gate: { model: 'door', behavior: { type: 'toggle', clip: 'open', closeClip: 'close' } },
    });
    const track = { name: 'Leaf.position', type: 'vector', times: [0, 3], values: [-0.55, 1, 0, -0.55, 0, 0] };
    Object.assign(
      file.animations.find(({ name }) => name === 'close'),
      { duration: 3, tracks: [track] },
    );
    file.object.children.shift();
    const { hold, click, placeOf, degreesOf } = (await played(file, START))('Gate');
    const after = (seconds) => (hold('', seconds), [placeOf('Leaf').y, degreesOf('Leaf')]);
    assertNear(
      [(click(), after(1)), (click(), after(0.45)), after(0.5)],
      [
        [0, 100],
        [0.5, 0],
        [0, 0],
      ],
      0.02,
    );
    assert.equal(hold('W', 0.1), undefined, 'Nothing here calls for a walker.');
  });

  test('a door does not push the body that carries it', async () => {
    const file = await HALLS.scene({ Hatch: { model: 'door' } });
    const parts = [mesh('Load', [0, 0.5, 0]), file.object.children.pop()];
    file.object.children.push(group('Cart', parts, { userData: { physics: 'body=dynamic' } }));
    const { hold, placeOf } = (await played(file))('Cart');
    hold('', 1);
    assertNear(placeOf('Cart').length(), 0, 0.05);
  });

  test('from a Player Start, meshes stop the walker unless hidden or excused, and stop no body', async () => {
    const visit = await played(
      scene([
        floor(),
        group('Start', [], { matrix: matrix([5, 0, 0], [0, 90, 0]), userData: { kind: 'player_spawn' } }),
        mesh('Hidden', [3, 0.5, 0], { visible: false }),
        group('Bushes', [mesh('Bush', [1, 0.5, 0])], { userData: { collider: 'none' } }),
        group('Walls', [mesh('Wall', [-2, 0.5, 0])]),
        mesh('Table', [0, 1.5, 4]),
        body('Crate', [0, 3, 4]),
      ]),
    );
    const { hold, placeOf } = visit('Walls');
    assertNear(hold('W', 2), [-1.13, 0, 0], 0.05);
    assertNear(placeOf('Crate').y, 0.5, 0.05);
  });
});
