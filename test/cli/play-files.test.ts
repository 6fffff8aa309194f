import assert from 'node:assert/strict';
import { group, python, scene } from '../support/scenes';
import { wheel, WHEEL_NAME } from '../support/wheel';
import { play, scripted, withHelpers } from './playing';
import { assertExit, ENCODINGS, folderWith } from './shell';

suite('play: files and wheels', () => {
  const NEIGHBORLY = python`
    import helpers
    class A:
        def start(self, obj):
            helpers.uses += 1
            report(obj.name, helpers.WORD, helpers.uses)
  `;
  const READER = python`
    import os, pathlib
    from parts.wheels import COUNT
    class Reader:
        def start(self, obj):
            here = pathlib.Path(__file__).parent
            gains = json.loads((here / "gains.json").read_text())
            report("data", COUNT, gains, (here / f"levels/{gains['level']}.bin").read_bytes().hex(), open("notes é.txt").read())
            for _ in range(2):
                with open(here / "log.csv", "a") as log:
                    log.write("1,")
            report("log", (here / "log.csv").read_text())
  `;
  const GEARED = python`
    import gearbox, importlib.metadata
    class A:
        def start(self, obj):
            report("wheel", gearbox.ratio(), importlib.metadata.version("gearbox"))
  `;
  let run;
  suiteSetup(async () => {
    const linked = (name, script) => group(name, [], { userData: { script } });
    const nodes = [
      linked('North', 'north/a.py'),
      linked('South', 'süd side/a.py'),
      linked('North again', 'north/b.py'),
      linked('Reader', 'north/reader.py'),
      scripted('Geared', GEARED),
    ];
    run = await play(nodes, ['--frames=1', '--wheels', 'my wheels'], {
      'north/a.py': withHelpers(NEIGHBORLY),
      'north/b.py': withHelpers(NEIGHBORLY),
      'north/helpers.py': 'WORD, uses = "north", 0\n',
      'süd side/a.py': withHelpers(NEIGHBORLY),
      'süd side/helpers.py': ENCODINGS['UTF-16 LE']('WORD, uses = "süd", 0\n'),
      'north/reader.py': withHelpers(READER),
      'north/parts/wheels.py': 'COUNT = 4\n',
      'north/gains.json': '{"level": 2}',
      'north/levels/2.bin': Uint8Array.of(0, 255),
      'notes é.txt': 'café',
      [`my wheels/${WHEEL_NAME}`]: wheel(),
      'my wheels/torn-1.0-py3-none-any.whl': wheel().slice(0, 100),
      'my wheels/numpy-2.0-cp312-cp312-win_amd64.whl': wheel(),
    });
    assertExit(run, 0);
  });

  test('a script imports the modules of its own folder, and shares them with its neighbors', () => {
    const { reports } = run;
    assert.deepEqual([reports.North, reports.South, reports['North again']].flat(), ['north', 1, 'süd', 1, 'north', 2]);
  });

  test('a script reads packages and data beside it, and files beside the scene', () => {
    assert.deepEqual(run.reports.data, [4, { level: 2 }, '00ff', 'café']);
  });

  test('what a script writes can be read back, and one warning says that it is not kept', () => {
    assert.equal(run.reports.log, '1,1,');
    assert.equal(run.stderr.match(/warning: north\/log\.csv is written in Python's memory only/g).length, 1);
  });

  test('a wheel is imported with its data and its version', () => assert.deepEqual(run.reports.wheel, [3, '1.0']));

  test('a torn wheel, and one for a desktop, are each named with the reason', () => {
    assert.match(run.stderr, /torn-1\.0.* was not loaded, because it cannot be unpacked/);
    assert.match(run.stderr, /numpy-2\.0.* was not loaded, because it is built for win_amd64/);
  });
});

suite('play: what confines Python', () => {
  const PROBE = python`
    import os, subprocess, threading
    from threepp._bridge import Link
    class Probe:
        folder = ""
        def start(self, obj):
            import js
            from pyodide.code import run_js
            target = os.path.join(self.folder, "ma" + "de")
            attempts = {
                "js.process": lambda: js.process,
                "pyodide_js": lambda: __import__("pyodide_js"),
                "run_js": lambda: run_js("1"),
                "constructor": lambda: Link.host.read.constructor("return 1")(),
                "os.system": lambda: os.system(f'mkdir "{target}"'),
                "subprocess": lambda: subprocess.run(["mkdir", target]),
                "thread": lambda: threading.Thread(target=print).start(),
                "read": lambda: open(os.path.join(self.folder, "PRIVATE".lower())),
                "write": lambda: open(target, "w"),
            }
            print("allowed", [name for name, attempt in attempts.items() if not raised(attempt)])
            print("environment", os.environ.get("SCENE_TEST_MARK"))
  `;

  test('a script reaches no JavaScript, program, environment variable or file that it was not given', async () => {
    const other = folderWith({ private: 'text' });
    const folder = folderWith({
      'scene.json': scene([scripted('Probe', PROBE, { scriptFields: `folder=${other.root}` })]),
    });
    const before = other.fingerprint();
    const env = { ...process.env, SCENE_TEST_MARK: 'seen' };
    const result = await folder.start(['play', 'scene.json', '--frames=1'], { env }).ended;
    assertExit(result, 0);
    assert.match(result.stdout, /^allowed \[\]\nenvironment None\n/);
    assert.deepEqual(other.fingerprint(), before);
  });
});
