// What a user's session sees of a run.
import { Matrix4, Quaternion, Vector3, type Vector3Like } from 'three';
import { UserError } from '../../core/errors';
import { worldMatrixOf, type Actor, type PlayContext } from '../../core/runtime/context/play-context';
import type { Body } from '../../core/runtime/physics/body';
import { startedPhysics } from '../../core/runtime/physics/physics-world';
import { articulationOf } from '../../features/robot/runtime';
import type { Articulation } from '../../features/robot/runtime/articulation';
import { COLUMNS } from '../../features/sensor/model/csv';
import { sensorsOf } from '../../features/sensor/runtime';
import type { LiveSensor } from '../../features/sensor/runtime/live-sensor';
import { findNode } from '../../kit/cli/find-node';
import type * as Api from './types';
import { keyCodesOf, requireNumbers } from '../../kit/cli/api-values';

const listOf = ({ x, y, z }: Vector3Like): Api.Vec3 => [x, y, z];
const vectorOf = (name: string, list: Api.Vec3): Vector3 => new Vector3(...requireNumbers(name, list, 3));

export class ApiRun implements Api.Run {
  hasEnded = false;
  readonly #stage: PlayContext;
  readonly #found = new Map<string, Api.PlayedNode>();

  constructor(play: PlayContext) {
    this.#stage = play;
  }

  get time(): number {
    return this.#stage.clock.simTime;
  }

  get frames(): number {
    return this.#stage.clock.frames;
  }

  find(nameOrId: string): Api.PlayedNode {
    const play = this.#stage;
    if (!this.#found.has(nameOrId)) {
      const { handle } = findNode(play.graph.format, nameOrId);
      this.#found.set(
        nameOrId,
        playedNode(
          play,
          play.actors.find(({ node }) => node.handle === handle)!,
        ),
      );
    }
    return this.#found.get(nameOrId)!;
  }

  holdKeys(...names: string[]): void {
    this.#stage.keys = keyCodesOf(names);
  }

  end(): void {
    this.hasEnded = true;
  }
}

function playedNode(play: PlayContext, actor: Actor): Api.PlayedNode {
  const { object } = actor;
  const [body, articulation] = [startedPhysics(play)?.bodyOf(actor), articulationOf(play, actor)];
  const world = (): Matrix4 => worldMatrixOf(object);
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
    robot: articulation && playedRobot(articulation),
    readings: () => sensorsOf(play).flatMap((sensor) => (sensor.actor === actor ? readingOf(sensor) : [])),
  };
}

function readingOf({ latest, type, source, scan }: LiveSensor): Api.Reading[] {
  if (!latest) return [];
  const values = Object.fromEntries(COLUMNS[type].map((column, i) => [column, latest[i]!]));
  return [{ joint: source.joint, values, ranges: scan?.ranges.slice() }];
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

function playedRobot(articulation: Articulation): Api.PlayedRobot {
  const { joints } = articulation;
  const names = joints.map(({ name }) => name);
  const read = (reading: 'position' | 'velocity') =>
    Object.fromEntries(joints.map((joint) => [joint.name, joint[reading]()]));
  return {
    get positions() {
      return read('position');
    },
    get velocities() {
      return read('velocity');
    },
    setTargets(targets) {
      const unknown = Object.keys(targets).find((name) => !names.includes(name));
      if (unknown !== undefined) throw new UserError(`There is no joint "${unknown}". There are: ${names.join(', ')}.`);
      const all = joints.map(({ name, target }) => (Object.hasOwn(targets, name) ? targets[name]! : target));
      articulation.setTargets(requireNumbers('setTargets', all, all.length));
    },
  };
}
