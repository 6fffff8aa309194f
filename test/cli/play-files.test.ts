import assert from 'node:assert/strict';
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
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

  test('a wheel is imported with its data and its version', () => assert.deepEqual(run.reports.wheel, [3, '1.0']));

  test('a torn wheel, and one for a desktop, are each named with the reason', () => {
    assert.match(run.stderr, /torn-1\.0.* was not loaded, because it cannot be unpacked/);
    assert.match(run.stderr, /numpy-2\.0.* was not loaded, because it is built for win_amd64/);
  });
});

suite('play: listing and writing files', () => {
  const sceneOf = (source) => ({
    'scene.json': scene([group('Gate', [], { userData: { script: 'scripts/gate.py' } })]),
    'scripts/gate.py': withHelpers(source),
  });

  test('a listing finds the files that are there, or raises', async () => {
    const lister = python`
      import glob, os, pathlib
      class Gate:
          def start(self, obj):
              here = pathlib.Path(__file__).parent
              print(sorted((each.name, each.read_text()) for each in here.glob("*.jsonl")))
              print(sorted(glob.glob("**/*.jsonl", recursive=True)), glob.glob("absent/*"), os.path.exists("top." + "jsonl"))
              print(raised(lambda: glob.glob("../*")))
    `;
    const data = { 'scripts/a.jsonl': '1', 'scripts/b.jsonl': '2', 'top.jsonl': '', 'x/y/deep.jsonl': '' };
    const result = await folderWith({ ...sceneOf(lister), ...data }).run('play', 'scene.json', '--frames=1');
    assertExit(result, 0);
    assert.deepEqual(result.stdout.split('\n').slice(0, 3), [
      "[('a.jsonl', '1'), ('b.jsonl', '2')]",
      "['scripts/a.jsonl', 'scripts/b.jsonl', 'top.jsonl', 'x/y/deep.jsonl'] [] True",
      'RuntimeError',
    ]);
  });

  const WRITER = python`
    import gzip, os, random, tempfile
    class Gate:
        def start(self, obj):
            with tempfile.TemporaryDirectory() as scratch:
                open(f"{scratch}/note", "w").close()
            print([raised(act) for act in (lambda: open("/tmp/log", "w"), lambda: os.remove("old.txt"))])
            with open("old.txt", "a") as old:
                old.write(" and new")
            os.makedirs("logs")
            self.unclosed, self.packed = open("logs/é.csv", "w"), gzip.open("logs/a.gz", "wt")
            self.packed.write("packed")
        def update(self, dt):
            self.unclosed.write("row,")
  `;

  test('what a script writes reaches --out, closed or not, and no file of the user changes', async () => {
    const { run, text, bytes, at } = folderWith({ ...sceneOf(WRITER), 'old.txt': 'old' });
    const command = ['play', 'scene.json', '--frames=2', '--episodes=2', '--out', 'out'];
    const result = await run(...command);
    assertExit(result, 0);
    assert.match(result.stdout, /^\['PermissionError', 'PermissionError'\]/);
    assert.deepEqual(fs.readdirSync(at('out/episode_000')), ['logs', 'old.txt']);
    const kept = ['old.txt', 'out/episode_000/old.txt', 'out/episode_001/logs/é.csv'].map(text);
    assert.deepEqual(kept, ['old', 'old and new', 'row,row,']);
    assert.equal(gunzipSync(bytes('out/episode_000/logs/a.gz')).toString(), 'packed');

    const again = await run(...command);
    assertExit(again, 1);
    assert.match(again.stderr, /episode_000 is not empty/);
  });

  test('without --out, a write raises and names the flag', async () => {
    const result = await folderWith({ ...sceneOf(WRITER), 'old.txt': 'old' }).run('play', 'scene.json', '--frames=1');
    assertExit(result, 1);
    assert.match(result.stderr, /PermissionError: old\.txt would not be kept.*--out DIR/);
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
