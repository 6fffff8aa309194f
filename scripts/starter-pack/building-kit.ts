// Walls and floors on a grid of two meters.
import { BOTH_SIDES, count, PAINTS, type Design, type Model, type Part } from './modelling';

const { stone, paleStone, slate, mortar, oak, walnut, iron } = PAINTS;
const [HEIGHT, COURSE, DEPTH, JOINT, PIER] = [3, 0.4, 0.3, 0.016, 0.38];
const [PIER_STONE, COPING, POST] = [{ color: 0xc6bba7 }, { color: paleStone.color }, { color: walnut.color }];

/** An opening in the middle of a wall, between two courses. */
interface Opening {
  halfWidth: number;
  from: number;
  to: number;
}

/**
 * A pier stands on the grid point at each end, where it closes a joint or a corner. It looks the same from every side and
 * has one shade, so the piers of two walls that meet coincide without flicker.
 */
function piers(wall: Part): void {
  for (const side of BOTH_SIDES) {
    wall.box([PIER - 0.05, HEIGHT - 0.1, PIER - 0.05], [side, HEIGHT / 2 - 0.05, 0], mortar, undefined, 0);
    for (const block of count(4))
      wall.box([PIER, 0.7 - JOINT, PIER], [side, 0.7 * (block + 0.5), 0], PIER_STONE, undefined, 0.02);
    wall.box([PIER + 0.04, 0.2, PIER + 0.04], [side, HEIGHT - 0.1, 0], COPING, undefined, 0.02);
  }
}

function masonry(model: Model, opening?: Opening): Part {
  const wall = model.part('Masonry');
  // The courses end inside the piers.
  const end = 1 - PIER / 4;
  for (const course of count(7)) {
    const y = COURSE * (course + 0.5);
    const isCut = opening && course >= opening.from && course < opening.to;
    const spans = isCut
      ? [
          [-end, -opening.halfWidth],
          [opening.halfWidth, end],
        ]
      : [[-end, end]];
    for (const [left, right] of spans as [number, number][]) {
      const joints = (course % 2 ? [-0.52, 0, 0.52] : [-0.28, 0.28]).map((x) => x + 0.07 * model.random());
      const edges = [left, ...joints.filter((x) => x > left + 0.15 && x < right - 0.15), right];
      wall.box([right - left - 0.03, COURSE, DEPTH - 0.07], [(left + right) / 2, y, 0], mortar, undefined, 0);
      edges.slice(1).forEach((edge, i) => {
        const size = [edge - edges[i]! - JOINT, COURSE - JOINT, DEPTH + 0.02 * model.random()] as const;
        wall.box([...size], [(edge + edges[i]!) / 2, y, 0], stone, undefined, 0.025);
      });
    }
  }
  piers(wall);
  return wall.box([2 * end, 0.2, DEPTH + 0.08], [0, HEIGHT - 0.1, 0], COPING, undefined, 0.02);
}

export const BUILDING_KIT: Design[] = [
  { name: 'Wall', tags: ['wall', 'kit', 'stone'], levels: 1, build: (model) => void masonry(model) },
  {
    name: 'Window Wall',
    tags: ['wall', 'kit', 'stone'],
    levels: 1,
    build(model) {
      const wall = masonry(model, { halfWidth: 0.45, from: 3, to: 6 });
      wall.box([1.1, 0.09, 0.44], [0, 1.22, 0], paleStone).box([1.2, 0.16, 0.36], [0, 2.42, 0], walnut);
      for (const side of BOTH_SIDES) wall.box([0.08, 1.1, 0.16], [0.42 * side, 1.8, 0], walnut);
      wall.box([0.045, 1.1, 0.06], [0, 1.8, 0], walnut);
      for (const y of [1.3, 1.65, 2]) wall.box([0.8, 0.045, 0.05], [0, y, 0], walnut);
    },
  },
  {
    name: 'Doorway Wall',
    tags: ['wall', 'kit', 'stone'],
    levels: 1,
    build: (model) => void masonry(model, { halfWidth: 0.68, from: 0, to: 6 }),
  },
  {
    name: 'Pillar',
    tags: ['corner', 'kit', 'stone'],
    levels: 1,
    build(model) {
      const pillar = model.part('Masonry').box([0.4, 3, 0.4], [0, 1.5, 0], mortar, undefined, 0);
      for (const course of count(6)) {
        const side = course % 2 ? 0.46 : 0.5;
        pillar.box([side, 0.43, side], [0, 0.47 + 0.44 * course, 0], stone, undefined, 0.028);
      }
      for (const [y, height, side] of [
        [0.13, 0.26, 0.62],
        [2.95, 0.14, 0.56],
        [3.08, 0.14, 0.66],
      ] as const)
        pillar.box([side, height, side], [0, y, 0], paleStone, undefined, 0.03);
    },
  },
  {
    name: 'Stone Floor',
    tags: ['floor', 'kit', 'stone'],
    levels: 1,
    build(model) {
      const floor = model.part('Flagstones').box([2, 0.04, 2], [0, 0.02, 0], mortar, undefined, 0);
      const rows = [
        [0.8, 0.5, 0.7],
        [0.5, 0.9, 0.6],
        [0.7, 0.6, 0.7],
        [0.4, 0.7, 0.9],
      ];
      rows.forEach((lengths, row) => {
        let x = -1;
        for (const length of lengths)
          floor.box(
            [length - 0.02, 0.05, 0.48],
            [(x += length) - length / 2, 0.035, row / 2 - 0.75],
            slate,
            undefined,
            0.016,
          );
      });
    },
  },
  {
    name: 'Plank Floor',
    tags: ['floor', 'kit', 'wood'],
    levels: 1,
    build(model) {
      const floor = model.part('Planks').box([2, 0.04, 2], [0, 0.02, 0], walnut, undefined, 0);
      for (const row of count(8)) {
        const joint = [-0.45, 0.5, -0.05][row % 3]!;
        for (const side of BOTH_SIDES)
          floor.box(
            [Math.abs(side - joint) - 0.008, 0.04, 0.24],
            [(side + joint) / 2, 0.04, row / 4 - 0.875],
            oak,
            undefined,
            0.008,
          );
      }
    },
  },
  {
    name: 'Steps',
    tags: ['stairs', 'kit', 'stone'],
    build(model) {
      const steps = model.part('Masonry');
      for (const step of count(5)) {
        const [depth, y] = [2 - 0.4 * step, 0.2 * step];
        // A riser and a bed of mortar reach into the slabs and fill their joints. The bed stays below the tread.
        const foot = step ? y - 0.02 : 0;
        steps.box(
          [2, y + 0.15 - foot, depth - 0.05],
          [0, (foot + y + 0.15) / 2, depth / 2 - 1.025],
          stone,
          undefined,
          0,
        );
        steps.box([2, 0.03, depth - 0.05], [0, y + 0.165, depth / 2 - 1.025], mortar, undefined, 0);
        const joint = step % 2 ? 0.3 : -0.3;
        for (const side of BOTH_SIDES)
          steps.box(
            [Math.abs(side - joint) - 0.01, 0.06, depth - 0.005],
            [(side + joint) / 2, y + 0.17, depth / 2 - 0.9975],
            paleStone,
            undefined,
            0.018,
          );
      }
    },
  },
  {
    name: 'Fence',
    tags: ['kit', 'wood', 'garden'],
    build(model) {
      const fence = model.part('Timber');
      for (const y of [0.3, 0.75]) fence.box([2, 0.09, 0.05], [0, y, -0.04], walnut);
      // As a wall's piers do, the posts of two fences coincide.
      for (const side of BOTH_SIDES) fence.box([0.16, 1.1, 0.16], [side, 0.55, 0], POST);
      for (const picket of count(7)) {
        const [x, height] = [picket / 4 - 0.75, 0.92 + 0.12 * Math.sin((Math.PI * (picket + 0.5)) / 7)];
        fence
          .box([0.15, height, 0.03], [x, height / 2, 0], oak)
          .box([0.11, 0.11, 0.028], [x, height - 0.008, 0], oak, [0, 0, 45]);
        for (const y of [0.3, 0.75]) fence.rod(0.012, 0.01, [x, y, 0.018], iron, [90, 0, 0], 6);
      }
    },
  },
];
