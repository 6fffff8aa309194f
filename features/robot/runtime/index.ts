import { Matrix4 } from 'three';
import { asList, asNumber, asObject, type JsonObject } from '../../../core/document/json';
import { messageOf } from '../../../core/errors';
import { defineFeature } from '../../../core/facet';
import { script } from '../../../core/model/components/script';
import { isSkewed } from '../../../core/model/nodes/placement';
import { decompose } from '../../../core/model/nodes/transform';
import type { NodeActor } from '../../../core/runtime/context/play-context';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import type { Requests } from '../../../core/runtime/context/requests';
import { Resource } from '../../../core/runtime/context/resources';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import { COLLIDER_TESTS } from '../../../core/runtime/diagnostics';
import { MeshCooker } from '../../../core/runtime/physics/cooking';
import { isWithinReach } from '../../../core/runtime/physics/parts';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import { articulation, whyTooManyLinks } from '../model/components';
import type { RobotDescription } from '../model/description';
import { tableByNames } from '../model/new-table';
import { completedInertial, completedJoint } from '../model/older-tables';
import { loadsRobots } from '../model/script-robots';
import { isRobot, needsDescription, robotOf, tableOf, type Robot } from '../model/table';
import { Articulation } from './articulation';
import { hasShapes, isLinkCollider, shapesInScene, type LinkShapes } from './link-shapes';
import { PlayedRobot } from './played-robot';
import type { RobotLibrary } from './robot-library';
import { robotRequests } from './robot-requests';

const ROBOTS = new Resource<RobotSystem>();

async function startRobots(play: PlayContext): Promise<System | undefined> {
  const { format } = play.graph;
  const isWanted = ({ node, entries }: NodeActor): boolean => isRobot(format, node) || articulation.isOn(entries);
  const roots = play.actors.filter(isWanted);
  if (!roots.length && !play.actorsWith(script).length) return undefined;
  const system = play.resources.set(ROBOTS, new RobotSystem(play));
  for (const root of roots) await system.add(root);
  return system;
}

/** The simulated robot that this node is, or is a part of. For systems that come after this one. */
export const articulationOf = (play: PlayContext, actor: Actor): Articulation | undefined =>
  play.resources.get(ROBOTS)?.articulationOf(actor);

export class RobotSystem implements System {
  readonly requests: Requests;
  readonly robots = new Map<Actor, PlayedRobot>();
  /** Loaded only if a URDF has to be read. */
  library: RobotLibrary | undefined;
  private readonly articulations = new Map<Actor, Articulation>();
  private cooker: MeshCooker | undefined;

  constructor(private readonly play: PlayContext) {
    this.requests = robotRequests(this, play);
  }

  articulationOf(actor: Actor | undefined): Articulation | undefined {
    return actor && (this.articulations.get(actor) ?? this.articulationOf(this.play.parentOf(actor)));
  }

  async prepare(sources: readonly string[], files: ReadonlyMap<string, Uint8Array>): Promise<void> {
    if (loadsRobots(sources)) await (await this.loadLibrary()).prefetch(sources, files);
  }

  adopt(robot: PlayedRobot): PlayedRobot {
    this.robots.set(robot.model.root, robot);
    robot.model.root.kind = 'Robot';
    return robot;
  }

  async add(root: NodeActor): Promise<void> {
    const { play } = this;
    const { format } = play.graph;
    const warn = (text: string): void => play.warnAbout(root, text);
    if (!isRobot(format, root.node)) return warn('It is not a robot, so it is not simulated as one.');
    const isSimulated = articulation.isOn(root.entries);
    let table = tableOf(root.node);
    let description: RobotDescription | undefined;
    try {
      if (needsDescription(table, isSimulated)) description = await (await this.loadLibrary()).describe(root.entries);
    } catch (error) {
      if (!table) return warn(`${messageOf(error)} Its joints cannot move until it is re-imported.`);
      const lacking = table.inertials ? '' : ', and its masses follow from its density';
      warn(
        `${messageOf(error)} So its joints have no damping, friction, or effort and speed limits${lacking}. Re-import it to store them.`,
      );
    }
    table ??= tableByNames(format, root.node, description!);
    const robot = this.adopt(
      asList(table.links).length || !description
        ? this.fromDocument(root, table, description)
        : await (await this.loadLibrary()).spawnLinks(root, description),
    );
    if (!isSimulated) return;
    const refusal = await this.simulate(robot, description);
    if (refusal) warn(`${refusal} It is not simulated.`);
  }

  private async loadLibrary(): Promise<RobotLibrary> {
    const { RobotLibrary } = await import('./robot-library');
    return (this.library ??= new RobotLibrary(this.play));
  }

  private fromDocument(root: NodeActor, table: JsonObject, description?: RobotDescription): PlayedRobot {
    const { play } = this;
    const { links, joints, endEffector } = robotOf(play.graph.format, root.node, table)!;
    const described = <T extends { name: string }>(list: T[] = [], name: string) =>
      list.find((each) => each.name === name);
    const model: Robot<Actor> = {
      root,
      endEffector,
      links: links.map(({ name, node, inertial }) => ({
        name,
        node: play.actorOfNode(node),
        inertial: completedInertial(inertial, described(description?.links, name)?.inertial),
      })),
      joints: joints.map((joint) => ({
        ...completedJoint(joint, described(description?.joints, joint.name)),
        node: joint.node && play.actorOfNode(joint.node),
      })),
    };
    const moving = asList(table.joints).filter((_, i) => joints[i]!.type !== 'fixed');
    const shown = moving.map((joint) => asNumber(asObject(joint).value, 0));
    return new PlayedRobot(play, model, shown);
  }

  /** @returns Why not, if it cannot be. */
  private async simulate(robot: PlayedRobot, description: RobotDescription | undefined) {
    const { play } = this;
    const { root, links, joints } = robot.model;
    const excess = whyTooManyLinks(links.length);
    if (excess) return excess;
    const isBelowJoint = (actor: Actor | undefined): boolean =>
      Boolean(actor) &&
      actor !== root &&
      (joints.some(({ node }) => node === actor) || isBelowJoint(play.parentOf(actor!)));
    const baseLink = links.find(({ node }) => !isBelowJoint(node));
    if (!baseLink) return 'It has lost its base link. Re-import it.';
    const frames = [root, ...links.map(({ node }) => node), ...robot.joints.flatMap(({ node }) => node ?? [])];
    const worlds = frames.map(({ object }) => worldMatrixOf(object));
    if (!worlds.every(isEvenlyScaled))
      return 'Its scale is uneven, mirrored or zero. Give X, Y and Z one positive scale.';
    if (!worlds.every((world) => isWithinReach([], world))) return 'It is too large or too far away.';

    const shapes = await this.shapesOf(robot, description);
    const physics = await physicsOf(play);
    const cooker = (this.cooker ??= new MeshCooker(physics.engine));
    const settings = articulation.read(root.entries);
    this.articulations.set(root, new Articulation(physics, play, robot, settings, { baseLink, shapes, cooker }));
    return undefined;
  }

  /** The document's collision shapes, or else the URDF's, or else the visual meshes. */
  private async shapesOf({ model }: PlayedRobot, description?: RobotDescription): Promise<LinkShapes> {
    const own = shapesInScene(this.play, model, false);
    if (hasShapes(own)) return own;
    if (!description?.links.some(({ collisions }) => collisions.length)) return shapesInScene(this.play, model, true);
    const named = await (await this.loadLibrary()).collisionShapes(model.root, description);
    return new Map(model.links.map(({ name, node }) => [node, named.get(name) ?? []]));
  }
}

function isEvenlyScaled({ elements }: Matrix4): boolean {
  const { scale } = decompose(elements);
  return !isSkewed(elements) && Math.min(...scale) > 1e-6 && Math.max(...scale) < 1.001 * Math.min(...scale);
}

export default defineFeature(
  defineSystem({ name: 'robots', provides: ['bodies'], after: ['physics'], create: startRobots }),
  COLLIDER_TESTS.of([(play, maker, actor) => articulationOf(play, maker) && isLinkCollider(play, maker, actor)]),
);
