import { IcosahedronGeometry, SphereGeometry, SplineCurve, Vector2 } from 'three';
import { BOTH_SIDES, count, PAINTS, type Design, type Paint } from './modelling';

const { paleStone, oak, walnut, teal, red, iron, brass } = PAINTS;
const BINDINGS = [0xb23a30, 0x2f6f9f, 0x3f7f4f, 0xd9a441, 0x6d4a8c, 0xe3d8bf];
const CORNERS = BOTH_SIDES.flatMap((x) => BOTH_SIDES.map((z) => [x, z] as const));

const leg = (height: number, radius: number): [number, number][] =>
  [
    [0, 0],
    [0.6, 0],
    [0.75, 0.1],
    [0.6, 0.14],
    [1, 0.6],
    [0.7, 0.7],
    [1.1, 0.75],
    [1, 0.8],
    [1, 1],
  ].map(([r, y]) => [r! * radius, y! * height]);

export const PROPS: Design[] = [
  {
    name: 'Barrel',
    tags: ['prop', 'wood'],
    levels: 1,
    build(model) {
      const barrel = model.part('Staves').rod(0.29, 0.84, [0, 0.44, 0], walnut, undefined, 16);
      const radiusAt = (y: number): number => 0.37 - 0.07 * (y / 0.45 - 1) ** 2;
      for (const stave of count(14)) {
        const heights = count(7).map((i) => 0.15 * i);
        const outline = heights.map((y): [number, number] => [radiusAt(y), y]);
        barrel.sector([...outline, [0.27, 0.9], [0.27, 0.85]], (360 * stave) / 14, 360 / 14 - 0.8, oak);
      }
      for (const y of [0.07, 0.27, 0.58, 0.78]) {
        const [low, high] = [radiusAt(y), radiusAt(y + 0.05)];
        barrel.turned(
          [
            [low - 0.02, y],
            [low + 0.01, y],
            [high + 0.01, y + 0.05],
            [high - 0.02, y + 0.05],
          ],
          [0, 0, 0],
          iron,
          undefined,
          28,
        );
      }
      for (const plank of count(3))
        barrel.box([0.15, 0.02, plank === 1 ? 0.53 : 0.33], [0.155 * (plank - 1), 0.865, 0], oak);
    },
  },
  {
    name: 'Crate',
    tags: ['prop', 'wood'],
    levels: 1,
    build(model) {
      const crate = model.part('Boards').box([0.7, 0.7, 0.7], [0, 0.4, 0], walnut, undefined, 0);
      for (const board of count(4)) {
        const along = 0.165 * (board - 1.5);
        crate.box([0.74, 0.158, 0.74], [0, 0.4 + along, 0], oak).box([0.158, 0.75, 0.68], [along, 0.4, 0], oak);
      }
      for (const [a, b] of CORNERS) {
        crate.box([0.1, 0.8, 0.1], [0.35 * a, 0.4, 0.35 * b], walnut);
        crate
          .box([0.6, 0.1, 0.096], [0, 0.4 + 0.35 * a, 0.35 * b], walnut)
          .box([0.096, 0.1, 0.6], [0.35 * b, 0.4 + 0.35 * a, 0], walnut);
      }
      for (const side of BOTH_SIDES)
        crate
          .box([0.09, 0.88, 0.04], [0, 0.4, 0.37 * side], walnut, [0, 0, 45 * side])
          .box([0.04, 0.88, 0.09], [0.37 * side, 0.4, 0], walnut, [45 * side, 0, 0]);
    },
  },
  {
    name: 'Table',
    tags: ['furniture', 'wood'],
    build(model) {
      const table = model.part('Timber').box([1.36, 0.1, 0.66], [0, 0.67, 0], walnut);
      for (const plank of count(4)) table.box([1.6, 0.05, 0.218], [0, 0.745, 0.222 * (plank - 1.5)], oak);
      for (const [x, z] of CORNERS) table.turned(leg(0.72, 0.055), [0.66 * x, 0, 0.31 * z], walnut, undefined, 10);
    },
  },
  {
    name: 'Chair',
    tags: ['furniture', 'wood'],
    build(model) {
      const chair = model
        .part('Timber')
        .box([0.46, 0.04, 0.44], [0, 0.43, 0], oak)
        .box([0.38, 0.04, 0.36], [0, 0.465, 0.01], red, undefined, 0.02);
      for (const [x, z] of CORNERS) chair.turned(leg(0.42, 0.028), [0.19 * x, 0, 0.18 * z], walnut, undefined, 10);
      for (const side of BOTH_SIDES) {
        chair.box([0.045, 0.54, 0.04], [0.2 * side, 0.7, -0.225], walnut, [-7, 0, 0]);
        chair.rod(0.012, 0.36, [0.19 * side, 0.2, 0], walnut, [90, 0, 0], 6);
      }
      for (const x of [-0.1, 0, 0.1]) chair.box([0.05, 0.44, 0.018], [x, 0.66, -0.22], oak, [-7, 0, 0]);
      chair.box([0.48, 0.1, 0.05], [0, 0.92, -0.252], oak, [-7, 0, 0]);
    },
  },
  {
    name: 'Bookcase',
    tags: ['furniture', 'wood'],
    build(model) {
      const shelves = model.part('Shelves').box([1.12, 1.8, 0.02], [0, 0.95, -0.16], walnut, undefined, 0);
      shelves.box([1.28, 0.07, 0.42], [0, 1.865, 0.01], oak).box([1.24, 0.12, 0.39], [0, 0.06, 0.005], oak);
      for (const side of BOTH_SIDES) shelves.box([0.05, 1.8, 0.36], [0.575 * side, 0.95, 0], oak);
      for (const shelf of count(4)) {
        const y = 0.12 + 0.43 * shelf;
        if (shelf) shelves.box([1.1, 0.035, 0.33], [0, y - 0.018, 0], oak);
        const side = shelf % 2 ? -1 : 1;
        for (let x = -0.54, book = shelf; x < 0.15 + 0.1 * shelf; book++) {
          const [width, height] = [0.065 + 0.025 * model.random(), 0.28 + 0.06 * model.random()];
          const binding: Paint = { color: BINDINGS[(book * 5 + shelf * shelf) % BINDINGS.length]!, varies: 0.25 };
          shelves.box(
            [width - 0.004, height, 0.22],
            [side * ((x += width) - width / 2), y + height / 2, 0.02 + 0.015 * model.random()],
            binding,
            undefined,
            0,
          );
        }
      }
    },
  },
  {
    name: 'Lamp Post',
    tags: ['prop', 'metal', 'garden'],
    build(model) {
      const post = model.part('Post').box([0.4, 0.16, 0.4], [0, 0.08, 0], paleStone, undefined, 0.03);
      post.turned(
        [
          [0.13, 0.16],
          [0.13, 0.22],
          [0.08, 0.3],
          [0.07, 0.7],
          [0.09, 0.73],
          [0.045, 0.8],
          [0.035, 1.8],
          [0.07, 1.84],
          [0.03, 1.88],
          [0.13, 1.96],
          [0, 1.96],
        ],
        [0, 0, 0],
        iron,
        undefined,
        12,
      );
      post.turned(
        [
          [0.14, 1.96],
          [0.21, 2.3],
        ],
        [0, 0, 0],
        { color: 0xffe2a8, finish: 'glow' },
        [0, 45, 0],
        4,
      );
      post.turned(
        [
          [0, 2.3],
          [0.28, 2.3],
          [0.28, 2.33],
          [0.07, 2.48],
          [0, 2.48],
        ],
        [0, 0, 0],
        iron,
        [0, 45, 0],
        4,
      );
      for (const [x, z] of CORNERS)
        post.box([0.022, 0.36, 0.022], [0.125 * x, 2.13, 0.125 * z], iron, [8 * z, 0, -8 * x], 0);
      post.add(new SphereGeometry(0.04, 10, 6), [0, 2.51, 0], brass);
    },
  },
  {
    name: 'Potted Tree',
    tags: ['plant', 'prop', 'garden'],
    build(model) {
      const tree = model
        .part('Plant')
        .rod(0.21, 0.02, [0, 0.35, 0], { color: 0x3d2c20 })
        .rod(0.03, 0.7, [0, 0.7, 0], walnut, [0, 0, 2], 8);
      tree.turned(
        [
          [0, 0],
          [0.16, 0],
          [0.23, 0.32],
          [0.26, 0.32],
          [0.26, 0.4],
          [0.22, 0.4],
          [0.21, 0.34],
        ],
        [0, 0, 0],
        { color: 0xc9683f },
        undefined,
        20,
      );
      for (const i of count(22)) {
        const [up, round] = [1 - (2 * i + 1) / 22, 2.4 * i];
        const at = (radius: number, turn: number): [number, number, number] => {
          const out = radius * Math.sqrt(1 - up * up);
          return [out * Math.cos(round + turn), 1.2 + radius * up, out * Math.sin(round + turn)];
        };
        tree.add(
          new IcosahedronGeometry(0.18 + 0.02 * model.random()),
          at(0.24, 0),
          { color: 0x5a9c3e, varies: 0.35 },
          [40 * i, 70 * i, 0],
          0,
        );
        if (i % 2) tree.add(new SphereGeometry(0.038, 8, 5), at(0.37, 0.5), { color: 0xf59a23 }, undefined, Math.PI);
      }
    },
  },
  {
    // It is fine enough for `pack build` to make its levels.
    name: 'Vase',
    tags: ['prop', 'pottery'],
    build(model) {
      const outline = [
        [0.11, 0],
        [0.1, 0.05],
        [0.17, 0.2],
        [0.24, 0.4],
        [0.2, 0.54],
        [0.09, 0.63],
        [0.08, 0.72],
        [0.13, 0.8],
        [0.11, 0.8],
        [0.06, 0.7],
        [0, 0.6],
      ];
      const points = new SplineCurve(outline.map((point) => new Vector2().fromArray(point)))
        .getPoints(40)
        .map(({ x, y }): [number, number] => [Math.max(0, x), y]);
      const vase = model.part('Body').rod(0.11, 0.004, [0, 0.002, 0], { color: teal.color, finish: 'glaze' });
      const bands = [
        [0, 4, 0xe9dfc8],
        [4, 11, 0x246a8f],
        [11, 12, 0xe9dfc8],
        [12, 14, 0xd9a441],
        [14, 15, 0xe9dfc8],
        [15, 26, 0x246a8f],
        [26, 40, 0xe9dfc8],
      ] as const;
      for (const [from, to, color] of bands)
        vase.turned(points.slice(from, to + 1), [0, 0, 0], { color, finish: 'glaze' }, undefined, 40);
    },
  },
];
