// A tree's parameters, in the order that threepp writes them, and the four species.
import {
  choice,
  color,
  integer,
  number,
  type Field,
  type Values,
  type ValuesOf,
} from '../../../core/model/components/fields';

const colonises = ({ branchingMode }: Values): boolean => branchingMode === 'colonise';
const hasWhorls = (values: Values): boolean => !colonises(values);
const hasCards = ({ leafStyle }: Values): boolean => leafStyle !== 'blob';

type Extras = Partial<Pick<Field, 'hint' | 'shown' | 'step' | 'unit'>>;

/** Makers of the fields under one heading. */
function under(group: string, shown?: Field['shown']) {
  const ranged =
    (make: typeof number, unit?: string) =>
    (label: string, value: number, min: number, max: number, extras: Extras = {}) =>
      make({ label, default: value, min, max, unit, group, shown, ...extras });
  return { real: ranged(number), meters: ranged(number, 'm'), count: ranged(integer) };
}

/** Stored as three sRGB numbers from 0 to 1. */
function tint(label: string, group: string, value: string): Field<string> {
  const byteOf = (part: number): number => Math.round(255 * Math.min(Math.max(part, 0), 1));
  function decode(text: string): string | undefined {
    const parts = text.split(',', 3).map(Number.parseFloat);
    if (parts.length < 3 || !parts.every(Number.isFinite)) return undefined;
    return `#${parts.map((part) => byteOf(part).toString(16).padStart(2, '0')).join('')}`;
  }
  const shortest = (byte: number) => [2, 3].map((n) => Number((byte / 255).toFixed(n))).find((x) => byteOf(x) === byte);
  const encode = (hex: unknown): string => bytesOf(String(hex)).map(shortest).join();
  return color({ label, group, default: value, decode, encode });
}

export const bytesOf = (hex: string): number[] => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

const [trunk, crown, bark, leaves] = [under('Trunk'), under('Crown'), under('Bark'), under('Leaves')];
const [branches, colonise, whorl] = [under('Branches'), under('Branches', colonises), under('Branches', hasWhorls)];

// prettier-ignore
export const TREE_FIELDS = {
  seed: integer({ label: 'Seed', default: 1337, min: -(2 ** 31), max: 2 ** 32 - 1, hint: 'Picks one tree of the kind' }),
  trunkHeight: trunk.meters('Trunk height', 4, 0, 50, { hint: 'Up to the crown' }),
  trunkRadius: trunk.meters('Trunk radius', 0.12, 0.005, 5, { step: 0.01 }),
  crownShape: choice({
    label: 'Crown shape', group: 'Crown', default: 'ellipsoid',
    options: { sphere: 'Sphere', ellipsoid: 'Ellipsoid', cone: 'Cone', hemisphere: 'Dome', cylinder: 'Cylinder' },
  }),
  crownRadiusX: crown.meters('Radius X', 3, 0.1, 30),
  crownRadiusZ: crown.meters('Radius Z', 3, 0.1, 30),
  crownHeight: crown.meters('Crown height', 5, 0.1, 60),
  attractorCount: colonise.count('Targets', 800, 0, 8000, { hint: 'Points in the crown that branches grow to', step: 50 }),
  influenceDistance: colonise.meters('Reach', 4, 0.05, 50, { hint: 'How far a target draws branches' }),
  killDistance: colonise.meters('Twig spacing', 0.8, 0.02, 10, { hint: 'A target this near is used up', step: 0.02 }),
  segmentLength: branches.meters('Growth step', 0.4, 0.05, 3, { step: 0.02 }),
  maxIterations: colonise.count('Most steps', 200, 0, 1000),
  randomness: branches.real('Crookedness', 0.08, 0, 1, { step: 0.01 }),
  tropism: branches.real('Lift', -0.02, -1, 1, { hint: 'Negative droops, and below -0.04 the tree weeps', step: 0.01 }),
  radiusExponent: branches.real('Taper', 2.2, 1, 4, { hint: 'Higher keeps branches thick for longer' }),
  minBranchRadius: branches.meters('Twig radius', 0.006, 0.001, 0.5, { step: 0.001 }),
  radialSegments: branches.count('Sides', 6, 3, 24, { hint: 'Of a limb. The trunk has more, and twigs have fewer' }),
  branchingMode: choice({
    label: 'Branching', default: 'colonise', options: { colonise: 'Broadleaf', whorl: 'Conifer' },
    hint: 'A broadleaf fills its crown by space colonisation. A conifer has whorls of branches round one stem',
  }),
  whorlSpacing: whorl.meters('Whorl spacing', 0.65, 0.1, 10, { step: 0.05 }),
  branchesPerWhorl: whorl.count('Per whorl', 5, 1, 16),
  whorlJitter: whorl.real('Unevenness', 0.35, 0, 1),
  branchDroop: whorl.real('Sag', 0.38, -1, 2, { step: 0.05 }),
  branchTipUpturn: whorl.real('Tip upturn', 0.35, -1, 2, { step: 0.05 }),
  crownProfileExponent: whorl.real('Slimness', 1.3, 0.2, 5),
  sideTwigDensity: whorl.real('Side twigs', 0.6, 0, 1),
  branchLength: whorl.meters('Branch length', 0, 0, 30, { hint: "0 follows the crown's radius" }),
  trunkLean: trunk.real('Lean', 0.05, 0, 0.8, { unit: 'rad', step: 0.01, hint: 'At most. The seed picks how much' }),
  trunkBend: trunk.real('Bend', 1, 0, 5),
  trunkTwist: trunk.real('Twist', 0.5, -5, 5, { unit: 'rad/m' }),
  barkBumpAmp: bark.real('Ridge depth', 0.1, 0, 0.5, { step: 0.01, hint: 'As a share of the radius' }),
  barkBumpLobes: bark.count('Ridges', 3, 0, 16),
  barkBumpAmp2: bark.real('Fine depth', 0.05, 0, 0.4, { step: 0.01, hint: 'As a share of the radius' }),
  barkBumpLobes2: bark.count('Fine ridges', 7, 0, 32),
  rootFlareAsym: trunk.real('Root flare', 0.5, 0, 1),
  barkStyle: choice({
    label: 'Bark style', group: 'Bark', default: 'furrowed',
    options: { furrowed: 'Furrowed', plated: 'Plated', papery: 'Papery' },
  }),
  leafStyle: choice({
    label: 'Leaf style', group: 'Leaves', default: 'crossQuad',
    options: { quad: 'Card', cluster: 'Cluster', crossQuad: 'Crossed cards', blob: 'Blob', frond: 'Needle frond' },
  }),
  leafShape: choice({
    label: 'Leaf shape', group: 'Leaves', default: 'ovate', shown: ({ leafStyle }) => leafStyle !== 'frond',
    options: { ovate: 'Oval', lobed: 'Lobed', serrate: 'Toothed', lanceolate: 'Narrow' },
  }),
  leafSize: leaves.meters('Sprig size', 0.7, 0.02, 5, { step: 0.02, hint: 'Half a card, or the radius of a blob' }),
  leafDensity: leaves.real('Density', 0.9, 0, 1),
  leavesPerCluster: leaves.count('Per twig', 5, 1, 16),
  leafSpread: leaves.meters('Spread', 0.5, 0, 5, { step: 0.02 }),
  leafClumping: leaves.real('Clumping', 0.5, 0, 1, { hint: '0 is even, 1 is patchy' }),
  leafAtlasCells: leaves.count('Atlas side', 2, 1, 4, { hint: '2 draws 2 × 2 different sprigs', shown: hasCards }),
  leafDroop: leaves.real('Droop', 0, 0, 1, { hint: '0 stands upright, 1 lies along the shoot', shown: hasCards }),
  pendantLength: colonise.meters('Hanging shoots', 0, 0, 15),
  pendantDensity: colonise.real('Hanging share', 0.7, 0, 1, { hint: 'The share of tips with a hanging shoot' }),
  twigShade: bark.real('Twig shade', 1, 0, 1, { hint: 'The brightness of the thinnest twigs' }),
  foliageOcclusion: leaves.real('Inner shade', 1, 0, 1),
  barkColor: tint('Bark color', 'Bark', '#59402e'),
  leafColor: tint('Leaf color', 'Leaves', '#407326'),
};

export type TreeSettings = ValuesOf<typeof TREE_FIELDS>;

/** How each species differs from the defaults. */
// prettier-ignore
export const SPECIES = {
  Oak: {
    trunkHeight: 3.5, trunkRadius: 0.18, crownShape: 'sphere', crownRadiusX: 4.5, crownRadiusZ: 4.5,
    attractorCount: 1800, influenceDistance: 2.6, killDistance: 0.45, segmentLength: 0.24, maxIterations: 300,
    randomness: 0.1, tropism: -0.01, radialSegments: 8, trunkTwist: 0.35,
    barkBumpAmp: 0.16, barkBumpLobes: 5, barkBumpAmp2: 0.08, barkBumpLobes2: 11, rootFlareAsym: 0.8,
    leafShape: 'lobed', leafSize: 0.45, leavesPerCluster: 3, leafSpread: 0.2,
    barkColor: '#4d3826', leafColor: '#3d7021',
  },
  Pine: {
    trunkHeight: 1.6, trunkRadius: 0.17, crownShape: 'cone', crownRadiusX: 2.4, crownRadiusZ: 2.4, crownHeight: 8,
    randomness: 0.05, radiusExponent: 2.4, minBranchRadius: 0.004, branchingMode: 'whorl',
    whorlSpacing: 0.4, branchesPerWhorl: 7, whorlJitter: 0.45, branchDroop: 0.42, branchTipUpturn: 0.4,
    crownProfileExponent: 1.5, sideTwigDensity: 0.7, trunkLean: 0.02, trunkBend: 0.12,
    barkBumpAmp: 0.08, barkBumpLobes: 4, barkBumpAmp2: 0.04, barkBumpLobes2: 9, rootFlareAsym: 0.45,
    barkStyle: 'plated', leafStyle: 'frond', leafSize: 0.6, leafClumping: 0, foliageOcclusion: 0.72,
    barkColor: '#52331f', leafColor: '#2b6121',
  },
  Birch: {
    crownShape: 'cone', crownRadiusX: 2.6, crownRadiusZ: 2.6, crownHeight: 7,
    attractorCount: 1400, influenceDistance: 2, killDistance: 0.3, segmentLength: 0.22, maxIterations: 260,
    randomness: 0.07, tropism: 0.01, radiusExponent: 2, minBranchRadius: 0.004, trunkTwist: 0.25,
    barkBumpAmp: 0.035, barkBumpAmp2: 0.02, rootFlareAsym: 0.25, barkStyle: 'papery',
    leafShape: 'serrate', leafSize: 0.36, leavesPerCluster: 3, leafSpread: 0.16, leafDroop: 0.85,
    pendantLength: 1.5, pendantDensity: 0.75, twigShade: 0.3, barkColor: '#d9d1c7', leafColor: '#61852e',
  },
  Willow: {
    trunkHeight: 3, trunkRadius: 0.14, crownShape: 'hemisphere', crownRadiusX: 4.9, crownRadiusZ: 4.9, crownHeight: 4.5,
    attractorCount: 1800, influenceDistance: 2.6, killDistance: 0.38, segmentLength: 0.22, maxIterations: 320,
    randomness: 0.12, tropism: -0.08, radiusExponent: 2, minBranchRadius: 0.003,
    leafShape: 'lanceolate', leafSize: 0.38, leafDensity: 0.95, leavesPerCluster: 3, leafSpread: 0.16,
    barkColor: '#4d402e', leafColor: '#528033',
  },
} satisfies Record<string, Partial<TreeSettings>>;

export type Species = keyof typeof SPECIES;

/** Every parameter but the seed, so that nothing of the last species is left. */
export function settingsOf(species: Species): Omit<TreeSettings, 'seed'> {
  const defaults = Object.entries(TREE_FIELDS).flatMap(([name, field]) =>
    name === 'seed' ? [] : [[name, field.default]],
  );
  return { ...(Object.fromEntries(defaults) as TreeSettings), ...SPECIES[species] };
}
