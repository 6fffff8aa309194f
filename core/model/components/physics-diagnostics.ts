// What is wrong with a body. Problems and the console of Play say it in the same words.
import type { Matrix4 } from 'three';
import { asString } from '../../document/json';
import { Facet } from '../../facet';
import { nodesUnder } from '../nodes/format';
import { worldMatrixOf } from '../nodes/placement';
import { nodeRef } from './fields';
import { isFlat } from './flatness';
import type { PhysicsSettings } from './physics';
import { geometryTest, pointsIn } from './stored-geometry';
import type { ComponentContext } from './traits';

export const FLAT_HULL = 'Its mesh is flat, so it has no hull and collides as a thin box. Choose the Box shape.';
export const TRIGGER_HULL =
  'A trigger needs an inside, so it is a convex hull and not its triangles. Choose Convex pieces to keep a hollow.';

/** A copy of the joint's Body B field. Importing that would be a cycle. */
const JOINT_BODY = nodeRef({ label: 'Body B', entry: 'jointBody', none: '' });

/** @param world The node's world matrix. */
export function bodyProblems({ body, shape, trigger }: PhysicsSettings, world: Matrix4): string[] {
  const volume = world.determinant();
  const problems = [
    volume === 0 && 'It has a scale of 0, so its collider is only 2 mm thick. Give it a size.',
    volume < 0 &&
      'It has a mirrored scale. Its collider is mirrored too, but may not be in threepp. Make the scale positive.',
    shape === 'trimesh' &&
      (trigger
        ? TRIGGER_HULL
        : body === 'dynamic' &&
          'A triangle mesh cannot be dynamic, so it is static. Choose Convex hull to let it move.'),
  ];
  return problems.filter((problem) => problem !== false);
}

/** A dynamic trigger falls through the floor, unless a joint holds it. */
export function fallingTriggerProblems(
  { format, node, names }: ComponentContext,
  { body, trigger }: PhysicsSettings,
): string[] {
  if (body !== 'dynamic' || !trigger) return [];
  const own = new Set(nodesUnder(format, node));
  const isHeld = nodesUnder(format).some(
    (each) => format.entryOf(each, 'joint') && (own.has(each) || own.has(names.picked(each, JOINT_BODY)!)),
  );
  return isHeld ? [] : ['It is a dynamic trigger, so it falls through everything. Make its body static or kinematic.'];
}

/** For a kind of body that a feature simulates, in place of the checks of a rigid one. */
export const BODY_CHECKS = new Facet<{
  body: PhysicsSettings['body'];
  diagnostics(context: ComponentContext): string[];
}>('model');

export function physicsDiagnostics(context: ComponentContext, settings: PhysicsSettings): string[] {
  const { body, shape, trigger } = settings;
  const own = BODY_CHECKS.all.find((check) => check.body === body);
  if (own) return own.diagnostics(context);
  const problems = [
    ...bodyProblems(settings, worldMatrixOf(context.format, context.node)),
    ...fallingTriggerProblems(context, settings),
  ];
  const isHull = ['auto', 'convex', 'pieces'].includes(shape) && (trigger || body !== 'static');
  return isHull && hasFlatMesh(context) ? [...problems, FLAT_HULL] : problems;
}

const hasFlatMesh = geometryTest((entry) => {
  const points = pointsIn(entry);
  return points ? isFlat(points) : /^(Plane|Circle|Ring|Shape)(Buffer)?Geometry$/.test(asString(entry.type));
});
