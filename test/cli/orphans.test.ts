import { buildSync } from 'esbuild';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { findChromium } from '../../scripts/hosts/chromium.mjs';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { mesh, python, scene } from '../support/scenes';
import { becomes, until } from '../support/until';
import { folderWith, launch } from './shell';

/** A line for each process: its pid, its state and its parent's pid. */
function processTable() {
  const ask = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' }).trim().split('\n');
  if (process.platform === 'win32')
    return ask(
      'powershell',
      'Get-CimInstance Win32_Process | % { $_.ProcessId, 0, $_.ParentProcessId -join [char]32 }',
    );
  if (process.platform !== 'linux') return ask('ps', '-A', '-o', 'pid=,stat=,ppid=');
  return fs.readdirSync('/proc').flatMap((pid) => {
    try {
      return /^\d+$/.test(pid) ? fs.readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/\(.*\)/s, '') : [];
    } catch {
      return [];
    }
  });
}

/** Those that run. A zombie has ended, and only waits for a parent to ask. */
const processes = () =>
  processTable()
    .map((row) => row.trim().split(/\s+/))
    .flatMap(([pid, state, parent]) => (state.startsWith('Z') ? [] : [{ pid: Number(pid), parent: Number(parent) }]));

function descendantsOf(pid, all = processes()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child.pid, ...descendantsOf(child.pid, all)]);
}

/** Kills the program once it has printed "spinning", and waits for all that it started to end. */
async function assertTakesAllWithIt({ child, output }) {
  let started = [];
  const left = () => processes().flatMap(({ pid }) => (started.includes(pid) ? [pid] : []));
  try {
    await until('the loop', () => (output.stdout + output.stderr).includes('spinning'));
    started = descendantsOf(child.pid);
    assert.ok(started.length);
    child.kill('SIGKILL');
    await becomes(left, []);
  } finally {
    child.kill('SIGKILL');
    for (const pid of left()) process.kill(pid, 'SIGKILL');
  }
}

/** The loop is inside one call into C, which nothing in the player can interrupt. */
const SPIN = 'print("spinning", flush=True); sum(__import__("itertools").repeat(0))';
const SPINNER = python`
  class Spinner:
      def start(self, obj):
          ${SPIN}
`;
const PATIENT = ['--script-timeout', '600'];
const spinning = (userData) => folderWith({ 'scene.json': scene([mesh('Crate', [0, 0, 0], { userData })]) });

suite('after SIGKILL', () => {
  longTest('play leaves no player in an endless script, also under --jobs', async () => {
    const { start } = spinning({ scriptSource: SPINNER });
    await assertTakesAllWithIt(start(['play', 'scene.json', '--episodes', '2', '--jobs', '2', ...PATIENT]));
  });

  test('generate leaves no endless generator', async () => {
    const { start } = spinning({ generatorSource: SPIN });
    await assertTakesAllWithIt(start(['generate', 'scene.json', ...PATIENT]));
  });

  longTest('screenshot leaves no player, no browser and no profile', async () => {
    const { start, at } = spinning({ scriptSource: SPINNER });
    fs.mkdirSync(at('tmp'));
    const env = { ...process.env, TMPDIR: at('tmp'), TEMP: at('tmp') };
    const flags = ['-o', 'out.png', '--size=16x16', '--seconds=1', `--browser=${findChromium()}`, ...PATIENT];
    await assertTakesAllWithIt(start(['screenshot', 'scene.json', ...flags], { env }));
    assert.deepEqual(
      fs.readdirSync(at('tmp')).filter((name) => name.startsWith('scenewright')),
      [],
    );
  });

  test('a host leaves no language server, even one that has stopped reading', async () => {
    const contents = `
      import { Pyright } from './features/script/host/pyright';
      const pyright = new Pyright(process.argv[2], {
        diagnosed() {
          if (process.platform !== 'win32') pyright.server.child.kill('SIGSTOP');
          console.log('spinning');
        },
      });
      pyright.setText('file:///spin.py', 'print(sped)');`;
    const outfile = folderWith().at('host.cjs');
    buildSync({ stdin: { contents, resolveDir: fromRoot() }, bundle: true, platform: 'node', outfile });
    await assertTakesAllWithIt(launch(process.execPath, [outfile, fromRoot('dist/python')]));
  });
});
