// The mass of a body that is made of several links.
import type PhysX from 'physx-js-webidl';
import { Matrix3, Matrix4, Vector3 } from 'three';
import type { Vec3 } from '../../../core/model/nodes/transform';
import type { Collider } from '../../../core/runtime/physics/colliders';
import type { Engine } from '../../../core/runtime/physics/engine';
import { rigidMatrixOf } from '../../../core/runtime/physics/poses';
import { matrixOfPose } from '../model/kinematics';
import type { Inertial } from '../model/table';

/** In kg. PhysX needs mass in every link, but less in a frame between two joints, which carries the links below. */
const MIN_MASS = { alone: 1e-3, between: 1e-5 };
/** In m². A moment is at least the mass times this. */
const MIN_GYRATION_SQUARED = 1e-6;

/** The mass properties of one part of a body, in the body's axes. The inertia tensor is about `center`, per kilogram. */
export interface MassPart {
  mass: number;
  center: Vector3;
  tensor: Matrix3;
}

function placed({ mass, center, tensor }: MassPart, matrix: Matrix4): MassPart {
  const axes = new Matrix3().setFromMatrix4(matrix);
  const turned = axes.clone().multiply(tensor).multiply(axes.transpose());
  return { mass, center: center.clone().applyMatrix4(matrix), tensor: turned };
}

/** At a density of 1, so that its mass is its volume. */
function massOfCollider({ px }: Engine, { geometry, position, quaternion }: Collider): MassPart {
  const properties = new px.PxMassProperties(geometry);
  const { mass, inertiaTensor } = properties;
  const columns = (['column0', 'column1', 'column2'] as const).flatMap((key) =>
    new Vector3().copy(inertiaTensor[key]).toArray(),
  );
  const part = {
    mass,
    center: new Vector3().copy(properties.centerOfMass),
    tensor: new Matrix3().fromArray(columns).multiplyScalar(1 / mass),
  };
  px.destroy(properties);
  return placed(part, rigidMatrixOf({ position, quaternion }));
}

function massOfInertial({ mass, origin, moments, products = [0, 0, 0] }: Inertial, matrix: Matrix4): MassPart {
  const [[xx, yy, zz], [xy, xz, yz]] = [moments.map((moment) => Math.max(moment, 0)) as Vec3, products];
  const tensor = new Matrix3(xx, xy, xz, xy, yy, yz, xz, yz, zz).multiplyScalar(1 / mass);
  return placed({ mass, center: new Vector3(), tensor }, matrix.clone().multiply(matrixOfPose(origin)));
}

/**
 * A link's mass properties from its `<inertial>`. What that leaves out is computed from the colliders.
 * @param matrix Where the link is in its body.
 * @param density In kg/m³, for a link with no mass.
 */
export function massPartsOfLink(
  engine: Engine,
  colliders: readonly Collider[],
  inertial: Inertial | undefined,
  matrix: Matrix4,
  density: number,
): MassPart[] {
  const hasMoments = inertial?.moments.some((moment) => moment > 0);
  const parts = hasMoments ? [] : colliders.map((each) => massOfCollider(engine, each)).filter(({ mass }) => mass > 0);
  if (!inertial) return parts.map((part) => ({ ...part, mass: part.mass * Math.max(density, 0) }));
  const stated = massOfInertial(inertial, matrix);
  if (!parts.length) return [stated];
  const hasCenter = inertial.origin.slice(0, 3).some(Boolean);
  const shift = hasCenter ? stated.center.sub(centerOf(parts)) : new Vector3();
  const volume = massOf(parts);
  return parts.map((part) => ({ ...part, mass: (part.mass * inertial.mass) / volume, center: part.center.add(shift) }));
}

const massOf = (parts: readonly MassPart[]): number => parts.reduce((sum, { mass }) => sum + mass, 0);

function centerOf(parts: readonly MassPart[]): Vector3 {
  const total = massOf(parts) || 1;
  return parts.reduce((sum, { center, mass }) => sum.addScaledVector(center, mass / total), new Vector3());
}

export function setMass(
  engine: Engine,
  body: PhysX.PxRigidBody,
  parts: readonly MassPart[],
  isBetweenJoints: boolean,
): void {
  const mass = Math.max(massOf(parts) || (isBetweenJoints ? 0 : MIN_MASS.alone), MIN_MASS.between);
  const center = centerOf(parts);
  const total = new Array<number>(9).fill(0);
  for (const part of parts) {
    const away = part.center.clone().sub(center);
    part.tensor.elements.forEach((own, at) => {
      const [row, column] = [at % 3, Math.floor(at / 3)];
      const shift = (row === column ? away.lengthSq() : 0) - away.getComponent(row) * away.getComponent(column);
      total[at]! += part.mass * (own + shift);
    });
  }
  const { px } = engine;
  const [tensor, axes] = [new px.PxMat33(), new px.PxQuat()];
  engine.floatsAt(tensor, 9).set(total);
  const moments = new Vector3().copy(engine.staticsOf(px.PxMassProperties).getMassSpaceInertia(tensor, axes));
  body.setMass(mass);
  body.setMassSpaceInertiaTensor(engine.vector(moments.clampScalar(mass * MIN_GYRATION_SQUARED, Infinity)));
  body.setCMassLocalPose(engine.pose(center, axes));
  px.destroy(tensor);
  px.destroy(axes);
}
