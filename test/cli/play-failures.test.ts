import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { floor, group, mesh, python, scene } from '../support/scenes';
import { assertNear, play, scripted } from './playing';
import { assertExit, folderWith } from './shell';

const WITNESS = python`
  class Witness:
      frames = 0
      def update(self, dt):
          self.frames += 1
      def stop(self):
          report("witness", self.frames, find("Crate").position.y)
`;
const bystanders = () => [
  floor(),
  mesh('Crate', [0, 1, 0], { userData: { physics: 'mass=1' } }),
  scripted('Witness', WITNESS),
];

const inline = (name, scriptSource) => group(name, [], { userData: { scriptSource } });
/** `statement` is on line 4. */
const doing = (statement, method = 'update(self, dt)') =>
  `import itertools, os, sys, time\nclass A:\n    def ${method}:\n        ${statement}\n`;

function assertReportedOnce(run, name, pattern) {
  assert.equal(run.about(name).length, 1, run.stderr);
  assert.match(run.about(name)[0], new RegExp(`^scene\\.json: error: The script on "${name}" `));
  assert.match(run.about(name)[0], pattern);
}

suite('play: a script that fails', () => {
  const FAULTS = {
    'an error in update': [doing('1 / 0'), /at line 4: ZeroDivisionError: division by zero\n.*\n +1 \/ 0\n/],
    'an error in start': [doing('obj.postion', 'start(self, obj)'), /at line 4: AttributeError: .*postion/],
    'an error in fixed_update': [doing('[][0]', 'fixed_update(self, dt)'), /at line 4: IndexError/],
    'an error in stop': [doing('{}["é"]', 'stop(self)'), /at line 4: KeyError: 'é'/],
    'an error in __init__': [doing('nothing', '__init__(self)'), /at line 4: NameError/],
    'an error in a helper': [
      `${doing('helper()')}def helper():\n    int("x")\n`,
      /at line 6: ValueError[^]*line 4, in update/,
    ],
    'an error inside the API': [
      doing('obj.position = 1', 'start(self, obj)'),
      /at line 4: TypeError: expected Vector3/,
    ],
    'numpy without its wheel': ['\nimport numpy\n', /at line 2: Module.*Get numpy-[\w.-]+wasm32\.whl .*wheelFolder/],
    'a missing module': ['import gone\n', /at line 1: ModuleNotFoundError.*Put gone\.py beside/],
    'a missing data file': [
      doing('open("gone.csv")'),
      /at line 4: FileNotFoundError.*Paths start at the scene's folder/,
    ],
    'an error in a coroutine': [
      `${doing('from threepp import editor; editor.start_coroutine(outer())', 'start(self, obj)')}def outer():\n    yield (1 / n for n in [0])\n`,
      /at line 6: ZeroDivisionError/,
    ],
    'a syntax error': ['class A:\n    def update(self, dt)\n        pass\n', /at line 2: SyntaxError: expected ':'/],
    'bad indentation': ['class A:\r\n    a = 1\r\n      b = 2\r\n', /at line 3: IndentationError/],
    'a method with the wrong parameters': [doing('pass', 'start(self)'), /at line 3: TypeError: A\.start\(\) takes 1/],
    'a method that yields': [doing('yield', 'start(self, obj)'), /start\(\) has a yield.*start_coroutine/],
    'an async method': [doing('pass').replace('def', 'async def'), /update\(\) has a yield or is async/],
    'source without a class': ['x = 1\n', /defines no class/],
    'two classes with update': [doing('pass') + doing('pass').replace('A', 'B'), /not clear which class to use: A, B/],
    'endless recursion': [doing('self.update(dt)'), /at line 4: RecursionError.*calls itself without end/],
    'sys.exit': [doing('sys.exit(0)'), /at line 4: SystemExit.*ends only this script/],
    'a KeyboardInterrupt': [doing('raise KeyboardInterrupt'), /stopped at line 4: KeyboardInterrupt/],
    'writing a number to stdout': [doing('sys.stdout.write(5)'), /at line 4: TypeError/],
    'asking for input': [doing('input()'), /at line 4: EOFError/],
    'starting a program': [doing('os.system("true")'), /at line 4: OSError/],
  };
  const AFTERMATH = python`
    class A:
        def update(self, dt):
            print("called")
            raise ValueError
        def stop(self):
            print("called")
  `;
  let run;
  suiteSetup(async () => {
    const nodes = [
      ...Object.entries(FAULTS).map(([name, [source]]) => inline(name, source)),
      ...['one', 'two'].map((word) => inline('Twin', doing(`raise ValueError  # ${word}`))),
      ...['scripts/door.py', 'gone.py'].map((script) => group(`Uses ${script}`, [], { userData: { script } })),
      inline('Aftermath', AFTERMATH),
      inline('Listener', doing('pass', 'on_collision_enter(self, contact)')),
    ];
    run = await play([...nodes, ...bystanders()], ['--frames=120', '--json'], { 'scripts/door.py': doing('1 / 0') });
  });

  for (const [name, [, pattern]] of Object.entries(FAULTS)) {
    test(`${name} is reported once, with the object and the cause`, () => assertReportedOnce(run, name, pattern));
  }

  test('an error in a script file names the file, and so does a missing one', () => {
    assertReportedOnce(run, 'Uses scripts/door.py', /at line 4 of scripts\/door\.py: ZeroDivisionError/);
    assertReportedOnce(run, 'Uses gone.py', /gone\.py was not found/);
  });

  test('two objects of one name are each shown their own source', () => {
    assert.deepEqual(
      run.about('Twin').map((message) => /# (\w+)/.exec(message)[1]),
      ['one', 'two'],
    );
  });

  test("a traceback shows none of the player's own code", () => {
    for (const [, file] of run.stderr.matchAll(/^ +File "(.*?)"/gm))
      assert.match(file, /^<inline:|^scripts\/door\.py$/);
    assert.match(run.stderr, /File "<inline:a syntax error>"/);
  });

  test('a script that has failed is not called again, not even to stop', () => {
    assert.equal(run.lines.filter((line) => line === 'called').length, 1);
  });

  test('a callback on an object without a body gets a warning', () => {
    assert.match(
      run.about('Listener').join(),
      /warning: .*on_collision_enter, which will not be called without Physics/,
    );
  });

  test('the other scripts and physics play to the end, and the exit code is 1', () => {
    assertExit(run, 1);
    assertNear(run.reports.witness, [120, 0.5], 0.005);
    const { ok, episodes } = JSON.parse(run.lines.at(-1));
    assert.deepEqual([ok, episodes[0].errors], [false, Object.keys(FAULTS).length + 5]);
  });

  test('recursion through a built-in gives one message that names the script', async () => {
    const source = `${doing('repr(self)')}    def __repr__(self):\n        return repr(self)\n`;
    const result = await play([inline('Mirror', source)], ['--frames=2']);
    assertExit(result, 1);
    assert.equal(result.about('Mirror').length, 1, result.stderr);
    assert.match(result.stderr, /calls itself without end/);
  });

  longTest('a script that ends Python itself is named, and no later episode is played', async () => {
    const result = await play([inline('Quitter', doing('os._exit(0)'))], ['--episodes=3', '--jobs=2']);
    assertExit(result, 1);
    assert.match(result.stderr, /^scene\.json: Episode 0: Python itself ended in the script on "Quitter".*\n$/);
    assert.equal(result.stdout, '');
  });
});

suite('play: an endless loop', () => {
  const TIMEOUT = '--script-timeout=1';
  const LOOPS = {
    'in update': [doing('while True: pass'), 4],
    'at the top of the source': ['\nwhile True: pass\n', 2],
    'that catches Exception': [
      doing('while True:\n            try: time.sleep(100)\n            except Exception: pass'),
      5,
    ],
  };
  const IN_C = doing('print("last words"); sum(itertools.repeat(0))');
  const crowd = () => Array.from({ length: 150 }, (_, i) => inline(`Extra ${i}`, doing('[n for n in range(2000)]')));
  let run;
  suiteSetup(async () => {
    const loops = Object.entries(LOOPS).map(([name, [source]]) => inline(name, source));
    run = await play([...loops, ...bystanders()], ['--frames=120', TIMEOUT]);
  });

  for (const [name, [, line]] of Object.entries(LOOPS)) {
    test(`a loop ${name} is stopped, and named with its line`, () => {
      assertReportedOnce(run, name, new RegExp(`ran for more than 1 s .* stopped at line ${line}\\.`));
    });
  }

  test('the rest plays on, and the exit code is 1', () => {
    assertExit(run, 1);
    assertNear(run.reports.witness, [120, 0.5], 0.005);
  });

  test('a loop that cannot be interrupted ends the run, is named, and loses nothing it printed', async () => {
    const result = await play([...bystanders(), inline('Stuck', IN_C)], [TIMEOUT]);
    assertExit(result, 1);
    assert.match(result.stderr, /The script on "Stuck" ran for more than 1 s and could not be interrupted/);
    assert.deepEqual(result.lines, ['last words']);
  });

  longTest('it is named too where no temporary file can be written', async () => {
    const { at, start } = folderWith({ 'scene.json': scene([inline('Stuck', IN_C)]) });
    const env = { ...process.env, TMPDIR: at('absent'), TEMP: at('absent') };
    const result = await start(['play', 'scene.json', TIMEOUT], { env }).ended;
    assertExit(result, 1);
    assert.match(result.stderr, /The script on "Stuck" ran for more than 1 s/);
  });

  longTest('a loop that swallows the interruption is named all the same', async () => {
    const source = doing('while True:\n            try: time.sleep(100)\n            except: pass');
    const result = await play([inline('Stubborn', source)], [TIMEOUT]);
    assertExit(result, 1);
    assert.match(result.stderr, /The script on "Stubborn" ran for more than 1 s/);
  });

  test('among very many scripts, one that raises is named once and the rest play on', async () => {
    const nodes = [inline('Broken', doing('1 / 0')), ...crowd(), inline('Last', doing('print("on")'))];
    const result = await play(nodes, ['--frames=2']);
    assertReportedOnce(result, 'Broken', /at line 4: ZeroDivisionError/);
    assert.deepEqual(result.lines.slice(0, -1), ['on', 'on']);
  });

  longTest('among very many scripts, one that did return is never blamed', async () => {
    const result = await play(
      [inline('Looping', doing('while True: pass')), ...crowd(), inline('Stuck', IN_C)],
      [TIMEOUT],
    );
    assertExit(result, 1);
    assertReportedOnce(result, 'Looping', /stopped at line 4/);
    assert.match(result.stderr, /^scene\.json: One of the scripts ran for more than 1 s/m);
  });
});
