import assert from 'node:assert/strict';
import fs from 'node:fs';
import { fromRoot } from '../support/places';
import { floor, group, mesh, python } from '../support/scenes';
import { assertNear, play, scripted, withHelpers } from './playing';
import { assertExit, ENCODINGS } from './shell';

const DIARIST = python`
  class Diarist:
      def start(self, obj):
          self.name = obj.name
          self.note("start")
      def fixed_update(self, dt):
          self.note(f"fixed {dt:.4f}")
      def update(self, dt):
          self.note(f"update {dt:.4f}")
      def stop(self):
          self.note("stop")
      def note(self, what):
          t = editor.time
          print(self.name, what, f"steps={t.steps} sim={t.sim_time:.3f} wall={t.wall_time:.3f}")
`;

suite('play: the order of calls', () => {
  test('scripts run in document order: start, fixed_update before each step, update after them, stop', async () => {
    const nodes = [group('Parent', [scripted('A', DIARIST)]), scripted('B', DIARIST)];
    const { lines } = await play(nodes, ['--dt=0.025', '--frames=2']);
    const expected = [
      'start steps=0 sim=0.000 wall=0.000',
      'fixed 0.0167 steps=0 sim=0.000 wall=0.000',
      'update 0.0250 steps=1 sim=0.017 wall=0.025',
      'fixed 0.0167 steps=1 sim=0.017 wall=0.025',
      'fixed 0.0167 steps=2 sim=0.033 wall=0.025',
      'update 0.0250 steps=3 sim=0.050 wall=0.050',
      'stop steps=3 sim=0.050 wall=0.050',
    ];
    assert.deepEqual(
      lines.slice(0, -1),
      expected.flatMap((call) => [`A ${call}`, `B ${call}`]),
    );
  });
});

suite('play: what a script is given', () => {
  const TUNED = python`
    class Tuned:
        speed = 1.0
        count = 1
        reach: float = 1
        on = False
        label = "plain"
        def start(self, obj):
            report(obj.name, [repr(v) for v in (self.speed, self.count, self.reach, self.on, self.label)])
            report(obj.name + " extra", hasattr(self, "gone"))
  `;
  const TWO_CLASSES = python`
    class Helper:
        def update(self, dt):
            report("helper ran", True)
    class DoorBell:
        def start(self, obj):
            report(obj.name, "sonné")
  `;
  const OBSERVER = python`
    class Settings:
        pass
    class Observer:
        def update(self, dt):
            t = editor.time
            report("time", t.frame_dt, t.sim_dt, t.playing, t.fixed_clock)
            report("keys", [key for key in "W w A SPACE left 1 KP1 ESC SHIFT nonsense".split() if editor.is_key_down(key)])
            report("neighbor", editor.script_from_object(find("Stored")).count, editor.script_from_object(editor.scene()))
  `;
  const WAITER = python`
    class Waiter:
        def start(self, obj):
            editor.start_coroutine(self.plan())
        def plan(self):
            yield editor.wait(0.05)
            first = editor.time.steps
            answer = yield editor.until(lambda: editor.time.steps == 5 and "now")
            try:
                yield editor.wait(100)
            finally:
                report("coroutine", first, answer)
  `;
  const CATCHER = python`
    class Idle:
        def fixed_update(self, dt):
            report("helper ran", True)
    class Catcher:
        def start(self, obj):
            editor.start_coroutine(self.plan())
        def inner(self, yielded):
            yield yielded
            raise KeyError
        def plan(self):
            caught = []
            for yielded in (None, "soon"):
                try:
                    yield self.inner(yielded)
                except Exception as error:
                    caught.append(type(error).__name__)
            report("caught", caught)
  `;
  let seen;
  suiteSetup(async () => {
    const linked = (name, script) => group(name, [], { userData: { script } });
    const result = await play(
      [
        scripted('Defaults', TUNED),
        scripted('Stored', TUNED, { scriptFields: 'speed=2;count=7;reach=1.5;on=1;label=deux mots é;count=8;gone=1' }),
        scripted('Garbled', TUNED, { scriptFields: 'speed=fast;count=;on=perhaps' }),
        scripted('Observer', OBSERVER),
        scripted('Waiter', WAITER),
        scripted('Catcher', CATCHER),
        linked('With BOM', 'mes scripts é/door_bell.py'),
        linked('With UTF-16', 'wide\\DoorBell.py'),
      ],
      ['--frames=6', '--keys', 'w,Space,LEFT,NUMPAD1'],
      {
        'mes scripts é/door_bell.py': ENCODINGS['a BOM'](withHelpers(TWO_CLASSES)),
        'wide/DoorBell.py': ENCODINGS['UTF-16 LE'](withHelpers(TWO_CLASSES)),
      },
    );
    assertExit(result, 0);
    seen = result.reports;
  });

  test("stored fields arrive before start, in the type of the class's own value", () => {
    assert.deepEqual(seen.Stored, ['2.0', '7', '1.5', 'True', "'deux mots é'"]);
    assert.equal(seen['Stored extra'], false);
  });

  test('a field that is not stored, or is stored as nonsense, keeps its default', () => {
    assert.deepEqual(seen.Defaults, ['1.0', '1', '1', 'False', "'plain'"]);
    assert.deepEqual(seen.Garbled, seen.Defaults);
  });

  test('a script file is read in any encoding, and the class named after it is the one that runs', () => {
    assert.deepEqual([seen['With BOM'], seen['With UTF-16'], seen['helper ran']], ['sonné', 'sonné', undefined]);
  });

  test('editor.time tells the length of a frame and of a step', () => {
    assertNear(seen.time.slice(0, 2), [1 / 60, 1 / 60], 1e-9);
    assert.deepEqual(seen.time.slice(2), [true, true]);
  });

  test('is_key_down is true for the keys of --keys, by any of their names', () => {
    assert.deepEqual(seen.keys, ['W', 'w', 'SPACE', 'left', 'KP1']);
  });

  test("script_from_object gives another object's live instance", () => assert.deepEqual(seen.neighbor, [7, null]));

  test('a coroutine can catch what a generator that it yielded raises', () => {
    assert.deepEqual(seen.caught, ['KeyError', 'TypeError']);
  });

  test('a coroutine waits in simulated time, and is unwound at the end', () => {
    assert.deepEqual(seen.coroutine, [4, 'now']);
  });
});

suite('play: the manual', () => {
  test('its example scripts make a box hop, and spawn drops', async () => {
    const manual = fs.readFileSync(fromRoot('docs/python.md'), 'utf8');
    const [source, scriptSource] = [...manual.matchAll(/```python\r?\n([^]*?)```/g)].map((match) => match[1]);
    const fountain = group('Fountain', [], { userData: { scriptSource } });
    const box = mesh('Box', [0, 0.5, 0], { userData: { physics: 'mass=1', script: 'hopper.py' } });
    const result = await play([floor(), box, fountain], ['--seconds=2'], { 'hopper.py': source });
    assertExit(result, 0);
    assert.match(result.stdout, /^10 drops$/m);
    assert.match(result.stdout.replace('10 drops\n', ''), /^(hop at [\d.]+ s\n){2}episode 0/);
  });
});

suite('play: print', () => {
  const PRINTER = python`
    import logging, sys
    class Printer:
        def start(self, obj):
            print("é 箱 😀", 1, sep="|")
            print("one ", end="")
            print("line")
            sys.stdout.reconfigure(encoding="utf-8")
            sys.stdout.buffer.write("bytes é\n".encode())
            print("original", file=sys.__stdout__)
            print("to stderr", file=sys.stderr)
            logging.warning("logged")
            for i in range(20000):
                print(i)
  `;
  let run;
  suiteSetup(async () => assertExit((run = await play([scripted('Printer', PRINTER)], ['--frames=1'])), 0));

  test('text goes to stdout as it is, however it was written', () => {
    assert.deepEqual(run.lines.slice(0, 4), ['é 箱 😀|1', 'one line', 'bytes é', 'original']);
  });

  test('sys.stderr and logging go to stderr', () => assert.equal(run.stderr, 'to stderr\nWARNING:root:logged\n'));

  test('a flood of lines arrives whole and in order', () => {
    assert.deepEqual(
      run.lines.slice(4, -1),
      Array.from({ length: 20000 }, (_, i) => String(i)),
    );
  });
});
