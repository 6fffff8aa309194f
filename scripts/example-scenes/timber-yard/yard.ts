// Timber Yard: the mill, its sign, and the clearing that they stand in.
import type { JsonObject } from '../../../core/document/json';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { random } from '../../example-world/noise';
import type { Author } from '../author';
import { bothSides, kitOf, LOG_RADIUS, times, type Kit } from './kit';
import { LOGS, mill } from './mill';

const SKY = 0xcfe2ea;

export function timberYard(author: Author): JsonObject {
  const kit = kitOf(author);
  const keys = { color: 0xdcecff, groundColor: 0x7d7a55, intensity: 1.5 };
  const ground = {
    at: [0, -0.52, 0] as Vec3,
    components: { physics: { body: 'static', restitution: 0 } },
    keys: { castShadow: false },
  };
  const clearing = { at: [-0.6, -0.04, -1.2] as Vec3, scale: [1, 1, 0.62] as Vec3, keys: { castShadow: false } };
  return author.node('Scene', 'Timber Yard', {
    userData: { editorView: '3.4,5,12.6@-0.2,1.1,0', render: 'tonemap=neutral' },
    keys: { background: SKY, fog: { type: 'Fog', color: SKY, near: 28, far: 85 } },
    children: [
      author.sun([10, 18, 14], 0xfff0d8, 2.6, 20),
      author.node('HemisphereLight', 'Sky', { at: [0, 12, 0], keys }),
      sign(kit),
      ...mill(kit),
      author.group('Surroundings', [
        author.box('Ground', [400, 1, 400], author.material('Grass', 0x6f9150), ground),
        author.mesh('Clearing', kit.cylinder(12.5, 0.1, 28), author.material('Earth', 0xa8926c), clearing),
        author.mesh(
          'Sawdust',
          author.geometry('cone', { radius: 0.9, height: 0.5, radialSegments: 9 }),
          kit.faceted('Sawdust', 0xe2c188),
          { at: [-0.5, 0.25, 0.7] },
        ),
        ...[office(kit), logPile(kit), boards(kit), forest(kit)],
      ]),
    ],
  });
}

function sign(kit: Kit): JsonObject {
  const { author } = kit;
  const words = (name: string, text: string, size: number, y: number): JsonObject =>
    author.mesh(name, undefined, kit.white, {
      at: [0, y, 0.045],
      components: { text: { text, size, depth: 0, curveSegments: 2 } },
      keys: { castShadow: false },
    });
  const bulb = author.geometry('sphere', { radius: 0.08, widthSegments: 12, heightSegments: 8 });
  const lamps = times(LOGS, (i) =>
    author.mesh(`Lamp ${i + 1}`, bulb, kit.dark, { at: [0.28 * (i - (LOGS - 1) / 2), 0, 0] }),
  );
  return author.group(
    'Sign',
    [
      author.box('Sign Board', [2.9, 1.15, 0.08], kit.green, { at: [0, 1.05, 0] }),
      words('Sign Title', 'TIMBER YARD', 0.26, 1.36),
      words('Sign Notice', 'Hold SPACE to empty the rack', 0.12, 1.04),
      author.group('Lamps', lamps, { at: [0, 0.73, 0.04], script: 'lamps.py' }),
      ...[-1, 1].map((x, i) =>
        author.box(`Sign Post ${i + 1}`, [0.12, 1.6, 0.12], kit.timber, { at: [1.2 * x, 0.8, -0.1] }),
      ),
    ],
    { at: [-3.8, 0, 4.4], turn: [0, 24, 0], script: 'foreman.py' },
  );
}

function office(kit: Kit): JsonObject {
  const { author, red, white, dark } = kit;
  const glass = author.material('Glass', 0x9cc4d6, { roughness: 0.2 });
  const framed = (
    name: string,
    [width, height]: [number, number],
    x: number,
    y: number,
    material: string,
  ): JsonObject =>
    author.box(name, [width + 0.16, height + 0.16, 0.06], white, {
      at: [x, y, 1.6],
      children: [author.box(`${name} Panel`, [width, height, 0.08], material)],
    });
  // A cylinder with three sides is a prism.
  const gable = author.mesh('Gable', kit.cylinder(1, 4.6, 3), kit.faceted('Gable Red', 0xa8392b), {
    at: [0, 2.7, 0],
    turn: [-90, 0, 90],
    scale: [1.84, 1, 0.6],
  });
  return author.group(
    'Office',
    [
      author.box('Walls', [4.6, 2.4, 3.2], red, { at: [0, 1.2, 0] }),
      gable,
      ...bothSides((side, sign) =>
        author.box(`Roof ${side}`, [5.1, 0.1, 2.25], dark, { at: [0, 2.81, 0.96 * sign], turn: [29.4 * sign, 0, 0] }),
      ),
      author.box('Chimney', [0.4, 1, 0.4], white, { at: [1.3, 3.4, -0.4] }),
      framed('Door', [0.85, 1.85], 0, 1, kit.green),
      ...[-1, 1].map((x, i) => framed(`Window ${i + 1}`, [0.8, 0.7], 1.45 * x, 1.45, glass)),
    ],
    { at: [4.8, 0, -6], turn: [0, -18, 0] },
  );
}

function logPile({ author, log }: Kit): JsonObject {
  const rows = times(4, (row) =>
    times(7 - row, (i) => {
      const at: Vec3 = [LOG_RADIUS * (2 * i + row), LOG_RADIUS * (1 + 1.72 * row), 0.3 * random(i, row)];
      return log(`Waiting Log ${row + 1}.${i + 1}`, 2.6, { at });
    }),
  );
  return author.group('Log Pile', rows.flat(), { at: [-1.5, 0, -6.4], turn: [0, 20, 0] });
}

/** Layers that cross, as boards are stacked to dry. */
function boards({ author, wood }: Kit): JsonObject {
  const layers = times(5, (layer) =>
    times(layer % 2 ? 2 : 4, (i) => {
      const [name, y] = [`Board ${layer + 1}.${i + 1}`, 0.05 + 0.09 * layer];
      return layer % 2
        ? author.box(name, [0.1, 0.09, 1.2], wood, { at: [1.6 * i - 0.8, y, 0] })
        : author.box(name, [2.4, 0.09, 0.24], wood, { at: [0.12 * random(i, layer), y, 0.3 * i - 0.45] });
    }),
  );
  return author.group('Boards', layers.flat(), { at: [5.2, 0, 4], turn: [0, -20, 0] });
}

/** Cones cost the file a few numbers each, where a grown tree costs it a megabyte. */
function forest({ author, bark, faceted, cylinder }: Kit): JsonObject {
  const greens = [faceted('Spruce', 0x2f5d3f), faceted('Young Spruce', 0x437548)];
  const cone = author.geometry('cone', { radius: 1.5, height: 2.4, radialSegments: 7 });
  const spruces = times(34, (i) => {
    const [angle, far, size] = [
      -0.15 + (3.45 * i) / 33,
      1 + 0.35 * (i % 3) + 0.2 * random(i, 1),
      0.9 + 0.6 * random(i, 2),
    ];
    const tiers = times(3, (tier) => {
      const slim = 1 - 0.24 * tier;
      return author.mesh(`Boughs ${tier + 1}`, cone, greens[i % 2]!, {
        at: [0, 2 + 1.15 * tier, 0],
        scale: [slim, 1 - 0.1 * tier, slim],
      });
    });
    const trunk = author.mesh('Trunk', cylinder(0.18, 1.2, 6), bark, { at: [0, 0.55, 0] });
    const at: Vec3 = [14.5 * far * Math.cos(angle), 0, -1 - 10.5 * far * Math.sin(angle)];
    return author.group(`Spruce ${i + 1}`, [trunk, ...tiers], {
      at,
      turn: [0, 360 * random(i, 3), 0],
      scale: [size, size, size],
    });
  });
  return author.group('Forest', spruces);
}
