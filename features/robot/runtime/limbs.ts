// Builds a robot's bodies and joints. Links that fixed joints connect are one body, called a limb.
import type PhysX from 'physx-js-webidl';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { physics as physicsComponent } from '../../../core/model/components/physics';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { fitted, primitiveOf, type Planned } from '../../../core/runtime/physics/collider-plan';
import { collidersFor } from '../../../core/runtime/physics/colliders';
import type { MeshCooker } from '../../../core/runtime/physics/cooking';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { rigidMatrixOf, splitPose } from '../../../core/runtime/physics/poses';
import { boundsOf } from '../../../core/scene/objects/geometry-entry';
import type { ArticulationSettings } from '../model/components';
import { posedMatrix } from '../model/kinematics';
import type { RobotJoint, RobotLink } from '../model/table';
import { ArticulatedJoint } from './articulated-joint';
import type { LinkShapes } from './link-shapes';
import { LinkTree } from './link-tree';
import { massPartsOfLink, setMass, type MassPart } from './mass';
import type { PlayedRobot } from './played-robot';
import { tireOf } from './tires';

const X = new Vector3(1, 0, 0);

export interface Limb {
  tree: LinkTree;
  link: PhysX.PxArticulationLink;
  /** The base of a tree has no `parent` and no `joint`. */
  parent?: Limb;
  joint?: ArticulatedJoint;
  /** The node that is its frame. The intermediate bodies of a planar joint have none. */
  node?: Actor;
  /** From the world to the body, as it was built. */
  inverse: Matrix4;
  massParts: MassPart[];
}

export interface RobotParts {
  /** The link that no joint is above. */
  baseLink: RobotLink<Actor>;
  shapes: LinkShapes;
  cooker: MeshCooker;
}

export class LimbBuilder {
  /** Parents come first. */
  readonly limbs: Limb[] = [];

  constructor(
    private readonly physics: PhysicsWorld,
    private readonly play: PlayContext,
    private readonly robot: PlayedRobot,
    private readonly settings: ArticulationSettings,
    private readonly parts: RobotParts,
  ) {
    const base = this.addLimb(parts.baseLink.node);
    this.claim(robot.model.root, base);
    this.addBelow(robot.model.root, base);
    const parents = new Set(this.limbs.map(({ parent }) => parent));
    for (const limb of this.limbs)
      setMass(physics.engine, limb.link, limb.massParts, parents.has(limb) && Boolean(limb.joint));
  }

  private addBelow(actor: Actor, limb: Limb): void {
    const { links, joints } = this.robot.model;
    const link = links.find(({ node }) => node === actor);
    if (link) this.addLink(link, limb);
    for (const child of this.play.childrenOf(actor)) {
      const rule = joints.find(({ node, type, freedom }) => node === child && (type !== 'fixed' || freedom));
      this.addBelow(child, rule ? this.claim(child, this.addJoint(rule, limb)) : limb);
    }
  }

  private addLimb(frame: Actor, parent?: Limb): Limb {
    const [position, quaternion] = splitPose(worldMatrixOf(frame.object));
    const tree = parent?.tree ?? new LinkTree(this.physics.engine, this.settings);
    const link = tree.addLink(parent?.link, position, quaternion);
    this.limbs.push({ tree, link, parent, inverse: rigidMatrixOf({ position, quaternion }).invert(), massParts: [] });
    return this.limbs.at(-1)!;
  }

  private addJoint(rule: RobotJoint<Actor>, parent: Limb): Limb {
    const node = rule.node!;
    if (rule.freedom === 'floating') return this.addLimb(node);
    if (rule.freedom === 'planar')
      return planarFreedoms(rule).reduce(
        (above, each) => this.addFreedom(each, node, worldMatrixOf(node.object), above, true),
        parent,
      );
    return this.addFreedom(
      rule,
      node,
      worldMatrixOf(this.play.parentOf(node)!.object).multiply(posedMatrix(rule, 0)),
      parent,
    );
  }

  /** @param zero Where the joint's node is in the world while its value is zero. */
  private addFreedom(rule: RobotJoint<Actor>, node: Actor, zero: Matrix4, parent: Limb, isPassive = false): Limb {
    const { engine } = this.physics;
    const limb = this.addLimb(node, parent);
    // PhysX turns and slides along the X of a joint's frames.
    const alongAxis = new Quaternion().setFromUnitVectors(X, new Vector3(...rule.axis));
    const [position, quaternion] = splitPose(parent.inverse.clone().multiply(zero));
    limb.link.getInboundJoint().setParentPose(engine.pose(position, quaternion.multiply(alongAxis)));
    limb.link.getInboundJoint().setChildPose(engine.pose(undefined, alongAxis));
    limb.joint = new ArticulatedJoint(limb.tree, rule, limb.link, this.settings, zero.getMaxScaleOnAxis(), isPassive);
    return limb;
  }

  /** Registers the limb as the node's body, so that joints, rays, touches and sensors find it and report the robot. */
  private claim(node: Actor, limb: Limb): Limb {
    this.physics.solids.add(limb.link, node, this.robot.model.root);
    return Object.assign(limb, { node });
  }

  private addLink({ node, inertial }: RobotLink<Actor>, limb: Limb): void {
    const { engine, solids } = this.physics;
    const inBody = limb.inverse.clone().multiply(worldMatrixOf(node.object));
    const shapes = this.parts.shapes.get(node) ?? [];
    const parts = shapes.map(({ geometry, matrix }) => ({ geometry, matrix: inBody.clone().multiply(matrix) }));
    const colliders = parts.flatMap((part) => {
      const [primitive, tire] = [primitiveOf(part), limb.joint && tireOf(engine, part, limb.joint.rule)];
      const plan: Planned = primitive
        ? fitted(primitive, boundsOf(part.geometry), part.matrix)
        : { type: 'hull', part };
      return tire ?? collidersFor(this.parts.cooker, [plan], () => {});
    });
    // The box in place of a missing mesh says nothing of where the mass is.
    const weighed = inertial && shapes.some(({ isStandIn }) => isStandIn) ? [] : colliders;
    limb.massParts.push(...massPartsOfLink(engine, weighed, inertial, inBody, this.settings.density));

    const surface = [node, this.robot.model.root].find(({ entries }) => physicsComponent.isOn(entries)) ?? node;
    const { friction, restitution } = physicsComponent.read(surface.entries);
    for (const collider of colliders) solids.attach(limb.link, collider, solids.material(friction, restitution));
  }
}

/** Splits a planar joint into two sliders across its axis and a hinge about it. About Z, the sliders are X and Y. */
function planarFreedoms(joint: RobotJoint<Actor>): RobotJoint<Actor>[] {
  const { name, axis, parent, child, rest, damping, friction } = joint;
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 0, 1), new Vector3(...axis));
  const across = (x: number, y: number) => new Vector3(x, y, 0).applyQuaternion(turn).toArray();
  const shared = { parent, child, rest, damping, friction, value: 0 };
  return [
    { ...shared, name: `${name}_x`, type: 'prismatic', axis: across(1, 0) },
    { ...shared, name: `${name}_y`, type: 'prismatic', axis: across(0, 1) },
    { ...shared, name: `${name}_angle`, type: 'revolute', axis },
  ];
}
