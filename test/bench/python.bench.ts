import { execFileSync, spawnSync } from 'node:child_process';
import { Output } from '../../core/runtime/context/output';
import { startPython } from '../../core/runtime/python/interpreter';
import { Runtime } from '../../core/runtime/runtime';
import { bundle, FOR_NODE } from '../../scripts/build/bundle.mjs';
import { RUNTIME } from '../cli/play-in-process';
import { fromRoot } from '../support/places';
import { mesh, python, scene } from '../support/scenes';
import { compareTimes } from './compare';

const [SCRIPTS, FRAMES] = [1000, 300];
const SPINNER = python`
  class Spinner:
      speed = 1.5
      def start(self, obj):
          self.obj = obj
      def update(self, dt):
          self.obj.rotation.y += self.speed * dt
`;
const NATIVE = python`
  import sys, time
  class Euler:
      def __init__(self):
          self.x = self.y = self.z = 0.0
  class Plain:
      def __init__(self):
          self.rotation = Euler()
  exec(sys.argv[1])
  def spinner():
      script = Spinner()
      script.start(Plain())
      return script
  def play(scripts, frames):
      for _ in range(frames):
          for script in scripts:
              script.update(1 / 60)
  scripts = [spinner() for _ in range(${SCRIPTS})]
  play(scripts, ${FRAMES})
  start = time.process_time()
  play(scripts, ${FRAMES})
  print((time.process_time() - start) * 1000)
`;

const millisecondsOf = (program, ...args) => Number(execFileSync(program, args, { encoding: 'utf8' }));

/** The nodes share one script file. A frame ends with every matrix updated, and in the editor with packing them. */
async function benchSpinners(native) {
  const userData = { script: 'spinner.py' };
  const file = scene(Array.from({ length: SCRIPTS }, (_, i) => mesh(`Top ${i}`, [i, 0, 0], { userData })));
  const output = new Output(({ text }) => console.error(text));
  const assets = { list: async () => [], read: async () => Buffer.from(SPINNER) };
  const services = { ...RUNTIME, assets, output, post() {}, python: () => startPython(services) };
  const runtime = await Runtime.start({ file, handles: [], scriptTimeout: 60 }, services);
  const play = (isWatched) => () => {
    const start = process.cpuUsage();
    for (let frame = 0; frame < FRAMES; frame++) {
      runtime.frame(1 / 60);
      if (isWatched && runtime.play.takeChanges().moved.length !== SCRIPTS)
        throw new Error('Not every node has turned.');
    }
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  };
  // V8 compiles the interpreter's hottest code only after a while.
  for (let i = 0; i < 3; i++) play(true)();
  const playNatively = () => millisecondsOf(native, '-c', NATIVE, SPINNER);
  compareTimes(`${FRAMES} frames of ${SCRIPTS} spinners, in CPU time`, play(false), 'native CPython', playNatively);
  compareTimes('The same, with the poses packed for a view', play(true), 'native CPython', playNatively);
}

/** Each start is in a new process, where no WASM has been compiled yet. */
async function benchStart() {
  const outfile = fromRoot('out/bench/start-python.mjs');
  await bundle({ ...FOR_NODE, entryPoints: ['test/bench/start-python.ts'], outfile });
  const start = (way) => () => millisecondsOf(process.execPath, outfile, RUNTIME.runtimeLocation, way);
  compareTimes('Start Python', start('snapshot'), "Pyodide's cold start", start('cold'));
}

const native = ['python3', 'python'].find((name) => spawnSync(name, ['--version']).status === 0);
if (native) await benchSpinners(native);
else console.log('Scripts are compared with native CPython, which is not on PATH.');
await benchStart();
