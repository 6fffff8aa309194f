// The mass of a body that is made of several links.
import type PhysX from 'physx-js-webidl';
import { Matrix3, Matrix4, Vector3 } from 'three';
import type { Vec3 } from '../../../core/model/nodes/transform';
import type { Collider } from '../../../core/runtime/physics/colliders';
import type { Engine } from '../../../core/runtime/physics/engine';
import { rigidMatrixOf } from '../../../core/runtime/physics/poses';
import { matrixOfPose } from '../model/kinematics';
import type { Inertial } from '../model/table';

/** PhysX cannot move nothing. A frame between two joints needs less, because it carries the links below it. */
const MIN_MASS = { alone: 1e-3, between: 1e-5 };
/** In m². A moment is at least the mass times this. */
const MIN_GYRATION_SQUARED = 1e-6;

/** In the body's axes. The tensor is about `centre`, for one kilogram. */
export interface Lump {
  mass: number;
  centre: Vector3;
  tensor: Matrix3;
}

function placed({ mass, centre, tensor }: Lump, matrix: Matrix4): Lump {
  const axes = new Matrix3().setFromMatrix4(matrix);
  const turned = axes.clone().multiply(tensor).multiply(axes.transpose());
  return { mass, centre: centre.clone().applyMatrix4(matrix), tensor: turned };
}

/** Its mass is its volume. */
function lumpOfCollider({ px }: Engine, { geometry, position, quaternion }: Collider): Lump {
  const properties = new px.PxMassProperties(geometry);
  const { mass, inertiaTensor } = properties;
  const columns = (['column0', 'column1', 'column2'] as const).flatMap((key) =>
    new Vector3().copy(inertiaTensor[key]).toArray(),
  );
  const lump = {
    mass,
    centre: new Vector3().copy(properties.centerOfMass),
    tensor: new Matrix3().fromArray(columns).multiplyScalar(1 / mass),
  };
  px.destroy(properties);
  return placed(lump, rigidMatrixOf({ position, quaternion }));
}

function lumpOfInertial({ mass, origin, moments, products = [0, 0, 0] }: Inertial, matrix: Matrix4): Lump {
  const [[xx, yy, zz], [xy, xz, yz]] = [moments.map((moment) => Math.max(moment, 0)) as Vec3, products];
  const tensor = new Matrix3(xx, xy, xz, xy, yy, yz, xz, yz, zz).multiplyScalar(1 / mass);
  return placed({ mass, centre: new Vector3(), tensor }, matrix.clone().multiply(matrixOfPose(origin)));
}

/**
 * As `<inertial>` gives them. What that leaves out follows from the colliders.
 * @param matrix Where the link is in its body.
 * @param density For a link with no mass.
 */
export function lumpsOfLink(
  engine: Engine,
  colliders: readonly Collider[],
  inertial: Inertial | undefined,
  matrix: Matrix4,
  density: number,
): Lump[] {
  const hasMoments = inertial?.moments.some((moment) => moment > 0);
  const lumps = hasMoments ? [] : colliders.map((each) => lumpOfCollider(engine, each)).filter(({ mass }) => mass > 0);
  if (!inertial) return lumps.map((lump) => ({ ...lump, mass: lump.mass * Math.max(density, 0) }));
  const stated = lumpOfInertial(inertial, matrix);
  if (!lumps.length) return [stated];
  const hasCentre = inertial.origin.slice(0, 3).some(Boolean);
  const shift = hasCentre ? stated.centre.sub(centreOf(lumps)) : new Vector3();
  const volume = massOf(lumps);
  return lumps.map((lump) => ({ ...lump, mass: (lump.mass * inertial.mass) / volume, centre: lump.centre.add(shift) }));
}

const massOf = (lumps: readonly Lump[]): number => lumps.reduce((sum, { mass }) => sum + mass, 0);

function centreOf(lumps: readonly Lump[]): Vector3 {
  const total = massOf(lumps) || 1;
  return lumps.reduce((sum, { centre, mass }) => sum.addScaledVector(centre, mass / total), new Vector3());
}

export function setMass(
  engine: Engine,
  body: PhysX.PxRigidBody,
  lumps: readonly Lump[],
  isBetweenJoints: boolean,
): void {
  const mass = Math.max(massOf(lumps) || (isBetweenJoints ? 0 : MIN_MASS.alone), MIN_MASS.between);
  const centre = centreOf(lumps);
  const total = new Array<number>(9).fill(0);
  for (const lump of lumps) {
    const away = lump.centre.clone().sub(centre);
    lump.tensor.elements.forEach((own, at) => {
      const [row, column] = [at % 3, Math.floor(at / 3)];
      const shift = (row === column ? away.lengthSq() : 0) - away.getComponent(row) * away.getComponent(column);
      total[at]! += lump.mass * (own + shift);
    });
  }
  const { px } = engine;
  const [tensor, axes] = [new px.PxMat33(), new px.PxQuat()];
  engine.floatsAt(tensor, 9).set(total);
  const moments = new Vector3().copy(engine.staticsOf(px.PxMassProperties).getMassSpaceInertia(tensor, axes));
  body.setMass(mass);
  body.setMassSpaceInertiaTensor(engine.vector(moments.clampScalar(mass * MIN_GYRATION_SQUARED, Infinity)));
  body.setCMassLocalPose(engine.pose(centre, axes));
  px.destroy(tensor);
  px.destroy(axes);
}
