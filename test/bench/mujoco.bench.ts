// Gives the same URDFs to Play and to MuJoCo, and prints how far apart they come out. It fails past a target.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { installFromCondaForge } from '../../scripts/hosts/install.mjs';
import { fromRoot, giveUp } from '../../scripts/project.mjs';
import { rig, SLACK } from '../cli/robot-rig';
import { joint, limit, massive, shape, urdf } from '../support/robots';

const STEP = 1 / 240;
const prefix = installFromCondaForge('mujoco-python', '3', 'python') ?? giveUp('This bench needs micromamba.');

function askMujoco(job) {
  const input = JSON.stringify({ step: STEP, ...job });
  return JSON.parse(
    execFileSync(path.join(prefix, 'bin/python'), [fromRoot('test/bench/mujoco_judge.py')], {
      input,
      encoding: 'utf8',
    }),
  );
}

function report(name, error, target, unit) {
  console.log(`${name}: ${error.toPrecision(2)}${unit} from MuJoCo (target ${target}${unit})`);
  if (!(error <= target)) process.exitCode = 1;
}

/**
 * Each link is [mass, centre, origin of its joint, rpy of its joint]. No <inertial> is turned, because MuJoCo 3.12
 * ignores that rpy.
 */
function chain(links, axis) {
  const parts = links.flatMap(([mass, centre, at, rpy], i) => [
    massive(
      `link ${i + 1}`,
      mass,
      [0.012, 0.016, 0.008, 0.002, -0.001, 0.0015].map((each) => each * mass),
      centre,
      shape('<sphere radius="0.03"/>'),
    ),
    joint(`joint ${i}`, 'revolute', `link ${i}`, `link ${i + 1}`, { at, rpy, axis, more: limit(-50, 50, 1e4, 1e3) }),
  ]);
  return urdf('<link name="link 0"/>', ...parts);
}

const QUARTER = Math.PI / 2;
/** The lengths and masses of a UR5e. */
const ARM = chain(
  [
    [3.761, '0 -0.002 -0.026', '0 0 0.1625', '0 0 0'],
    [8.058, '-0.2125 0 0.113', '0 0 0', `${QUARTER} 0 0`],
    [2.846, '-0.242 0 0.0265', '-0.425 0 0', '0 0 0'],
    [1.37, '0 -0.016 -0.002', '-0.3922 0 0.1333', '0 0 0'],
    [1.3, '0 0.016 -0.002', '0 -0.0997 0', `${QUARTER} 0 0`],
    [0.365, '0.01 0 -0.001', '0 0.0996 0', `${-QUARTER} 0 0`],
  ],
  '0 0 1',
);
const posed = (values) => Object.fromEntries(values.map((value, i) => [`joint ${i}`, value]));
const stateOf = ({ joints }, reading) => joints.map((each) => each[reading]());
const largest = (values) => Math.max(...values.flat().map(Math.abs));

// Gravity torques, each against itself. One under 0.01 N·m is measured against that.
const held = [];
for (let n = 1; n <= 10; n++) {
  const { run, robot } = await rig(ARM, { pose: posed([0, 1, 2, 3, 4, 5].map((i) => 3 * Math.sin(n * (i + 1.7)))) });
  run(3);
  held.push({ positions: stateOf(robot, 'position'), efforts: stateOf(robot, 'effort') });
}
const rest = new Array(6).fill(0);
const torques = askMujoco({ urdf: ARM, states: held.map(({ positions }) => [positions, rest, rest]) });
const shares = torques.map(({ efforts }, n) =>
  efforts.map((wanted, i) => (held[n].efforts[i] - wanted) / Math.max(Math.abs(wanted), 0.01)),
);
report('Gravity torques of a six-axis arm in 10 poses', 100 * largest(shares), 1, '%');

// Efforts and a wrist's force in motion, against their peaks.
const { run, robot, physics } = await rig(ARM, { settings: 'stiffness=2000;damping=100' });
let start;
physics.engine.substeps.before.push(() => (start = [stateOf(robot, 'position'), stateOf(robot, 'velocity')]));
const moving = run(2, (time) => {
  robot.setTargets(rest.map((_, i) => 0.6 * Math.sin((3 + i / 2) * time)));
  const accelerations = stateOf(robot, 'velocity').map((speed, i) => (speed - start[1][i]) / STEP);
  return {
    state: [...start, accelerations],
    efforts: stateOf(robot, 'effort'),
    force: robot.joints.at(-1).load().force.length(),
  };
});
const needed = askMujoco({ urdf: ARM, states: moving.map(({ state }) => state) });
const effortErrors = rest.map(
  (_, i) =>
    largest(needed.map(({ efforts }, n) => efforts[i] - moving[n].efforts[i])) /
    largest(needed.map(({ efforts }) => efforts[i])),
);
report('Its efforts while it moves', 100 * largest(effortErrors), 1, '%');
const forceError =
  largest(needed.map(({ force }, n) => force - moving[n].force)) / largest(needed.map(({ force }) => force));
report('The force through its wrist while it moves', 100 * forceError, 2, '%');

// A passive swing.
const PENDULUM = chain(
  [
    [2, '0.02 0 -0.25', '0 0 3', '0 0 0'],
    [1, '0 0.03 -0.2', '0 0 -0.5', '0 0 0.4'],
    [0.5, '0 0 -0.15', '0 0 -0.4', '0 0 -0.7'],
  ],
  '0 1 0',
);
const release = [0.9, -0.4, 0.5];
const pendulum = await rig(PENDULUM, { settings: SLACK, pose: posed(release) });
const theirs = askMujoco({ urdf: PENDULUM, start: release, steps: 2 / STEP });
const ours = pendulum.run(2, () => stateOf(pendulum.robot, 'position'));
const apart = ours.map((angles, n) => angles.map((angle, i) => angle - theirs[4 * n + 3][i]));
report('A passive swing of three links over 2 s', largest(apart), 0.02, ' rad');
