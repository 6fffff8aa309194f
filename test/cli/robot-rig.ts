// Steps one imported robot in this process, with no Python, and hands a test its articulation.
import { Matrix4, Vector3 } from 'three';
import { modelToDocument } from '../../core/io/import/import-model';
import { applyIntents } from '../../core/model/intents';
import { Output } from '../../core/runtime/context/output';
import { worldMatrixOf } from '../../core/runtime/context/play-context';
import { startedPhysics } from '../../core/runtime/physics/physics-world';
import { Runtime } from '../../core/runtime/runtime';
import { articulationOf } from '../../features/robot/runtime';
import { matrix, mesh, scene } from '../support/scenes';
import { assetsOf, change, open, savedValue, transform } from '../unit/documents';
import { RUNTIME } from './play-in-process';

export const G = 9.81;
export const SLACK = 'stiffness=0;damping=0';

export const slab = (name, position, size, physics) =>
  mesh(name, undefined, { matrix: matrix(position, [0, 0, 0], size), userData: { physics } });
export const ground = (friction = 1) => slab('Ground', [0, -0.5, 0], [100, 1, 100], `body=static;friction=${friction}`);

/** The saved scene of a robot called Arm that was imported upright. `pose` is in radians or meters. */
export async function sceneWithRobot(
  urdf,
  { settings = 'fixedbase=1', pose, position, props = [], entries = {} } = {},
) {
  const file = open(scene(props));
  const services = { assets: assetsOf({ 'arm.urdf': urdf }), warn() {}, progress() {} };
  applyIntents(file, [{ kind: 'insert', content: await modelToDocument('arm.urdf', services, { isUpright: true }) }]);
  for (const [key, value] of Object.entries({ articulation: settings, ...entries }))
    change(file, 'Arm', { kind: 'entry', key, value });
  if (pose) change(file, 'Arm', { kind: 'pose', values: pose });
  if (position) transform(file, 'Arm', { position });
  return savedValue(file);
}

export async function rigOf(file, files = {}) {
  const said = [];
  const output = new Output((entries) => said.push(...[entries].flat().map(({ text }) => text)));
  const services = { ...RUNTIME, assets: assetsOf(files), output, post() {} };
  const runtime = await Runtime.start({ file, handles: [], scriptTimeout: 30 }, services);
  const { play } = runtime;
  const actor = (name) => play.actors.find((each) => play.nameOf(each) === name);
  const robot = articulationOf(play, actor('Arm'));
  return {
    runtime,
    robot,
    said,
    actor,
    physics: startedPhysics(play),
    joint: (name) => robot.joints.find((joint) => joint.name === name),
    worldOf: (name) => worldMatrixOf(actor(name).object, new Matrix4()),
    positionOf: (name) => new Vector3().setFromMatrixPosition(worldMatrixOf(actor(name).object, new Matrix4())),
    /** @returns What `read` gives after each step. */
    run(seconds, read = () => {}) {
      return Array.from({ length: Math.round(60 * seconds) }, () => (runtime.frame(1 / 60), read(play.clock.simTime)));
    },
  };
}

export const rig = async (urdf, options) => rigOf(await sceneWithRobot(urdf, options));
