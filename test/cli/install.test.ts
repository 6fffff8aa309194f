import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { longTest } from '../support/long';
import { fromRoot, scratchFolder } from '../support/places';
import { floor, mesh, python, scene } from '../support/scenes';
import { assertExit, folderWith, launch } from './shell';

const ON_WINDOWS = process.platform === 'win32';
/** Installing from git fetches the build's tools. */
const INSTALL_MILLISECONDS = 900_000;
const LANDER = python`
  class Lander:
      def start(self, obj):
          self.obj = obj
      def stop(self):
          print(f"landed at {self.obj.position.y:.2f}")
`;

async function succeed(cwd, program, ...args) {
  const result = await launch(program, args, { cwd }).ended;
  assertExit(result, 0);
  return result.stdout;
}

const npm = (cwd, ...args) => succeed(cwd, process.execPath, process.env.npm_execpath, ...args);

async function installGlobally(source) {
  const prefix = scratchFolder();
  await npm(prefix, 'install', '--global', `--prefix=${prefix}`, '--prefer-offline', '--no-audit', source);
  return {
    command: path.join(prefix, ON_WINDOWS ? 'scenewright.cmd' : 'bin/scenewright'),
    folder: path.join(prefix, ON_WINDOWS ? '' : 'lib', 'node_modules/scenewright'),
  };
}

async function assertWorks({ command }) {
  const crate = mesh('Crate', [0, 2, 0], { userData: { script: 'lander.py' } });
  const { root } = folderWith({ 'scene.json': scene([floor(), crate]), 'lander.py': LANDER });
  const run = (...args) => launch(ON_WINDOWS ? `"${command}"` : command, args, { cwd: root, shell: ON_WINDOWS }).ended;
  assertExit(await run('set', 'scene.json', 'Crate', 'physics.mass=2'), 0);
  assertExit(await run('check', 'scene.json'), 0);
  const stdout = 'landed at 0.50\nepisode 0: 180 frames, 3 s sim, 1 script(s), 0 error(s), 2 bodies, 0 sensor(s)\n';
  assert.deepEqual(await run('play', 'scene.json', '--seconds=3'), { code: 0, stdout, stderr: '' });
  const built = await run('build', 'scene.json', '-o', 'site');
  assertExit(built, 0);
  assert.match(built.stdout, /^python\b[^]*^physics\b/m);
}

const filesIn = (folder) =>
  fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile());

/** The files under `folder` that mention one of `places`, as a path or as a URL. */
function filesNaming(folder, places) {
  const spellings = places.flatMap((place) => [place, pathToFileURL(place).pathname]);
  return filesIn(folder).filter((name) => {
    const bytes = fs.readFileSync(path.join(folder, name));
    return spellings.some((spelling) => bytes.includes(spelling));
  });
}

suite('installing', function () {
  this.timeout(INSTALL_MILLISECONDS);
  // A root as short as /src would be found in any binary.
  const root = fromRoot().split(path.sep).length > 2 ? fromRoot() + path.sep : fromRoot('node_modules');
  const BUILD_PLACES = [root, path.join(os.homedir(), '.npm'), process.execPath];
  let packed;
  suiteSetup(async () => {
    const folder = scratchFolder();
    // dist/ has just been built.
    await npm(fromRoot(), 'pack', '--ignore-scripts', `--pack-destination=${folder}`);
    packed = await installGlobally(path.join(folder, fs.readdirSync(folder)[0]));
  });

  test('from npm pack, the command sets, checks, plays and builds a scene with a script', () => assertWorks(packed));

  longTest(
    "the example of the API's manual type-checks against the package, and prints what the manual says",
    async () => {
      const manual = fs.readFileSync(fromRoot('docs/api.md'), 'utf8').replaceAll('\r\n', '\n');
      const [example, printed] = ['js', 'text'].map((kind) => manual.split(`\`\`\`${kind}\n`)[1].split('```')[0]);
      const tumble = fs.readFileSync(fromRoot('media/examples/tumble.scene.json'));
      const { root, at, text } = folderWith({ 'example.mjs': example, 'tumble.scene.json': tumble });
      fs.mkdirSync(at('node_modules'));
      fs.symlinkSync(packed.folder, at('node_modules/scenewright'), 'junction');
      fs.writeFileSync(
        at('process.d.ts'),
        'declare const process: { exitCode: number }, console: { log(text: string): void };',
      );
      const strictly = ['--strict', '--checkJs', '--noEmit', '--module', 'nodenext', '--lib', 'es2022'];
      await succeed(
        root,
        process.execPath,
        fromRoot('node_modules/typescript/bin/tsc'),
        ...strictly,
        'example.mjs',
        'process.d.ts',
      );
      assert.equal(await succeed(root, process.execPath, 'example.mjs'), printed);
      assert.match(text('hover.scene.json'), /mass=4\b/);
    },
  );

  test('the package holds the command and its manual, and no source, editor or dependency', () => {
    const names = filesIn(packed.folder).map((name) => name.replaceAll(path.sep, '/'));
    const belongs =
      /^(dist\/(api|cli|git-driver|player-process|reaper-process|studio|vite|web\/|packed\/|converter\/|runtime\/|THIRD-PARTY)|media\/starter-pack\/|schemas\/|docs\/[\w/-]+\.md$|[A-Z]+(\.md)?$|package\.json)/;
    assert.deepEqual(
      names.filter((name) => !belongs.test(name)),
      [],
    );
    for (const name of ['docs/cli.md', 'docs/play.md', 'dist/THIRD-PARTY-NOTICES.txt'])
      assert.ok(names.includes(name), name);
  });

  test("neither the package nor dist/, Python's snapshot included, holds a path of the machine that built it", () => {
    assert.deepEqual(filesNaming(packed.folder, BUILD_PLACES), []);
    assert.deepEqual(filesNaming(fromRoot('dist'), BUILD_PLACES), []);
  });

  longTest('from a git URL, the command is built and works the same', async () => {
    const repository = scratchFolder();
    const git = (...args) => succeed(repository, 'git', `--work-tree=${fromRoot()}`, ...args);
    await succeed(repository, 'git', 'init');
    await git('add', '--all');
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgSign=false'];
    await git(...author, 'commit', '--no-verify', '--message=The working tree');
    const installed = await installGlobally(`git+${pathToFileURL(repository)}`);
    await assertWorks(installed);
    assert.deepEqual(filesNaming(installed.folder, BUILD_PLACES), []);
  });

  longTest('with a damaged snapshot, Python starts the slow way and says so', async () => {
    const { root, at } = folderWith({
      'scene.json': scene([mesh('Crate', [0, 2, 0], { userData: { scriptSource: LANDER } })]),
    });
    for (const part of ['dist', 'schemas']) fs.cpSync(path.join(packed.folder, part), at(part), { recursive: true });
    fs.writeFileSync(at('dist/runtime/python.snapshot'), 'damaged');
    const result = await launch(process.execPath, ['dist/cli.mjs', 'play', 'scene.json'], { cwd: root }).ended;
    assertExit(result, 0);
    assert.match(result.stdout, /^landed at 2\.00\n/);
    assert.match(result.stderr, /starting the slow way/);
  });
});
