import assert from 'node:assert/strict';
import { Vector3 } from 'three';
import { contextOf } from '../../core/model/components/context';
import { applyIntents } from '../../core/model/intents';
import { SceneGraph } from '../../core/scene/scene-graph';
import { measured, vehicle, wheelsOf } from '../../features/vehicle/model/component';
import { guessWheels, intentsForWheels } from '../../features/vehicle/model/guess';
import { car, garage, HUBS, shell, tire } from '../support/cars';
import { group, matrix, mesh } from '../support/scenes';
import { assertNear, assetsOf, change, check, named, open, restructure, savedText, undo } from './documents';

const graphOf = ({ format }) => new SceneGraph(format, { assets: assetsOf(), warn: assert.fail });
const carrierIn = (file, name = 'Car') => contextOf(file.format, named(file, name));
const picks = (file, name = 'Car') =>
  Object.keys(HUBS).map((corner) => carrierIn(file, name).entries(`vehicleWheel${corner}`));

suite('a vehicle', () => {
  test("is added with threepp's keys and defaults", () => {
    const file = open(garage([{ ...car('Car'), userData: undefined }]));
    assert.ok(vehicle.suits(file.format, named(file, 'Car')) && !vehicle.suits(file.format, named(file, 'Car FR')));
    change(file, 'Car', { kind: 'addComponent', component: 'vehicle' });
    const stored = carrierIn(file).entries('vehicle');
    assert.match(
      stored,
      /^drive=direct;driven=awd;auto=1;chassiswidth=1.8;.*;suspensiony=-0.4;mass=1500;.*;steer=0.6;throttle=1500$/,
    );
  });

  test('is measured in its own frame, with a wheel turned on its axle, and Auto off starts from those numbers', () => {
    const model = car('Car', 'auto=1', matrix([5, 1, 0], [10, 70, 0], [2, 2, 2]));
    model.children[1].matrix = matrix(HUBS.FR, [45, 0, 90]);
    const file = open(garage([model]));
    const [context, graph] = [carrierIn(file), graphOf(file)];
    const sag = (1500 * 9.81) / 4 / 35000;
    const wanted = [3.8, 2.5, 8.4, 0.8, 0.6, 3.2, 5.6, 0.8 - 1.25 + 0.3 - sag];
    assertNear(Object.values(measured(context, graph).sizes), wanted, 1e-4);
    assertNear(Object.values(vehicle.seedsFor(context, graph, 'auto', false)), wanted, 1e-4);
    assert.deepEqual(vehicle.seedsFor(context, graph, 'auto', true), {});
  });

  test('keeps its wheels through a rename and a duplicate', () => {
    const file = open(garage([car('Car')]));
    change(file, 'Car RR', { kind: 'rename', name: 'Car FR' });
    assert.deepEqual(picks(file), ['Car FR', 'Car FL', 'Car FR#2', 'Car RL']);
    restructure(file, 'duplicate', ['Car']);
    const copy = named(file, 'Car 2');
    assert.deepEqual(wheelsOf(carrierIn(file, 'Car 2')), file.format.childrenOf(copy).slice(1));
  });

  test('that cannot drive is a Problem which says why', async () => {
    const faults = [
      [{ vehicleWheelFL: undefined, vehicleWheelRL: undefined }, /Pick the front left and the rear left one/],
      [{ vehicleWheelFL: 'Spare' }, /Front left is "Spare", but no node below it/],
      [{ vehicleWheelFL: 'Car FR' }, /is the front left wheel too/],
      [{ vehicleWheelFL: 'Seat' }, /"Seat", has no mesh/],
      [{ vehicleWheelFL: 'Car RL', vehicleWheelRL: 'Car FL' }, /front and rear wheels are under 5 cm apart/],
      [{ vehicle: 'mass=2' }, /stiffness of at most 1800 and a damping of at most 20/],
    ];
    for (const [userData, message] of faults) {
      const model = car('Car', 'auto=1', matrix(), userData);
      model.children.push(group('Seat'));
      const problems = await check(open(garage([model])));
      assert.equal(problems.length, 1, String(message));
      assert.match(problems[0].message, message);
    }
    assert.deepEqual(await check(open(garage([car('Car')]))), []);
  });
});

suite('guessing wheels', () => {
  function guessed(children) {
    const file = open(garage([group('Car', children)]));
    const [graph, top] = [graphOf(file), named(file, 'Car')];
    const wheels = guessWheels(graph, top);
    const placeOf = ({ handle }) => new Vector3().setFromMatrixPosition(graph.objectOf(handle).matrixWorld).toArray();
    return { file, top, wheels, places: wheels?.flatMap(placeOf) };
  }
  const corners = Object.values(HUBS);

  test('takes whole assemblies of one name, and passes over a spare, a steering wheel and a middle axle', () => {
    const assembly = (at, i) =>
      group(
        'Wheel',
        [tire(`Tire ${i}`), mesh(`Cap ${i}`, undefined, { matrix: matrix([0, 0, 0], [0, 0, 0], [0.3, 0.2, 0.2]) })],
        { uuid: `wheel-${i}`, matrix: matrix(at) },
      );
    const others = [shell('Body'), tire('Spare', [0.5, 1.2, -2]), tire('Steering', [0.4, 1.3, 2])];
    const { file, top, wheels } = guessed([
      ...others,
      ...[[0.8, 0.4, -0.5], [-0.8, 0.4, -0.5], ...corners].map(assembly),
    ]);
    applyIntents(file, intentsForWheels(file.format, top, wheels));
    assert.deepEqual(picks(file), ['Wheel#3', 'Wheel#4', 'Wheel#5', 'Wheel#6']);
  });

  test('finds a model that lies along X, and believes names about its front', () => {
    const turned = (names) => [
      group(
        'Model',
        corners.map((at, i) => tire(names[i], at)),
        { matrix: matrix([0, 0, 0], [0, 90, 0]) },
      ),
    ];
    const alongX = corners.map(([x, y, z]) => [z, y, -x]);
    assertNear(guessed(turned(['one', 'two', 'three', 'four'])).places, alongX.flat());
    for (const names of [
      ['wheelRL', 'wheelRR', 'wheelFL', 'wheelFR'],
      ['Tyre_back.001', 'Tyre_back.002', 'x', 'y'],
    ])
      assertNear(guessed(turned(names)).places, alongX.toReversed().flat());
  });

  test('names the wheels that have no name, in one edit that undo takes back whole', () => {
    const { file, top, wheels } = guessed(corners.map((at, i) => tire('', at, { uuid: `wheel-${i}` })));
    const before = savedText(file);
    const { edit } = applyIntents(file, intentsForWheels(file.format, top, wheels));
    assert.deepEqual(picks(file), ['Wheel FR', 'Wheel FL', 'Wheel RR', 'Wheel RL']);
    assert.deepEqual(wheelsOf(carrierIn(file)), wheels);
    undo(file, edit);
    assert.equal(savedText(file), before);
  });

  test('finds nothing in a table or a tricycle', () => {
    const leg = (at, i) => mesh(`Leg ${i}`, at, { matrix: matrix(at, [0, 0, 0], [0.1, 0.8, 0.1]) });
    assert.equal(guessed([shell('Top'), ...corners.map(leg)]).wheels, undefined);
    const three = [[0, 0.4, 1.4], HUBS.RR, HUBS.RL].map((at, i) => tire(`Wheel ${i}`, at));
    assert.equal(guessed([shell('Body'), ...three]).wheels, undefined);
  });
});
