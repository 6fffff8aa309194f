// A robot's entries in userData. Its joint table is beside those, in `threeppRobot`.
import { asString } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { defineComponent, entriesOf, type Component, type Entries } from '../../../core/model/components/component';
import { integer, number, toggle } from '../../../core/model/components/fields';
import type { ComponentContext } from '../../../core/model/components/traits';
import type { Format, Node } from '../../../core/model/nodes/format';
import { isLink, isRobot, robotAbove, robotOf, tableOf } from './table';
import { argumentsOf } from './urdf/arguments';

/** PhysX crashes on an articulation of 297 links, and ran one of 257. */
const MAX_SIMULATED_LINKS = 255;

export function whyTooManyLinks(count: number): string | undefined {
  if (count <= MAX_SIMULATED_LINKS) return undefined;
  return `It has ${count} links, and at most ${MAX_SIMULATED_LINKS} can be simulated. Join some in its URDF.`;
}

const refuse = (): never => {
  throw new UserError('A robot comes from importing a .urdf or .xacro file.');
};

/** What the components that only an import writes have in common. They have no fields. */
const IMPORTED = {
  suits: () => false,
  fieldsOf: () => ({}),
  valuesOf: () => ({}),
  problems: () => [],
  add: refuse,
  setField: refuse,
};

const fileOf = (entries: Entries): string | undefined => asString(entries('urdf')) || undefined;
const hasEntries = (entries: Entries): boolean =>
  Boolean(fileOf(entries)) || typeof entries('jointValues') === 'string';

function robotDiagnostics({ format, node, entries }: ComponentContext): string[] {
  if (!isRobot(format, node)) return [];
  if (!tableOf(node) && !format.childrenOf(node).length)
    return [`The links of ${fileOf(entries)} are not in the scene. Re-import the robot to see and edit them.`];
  const lost = robotOf(format, node)?.joints.filter((joint) => !joint.node) ?? [];
  if (!lost.length) return [];
  const names = lost
    .slice(0, 3)
    .map(({ name }) => `"${name}"`)
    .join(', ');
  const others = lost.length > 3 ? ` and ${lost.length - 3} more` : '';
  return [
    `It has lost the node of the joint ${names}${others}, so nothing moves there. Re-import the robot to restore that.`,
  ];
}

export const robot: Component = {
  ...IMPORTED,
  key: 'urdf',
  otherEntries: {
    urdf: 'The path of the URDF or xacro file that this robot was imported from.',
    jointValues: "The robot's pose: a number for each joint that moves, in radians or meters.",
  },
  label: 'Robot',
  icon: 'robot',
  isOn: hasEntries,
  linkedFile: fileOf,
  withoutFile: 'The robot cannot be re-imported',
  diagnostics: robotDiagnostics,
  remove(entries) {
    const named = Object.keys(argumentsOf(entries)).map((name) => `xacroArg:${name}`);
    const keys = hasEntries(entries) ? ['urdf', 'jointValues', 'showColliders', 'xacroArgs', ...named] : [];
    return Object.fromEntries(keys.map((key) => [key, undefined]));
  },
};

/** Marks the placeholder box of a robot's missing mesh. The entry holds the reason. */
export const missingMesh: Component = {
  ...IMPORTED,
  key: 'missingMesh',
  otherEntries: { missingMesh: 'Why a box stands in for this mesh of a robot.' },
  label: 'Missing Mesh',
  icon: 'warning',
  isOn: (entries) => asString(entries('missingMesh')) !== '',
  remove: (entries) => (asString(entries('missingMesh')) ? { missingMesh: undefined } : {}),
  diagnostics: ({ entries }) => [
    `${asString(entries('missingMesh'))} A box stands in for it. Restore the file, then re-import the robot.`,
  ],
};

export const articulation = defineComponent({
  key: 'articulation',
  needs: () => ['play', 'physics'],
  label: 'Articulation',
  icon: 'robot',
  // With one substep, a light object slips out of a gripper.
  substeps: 4,
  // It is added by the Simulate checkbox of the Robot section, and not from the list.
  suits: () => false,
  diagnostics: ({ format, node }) =>
    isRobot(format, node)
      ? [whyTooManyLinks(robotOf(format, node)?.links.length ?? 0) ?? []].flat()
      : ['Only a robot can be an articulation. Import a .urdf or .xacro file, and simulate that.'],
  fields: {
    fixedbase: toggle({
      label: 'Fixed base',
      default: true,
      hint: 'Bolts the base to the world. Off for a robot that travels',
    }),
    stiffness: number({
      label: 'Stiffness',
      default: 500,
      min: 0,
      step: 10,
      hint: 'How hard each joint is pulled to its target, in N·m/rad or N/m. 0 leaves the joints slack',
    }),
    damping: number({
      label: 'Damping',
      default: 50,
      min: 0,
      step: 1,
      hint: 'How hard each joint resists speed, in N·m·s/rad or N·s/m',
    }),
    maxforce: number({
      label: 'Max force',
      default: 1e6,
      min: 0,
      step: 10,
      hint: 'The most that a joint exerts, in N·m or N',
    }),
    selfcollision: toggle({ label: 'Self-collision', default: false, hint: 'Links that no joint connects collide' }),
    iterations: integer({ label: 'Iterations', default: 12, min: 1, max: 255, hint: 'More is stiffer and slower' }),
    density: number({
      label: 'Density',
      default: 1000,
      min: 0.001,
      step: 10,
      unit: 'kg/m³',
      hint: 'For links that have no mass',
    }),
  },
});

export type ArticulationSettings = ReturnType<typeof articulation.read>;

export function isSimulatedLink(format: Format, node: Node): boolean {
  return isLink(format, node) && articulation.isOn(entriesOf(format, robotAbove(format, node)!));
}
