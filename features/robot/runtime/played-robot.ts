import { Matrix4, Quaternion, Vector3 } from 'three';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { posedMatrix, restUnder, settledValues } from '../model/kinematics';
import { movingJoints, type Robot, type RobotJoint } from '../model/table';

const unused = new Vector3();

/** A robot during Play. A script or its articulation sets its joints. */
export class PlayedRobot {
  /** Its degrees of freedom, in the order of the inspector. */
  readonly joints: RobotJoint<Actor>[];

  /** @param shown The values that the joints' nodes are posed at. */
  constructor(
    private readonly play: PlayContext,
    readonly model: Robot<Actor>,
    shown: readonly number[],
  ) {
    this.joints = movingJoints(model);
    const wanted = this.values();
    this.joints.forEach((joint, i) => {
      joint.value = shown[i] ?? 0;
      if (joint.node) joint.rest = restUnder(joint, joint.node.object.matrix.elements, joint.value);
    });
    this.pose(wanted);
  }

  values(): number[] {
    return this.joints.map(({ value }) => value);
  }

  /** Poses the joints within their limits, with mimic joints following their leaders. */
  pose(wanted: readonly number[]): void {
    for (const [i, value] of settledValues(this.joints, wanted).entries())
      if (value !== this.joints[i]!.value) this.show(this.joints[i]!, value);
  }

  /** @param isStep Whether a physics step moved it. The view then interpolates from the last value. */
  show(joint: RobotJoint<Actor>, value: number, isStep = false): void {
    joint.value = value;
    if (joint.node) placeActor(this.play, joint.node, posedMatrix(joint, value), isStep);
  }

  /** Where the end effector would be in the world. */
  endEffectorAt(values: readonly number[]): Matrix4 {
    const { links, root, endEffector } = this.model;
    const target = new Matrix4();
    let actor: Actor | undefined = (links.find(({ name }) => name === endEffector) ?? links.at(-1))?.node ?? root;
    for (; actor && actor !== root; actor = this.play.parentOf(actor)) {
      const i = this.joints.findIndex(({ node }) => node === actor);
      target.premultiply(
        i < 0 ? actor.object.matrix : posedMatrix(this.joints[i]!, values[i]!).scale(actor.object.scale),
      );
    }
    return target.premultiply(worldMatrixOf(root.object));
  }
}

/** Gives an actor the position and rotation of `local`, and keeps its scale. */
export function placeActor(play: PlayContext, actor: Actor, local: Matrix4, isStep: boolean): void {
  const { object } = actor;
  actor.previous = isStep ? (actor.previous ?? { position: new Vector3(), quaternion: new Quaternion() }) : undefined;
  actor.previous?.position.copy(object.position);
  actor.previous?.quaternion.copy(object.quaternion);
  local.decompose(object.position, object.quaternion, unused);
  object.updateMatrix();
  play.markMoved(actor);
}
