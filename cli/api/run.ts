// What a user's session sees of a run.
import { Matrix4, Quaternion, Vector3, type Vector3Like } from 'three';
import { getOrInsert } from '../../core/collections';
import { worldMatrixOf, type Actor, type PlayContext } from '../../core/runtime/context/play-context';
import type { Body } from '../../core/runtime/physics/body';
import { startedPhysics } from '../../core/runtime/physics/physics-world';
import { keyCodesOf, requireNumbers } from '../../kit/cli/api-values';
import type { PlayedMembers, PlayedMembersOf } from '../../kit/cli/extension-points';
import { findNode } from '../../core/model/nodes/find-node';
import type * as Api from './types';

const listOf = ({ x, y, z }: Vector3Like): Api.Vec3 => [x, y, z];
const vectorOf = (name: string, list: Api.Vec3): Vector3 => new Vector3(...requireNumbers(name, list, 3));

export class ApiRun implements Api.Run {
  hasEnded = false;
  readonly #play: PlayContext;
  readonly #members: PlayedMembersOf[];
  readonly #found = new Map<string, Api.PlayedNode>();

  /** @param members What features add to each node. */
  constructor(play: PlayContext, members: PlayedMembersOf[]) {
    this.#play = play;
    this.#members = members;
  }

  get time(): number {
    return this.#play.clock.simTime;
  }

  get frames(): number {
    return this.#play.clock.frames;
  }

  find(nameOrId: string): Api.PlayedNode {
    const play = this.#play;
    return getOrInsert(this.#found, nameOrId, () => {
      const { handle } = findNode(play.graph.format, nameOrId);
      const actor = play.actors.find(({ node }) => node.handle === handle)!;
      const added: Partial<PlayedMembers>[] = this.#members.map((membersOf) => membersOf(play, actor));
      return Object.assign(playedNode(play, actor), ...(added satisfies Partial<Api.PlayedNode>[])) as Api.PlayedNode;
    });
  }

  holdKeys(...names: string[]): void {
    this.#play.keys = keyCodesOf(names);
  }

  end(): void {
    this.hasEnded = true;
  }
}

function playedNode(play: PlayContext, actor: Actor): Api.PlayedNode {
  const { object } = actor;
  const world = (): Matrix4 => worldMatrixOf(object);
  const body = startedPhysics(play)?.bodyOf(actor);
  function place(): void {
    object.updateMatrix();
    play.markMoved(actor);
    if (body?.actor !== actor || body.kind !== 'dynamic') return;
    const [position, quaternion] = [new Vector3(), new Quaternion()];
    world().decompose(position, quaternion, new Vector3());
    body.teleport(position, quaternion);
  }
  return {
    get name() {
      return play.nameOf(actor);
    },
    get position() {
      return listOf(object.position);
    },
    set position(list) {
      object.position.copy(vectorOf('position', list));
      place();
    },
    get quaternion() {
      return object.quaternion.toArray();
    },
    set quaternion(list) {
      object.quaternion.fromArray(requireNumbers('quaternion', list, 4)).normalize();
      place();
    },
    get worldPosition() {
      return listOf(new Vector3().setFromMatrixPosition(world()));
    },
    body: body?.kind === 'dynamic' ? playedBody(body) : undefined,
    robot: undefined,
    readings: () => [],
  };
}

function playedBody(body: Body): Api.PlayedBody {
  const rigid = body.dynamic!;
  return {
    get mass() {
      return rigid.getMass();
    },
    get velocity() {
      return listOf(rigid.getLinearVelocity());
    },
    set velocity(list) {
      body.drive('velocity', vectorOf('velocity', list));
    },
    get angularVelocity() {
      return listOf(rigid.getAngularVelocity());
    },
    set angularVelocity(list) {
      body.drive('angular_velocity', vectorOf('angularVelocity', list));
    },
    applyForce: (list) => body.drive('force', vectorOf('applyForce', list)),
    applyImpulse: (list) => body.drive('impulse', vectorOf('applyImpulse', list)),
  };
}
