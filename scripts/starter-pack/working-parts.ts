// The models that have a behavior.
import { SphereGeometry, TorusGeometry } from 'three';
import { BOTH_SIDES, count, eased, keysOver, PAINTS, type Design } from './modelling';

const { paleStone, slate, oak, walnut, teal, red, iron, brass } = PAINTS;

export const WORKING_PARTS: Design[] = [
  {
    name: 'Door',
    tags: ['door', 'kit', 'wood'],
    behavior: { type: 'door', clip: 'open', closeClip: 'close', trigger: 'click', sound: 'door', collider: 'follow' },
    levels: 1,
    build(model) {
      const frame = model.part('Frame').box([1.52, 0.2, 0.4], [0, 2.34, 0], walnut, undefined, 0.02);
      for (const side of BOTH_SIDES) frame.box([0.16, 2.24, 0.36], [0.63 * side, 1.12, 0], walnut, undefined, 0.02);
      const leaf = model.part('Leaf', [-0.55, 0, 0]).box([1.08, 2.2, 0.03], [0, 1.12, 0], walnut, undefined, 0);
      for (const plank of count(5)) leaf.box([0.214, 2.22, 0.07], [0.218 * (plank - 2), 1.12, 0], teal);
      for (const y of [0.4, 1.85]) {
        leaf.box([0.86, 0.09, 0.09], [-0.11, y, 0], iron).box([0.12, 0.12, 0.088], [0.33, y, 0], iron, [0, 0, 45]);
        for (const stud of count(4)) leaf.rod(0.018, 0.11, [0.218 * (stud - 2), y, 0], brass, [90, 0, 0], 8);
      }
      leaf.rod(0.06, 0.09, [0.4, 1.1, 0], iron, [90, 0, 0]).rod(0.02, 0.14, [0.4, 1.1, 0], brass, [90, 0, 0], 8);
      for (const side of BOTH_SIDES)
        leaf.add(
          new TorusGeometry(0.065, 0.012, 6 >> model.level, 16 >> model.level),
          [0.4, 1.04, 0.06 * side],
          brass,
          undefined,
          Math.PI,
        );
      model.clip('open', [leaf, 'rotation', keysOver(0.9, 9, (share) => [0, 100 * eased(share), 0])]);
      model.clip('close', [leaf, 'rotation', keysOver(0.9, 9, (share) => [0, 100 * (1 - eased(share)), 0])]);
    },
  },
  {
    name: 'Chest',
    tags: ['prop', 'wood', 'treasure'],
    behavior: { type: 'toggle', clip: 'open', trigger: 'click', sound: 'lid' },
    levels: 1,
    build(model) {
      const body = model.part('Body').box([0.84, 0.3, 0.5], [0, 0.17, 0], walnut, undefined, 0);
      const lid = model.part('Lid', [0, 0.42, -0.28]);
      for (const side of BOTH_SIDES) {
        for (const y of [0.08, 0.215, 0.35])
          body.box([0.9, 0.132, 0.04], [0, y, 0.26 * side], oak).box([0.04, 0.132, 0.5], [0.43 * side, y, 0], oak);
        for (const z of [-0.255, 0.255]) body.box([0.08, 0.42, 0.08], [0.425 * side, 0.21, z], iron);
        for (const step of count(3))
          lid.box([0.03, 0.09, [0.52, 0.46, 0.3][step]!], [0.425 * side, 0.462 + 0.08 * step, 0], walnut);
      }
      for (const stave of count(7)) {
        const angle = (180 * (stave - 3)) / 7;
        const at = (x: number, radius: number): [number, number, number] => [
          x,
          0.42 + radius * Math.cos((angle * Math.PI) / 180),
          radius * Math.sin((angle * Math.PI) / 180),
        ];
        lid.box([0.9, 0.04, 0.126], at(0, 0.255), oak, [angle, 0, 0]);
        for (const x of [-0.425, 0, 0.425]) lid.box([0.08, 0.065, 0.134], at(x, 0.258), iron, [angle, 0, 0], 0.006);
      }
      lid.box([0.07, 0.13, 0.025], [0, 0.42, 0.3], brass);
      body.box([0.15, 0.14, 0.02], [0, 0.32, 0.285], brass);
      for (const coin of count(18))
        body.rod(
          0.04,
          0.01,
          [0.34 * model.random(), 0.335 + 0.002 * coin, 0.17 * model.random()],
          brass,
          [20 * model.random(), 0, 20 * model.random()],
          8,
        );
      model.clip('open', [lid, 'rotation', keysOver(0.7, 7, (share) => [-105 * eased(share), 0, 0])]);
    },
  },
  {
    name: 'Lever',
    tags: ['switch', 'metal'],
    behavior: { type: 'toggle', clip: 'pull', trigger: 'click', sound: 'lever' },
    build(model) {
      const base = model
        .part('Base')
        .box([0.6, 0.14, 0.42], [0, 0.07, 0], paleStone, undefined, 0.03)
        .box([0.46, 0.04, 0.28], [0, 0.155, 0], iron);
      for (const side of BOTH_SIDES) {
        base.rod(0.15, 0.035, [0, 0.2, 0.07 * side], iron, [90, 0, 0], 20);
        for (const x of [-0.19, 0.19]) base.rod(0.018, 0.03, [x, 0.18, 0.1 * side], brass, undefined, 6);
      }
      base.rod(0.035, 0.22, [0, 0.24, 0], brass, [90, 0, 0]);
      const along = (length: number): [number, number, number] => [-length / 2, 0.24 + 0.866 * length, 0];
      const handle = model.part('Handle', [0, 0.24, 0]).rod(0.02, 0.66, along(0.33), iron, [0, 0, 30]);
      handle.rod(0.03, 0.18, along(0.56), walnut, [0, 0, 30]).add(new SphereGeometry(0.06, 14, 10), along(0.69), red);
      model.clip('pull', [handle, 'rotation', keysOver(0.45, 6, (share) => [0, 0, -60 * eased(share)])]);
    },
  },
  {
    name: 'Fan',
    tags: ['prop', 'metal'],
    behavior: { type: 'loop', clip: 'spin', autoplay: true },
    levels: 1,
    build(model) {
      const [hub, rounds] = [1.1, 32 >> model.level];
      const stand = model.part('Stand').turned(
        [
          [0, 0],
          [0.23, 0],
          [0.23, 0.03],
          [0.16, 0.06],
          [0.05, 0.1],
          [0.035, 0.5],
          [0, 0.5],
        ],
        [0, 0, -0.08],
        teal,
        undefined,
        24,
      );
      stand
        .rod(0.018, 0.6, [0, 0.78, -0.08], brass)
        .add(new SphereGeometry(0.1, rounds / 2, rounds / 4).scale(1, 1, 1.4), [0, hub, -0.08], teal);
      for (const [radius, z, thickness] of [
        [0.36, 0.09, 0.012],
        [0.27, 0.17, 0.005],
        [0.27, 0.01, 0.005],
      ] as const)
        stand.add(new TorusGeometry(radius, thickness, 4, rounds), [0, hub, z], iron, undefined, Math.PI);
      for (const turn of [30, 90, 150])
        for (const z of BOTH_SIDES) {
          const wire = new TorusGeometry(0.36, 0.005, 3, rounds / 2, Math.PI)
            .scale(1, 0.33, 1)
            .rotateX((z * Math.PI) / 2);
          stand.add(wire, [0, hub, 0.09], iron, [0, 0, turn], Math.PI);
        }
      const rotor = model.part('Rotor', [0, hub, 0.09]).rod(0.05, 0.1, [0, hub, 0.09], brass, [90, 0, 0]);
      for (const blade of count(4)) {
        const shape = new SphereGeometry(1, rounds / 2, 6).scale(0.085, 0.15, 0.008).rotateY(0.4).translate(0, 0.18, 0);
        rotor.add(shape, [0, hub, 0.09], brass, [0, 0, 90 * blade + 20]);
      }
      model.clip('spin', [rotor, 'rotation', keysOver(0.6, 4, (share) => [0, 0, -360 * share])]);
    },
  },
  {
    name: 'Bell',
    tags: ['prop', 'metal'],
    behavior: { type: 'oneshot', clip: 'swing', trigger: 'knock', sound: 'bell' },
    build(model) {
      const frame = model.part('Frame').box([1.1, 0.12, 0.14], [0, 1.5, 0], walnut);
      for (const side of BOTH_SIDES) {
        frame
          .box([0.11, 1.46, 0.11], [0.42 * side, 0.73, 0], oak)
          .box([0.15, 0.1, 0.7], [0.42 * side, 0.05, 0], walnut);
        for (const z of BOTH_SIDES) frame.box([0.07, 0.42, 0.06], [0.42 * side, 0.24, 0.15 * z], oak, [-38 * z, 0, 0]);
      }
      const outline: [number, number][] = [
        [0, 0.3],
        [0.2, 0],
        [0.25, 0],
        [0.245, 0.035],
        [0.19, 0.1],
        [0.155, 0.2],
        [0.14, 0.31],
        [0.11, 0.38],
        [0.05, 0.41],
        [0, 0.415],
      ];
      const bell = model.part('Swing', [0, 1.44, 0]).turned(outline, [0, 0.94, 0], brass, undefined, 24);
      bell.rod(0.025, 0.12, [0, 1.39, 0], iron).add(new SphereGeometry(0.045, 10, 6), [0, 0.93, 0], iron);
      model.clip('swing', [
        bell,
        'rotation',
        keysOver(2, 32, (share) => [35 * (1 - share) ** 2 * Math.sin(6 * Math.PI * share), 0, 0]),
      ]);
    },
  },
  {
    name: 'Pressure Plate',
    tags: ['switch', 'stone', 'floor'],
    behavior: { type: 'toggle', clip: 'press', trigger: 'proximity', sound: 'click' },
    build(model) {
      const rim = model.part('Rim');
      for (const side of BOTH_SIDES)
        rim.box([1, 0.06, 0.12], [0, 0.03, 0.44 * side], slate).box([0.12, 0.06, 0.76], [0.44 * side, 0.03, 0], slate);
      const plate = model.part('Plate').box([0.73, 0.1, 0.73], [0, 0.05, 0], paleStone, undefined, 0.02);
      plate
        .add(new TorusGeometry(0.24, 0.015, 4, 24), [0, 0.1, 0], brass, [90, 0, 0])
        .box([0.2, 0.02, 0.2], [0, 0.102, 0], brass, [0, 45, 0]);
      model.clip('press', [plate, 'translation', keysOver(0.25, 2, (share) => [0, -0.045 * share, 0])]);
    },
  },
];
