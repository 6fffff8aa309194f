// The mass of a body that is made of several links.
import type PhysX from 'physx-js-webidl';
import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { matrixOfPose } from '../../robots/kinematics';
import type { Inertial } from '../../robots/table';
import type { Collider } from '../physics/colliders';
import type { Engine } from '../physics/engine';

/** For a link that is only a frame between two joints. PhysX cannot move nothing. */
const [LEAST_MASS, LEAST_MOMENT] = [0.001, 1e-7];
const ONE = new Vector3(1, 1, 1);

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
export function lumpOfCollider({ px }: Engine, { geometry, position, quaternion }: Collider): Lump {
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
  return placed(lump, new Matrix4().compose(position ?? new Vector3(), quaternion ?? new Quaternion(), ONE));
}

/** @param matrix Where the link is in the body. */
export function lumpOfInertial({ mass, origin, moments }: Inertial, matrix: Matrix4): Lump {
  const [x, y, z] = moments.map((moment) => Math.max(moment, 0) / mass) as [number, number, number];
  const tensor = new Matrix3(x, 0, 0, 0, y, 0, 0, 0, z);
  return placed({ mass, centre: new Vector3(), tensor }, matrix.clone().multiply(matrixOfPose(origin)));
}

export function setMass(engine: Engine, body: PhysX.PxRigidBody, lumps: readonly Lump[]): void {
  const mass = Math.max(
    lumps.reduce((sum, lump) => sum + lump.mass, 0),
    LEAST_MASS,
  );
  const centre = lumps.reduce((sum, lump) => sum.addScaledVector(lump.centre, lump.mass / mass), new Vector3());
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
  body.setMassSpaceInertiaTensor(engine.vector(moments.clampScalar(Math.max(LEAST_MOMENT, mass * 1e-6), Infinity)));
  body.setCMassLocalPose(engine.pose(centre, axes));
  px.destroy(tensor);
  px.destroy(axes);
}
