import type { Need } from '../needs';
import { defineComponent, type Entries, type EntryChanges } from './component';
import { choice, integer, number, toggle, type FieldValue, type Values, type ValuesOf } from './fields';
import { physicsDiagnostics } from './physics-diagnostics';

/** Along the longest side of a soft body. The cost of a step grows with its cube. */
export const MAX_SOFT_CELLS = 6;

const isSoft = ({ body }: Values): boolean => body === 'soft';
const isRigid = (values: Values): boolean => !isSoft(values);
const isInPieces = (values: Values): boolean =>
  isRigid(values) && values.shape === 'pieces' && (values.body !== 'static' || values.trigger === true);

const FIELDS = {
  body: choice({
    label: 'Body',
    default: 'dynamic',
    options: { static: 'Static', dynamic: 'Dynamic', kinematic: 'Kinematic', soft: 'Soft' },
    hint: 'Static never moves, dynamic is moved by forces, kinematic is moved by a script, and soft bends',
  }),
  shape: choice({
    label: 'Shape',
    default: 'auto',
    options: {
      auto: 'Auto',
      box: 'Box',
      sphere: 'Sphere',
      capsule: 'Capsule',
      convex: 'Convex hull',
      trimesh: 'Triangle mesh',
      pieces: 'Convex pieces',
    },
    hint: 'What the body collides as. Auto follows the geometry, and a static mesh is exact unless it is given a primitive',
    shown: isRigid,
  }),
  trigger: toggle({
    label: 'Trigger',
    default: false,
    hint: 'Other bodies pass through it, and scripts hear of that',
    shown: isRigid,
  }),
  mass: number({
    label: 'Mass',
    default: 1,
    min: 0.001,
    unit: 'kg',
    shown: ({ body }) => body === 'dynamic' || body === 'soft',
  }),
  friction: number({ label: 'Friction', default: 0.5, min: 0, hint: '0 is ice, 1 is rubber' }),
  restitution: number({
    label: 'Restitution',
    default: 0.2,
    min: 0,
    max: 1,
    hint: '0 does not bounce, 1 loses no speed',
    shown: isRigid,
  }),
  young: number({
    label: 'Stiffness',
    default: 1e6,
    min: 1e3,
    step: 1e4,
    unit: 'Pa',
    hint: '10,000 is jelly, and 1,000,000 is rubber',
    shown: isSoft,
  }),
  poisson: number({
    label: 'Poisson ratio',
    default: 0.45,
    min: 0,
    max: 0.49,
    hint: '0 squashes freely, and 0.49 keeps its volume',
    shown: isSoft,
  }),
  voxel: integer({
    label: 'Resolution',
    default: 10,
    min: 2,
    max: 64,
    hint: `Cells along its longest side. Play uses at most ${MAX_SOFT_CELLS}`,
    shown: isSoft,
  }),
  iterations: integer({
    label: 'Iterations',
    default: 20,
    min: 1,
    hint: 'More hold a stiff body better, and cost more',
    shown: isSoft,
  }),
  selfcollision: toggle({ label: 'Self-collision', default: false, shown: isSoft }),
  hulls: integer({
    label: 'Most hulls',
    default: 16,
    min: 1,
    hint: 'More follow a hollow more closely, and cost more in each step',
    shown: isInPieces,
  }),
  hullverts: integer({ label: 'Hull vertices', default: 64, min: 4, shown: isInPieces }),
  voxels: integer({
    label: 'Voxels',
    default: 100_000,
    min: 1,
    step: 10_000,
    hint: 'More find thinner walls, and take longer to split',
    shown: isInPieces,
  }),
};

export type PhysicsSettings = ValuesOf<typeof FIELDS>;
export type BodyKind = 'static' | 'dynamic' | 'kinematic';

const declared = defineComponent({
  key: 'physics',
  label: 'Physics',
  icon: 'weight',
  fields: FIELDS,
  needs(entries): Need[] {
    const { body, shape } = declared.read(entries);
    return body === 'soft' || shape === 'pieces' ? ['play', 'physics', 'rapier'] : ['play', 'physics'];
  },
  diagnostics: (context): string[] => physicsDiagnostics(context, declared.read(context.entries)),
});

export const physics = {
  ...declared,
  /** A dynamic trigger would fall through the floor, so a body that becomes a trigger becomes static. */
  setField(entries: Entries, name: string, value: FieldValue): EntryChanges {
    const changes = declared.setField(entries, name, value);
    const { body, trigger } = declared.read(entries);
    if (name !== 'trigger' || !value || trigger || body !== 'dynamic') return changes;
    return declared.setField((key) => changes[key] ?? entries(key), 'body', 'static');
  },
};

/** For a body that is not soft. PhysX cannot move a triangle mesh by forces, and a trigger is never one. */
export function bodyKindOf({ body, shape, trigger }: PhysicsSettings): BodyKind {
  return body === 'soft' || (body === 'dynamic' && shape === 'trimesh' && !trigger) ? 'static' : body;
}

export const PHYSICS_DEFAULTS = physics.read(() => undefined);
