// A user's project that has installed our packed tarball, and Vite's own command line in it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { readJson } from '../../scripts/project.mjs';
import { assertExit, folderWith, launch } from '../cli/shell';
import { callsOf, codeOf } from '../e2e/tutorials/steps';
import { offlineEnvironment } from '../support/environment';
import { fromRoot } from '../support/places';
import { until } from '../support/until';
import { serve } from './server';
import { sharedBrowser } from './user-page';

const FOR_REACT_AND_TYPES = ['react', 'react-dom', '@react-three/fiber', '@types/react', '@types/three', '@types/node'];

/** three.js alone is above Vite's limit. */
const LARGE_CHUNKS = /(\[plugin builtin:vite-reporter\])?\s*\(!\) Some chunks[^]*WarningLimit\./;
/** On a busy machine. */
const SLOW_BUILD = /\[PLUGIN_TIMINGS\][^]*#bundlertimings/;

async function npm(cwd, ...args) {
  assertExit(await launch(process.execPath, [process.env.npm_execpath, ...args], { cwd }).ended, 0);
}

/** The tutorial's first commands, with the versions that this repository has, and what the other tests need. */
async function install() {
  const project = folderWith();
  const versions = readJson(fromRoot('package.json')).devDependencies;
  // dist/ has just been built.
  await npm(fromRoot(), 'pack', '--ignore-scripts', `--pack-destination=${project.root}`);
  const [init, add] = callsOf('npm', codeOf('web-game', 'sh')[0]);
  const pinned = add.map((word) => {
    const [name, wanted] = word.split('@');
    assert.ok(!wanted || versions[name].startsWith(`${wanted}.`), `The tutorial installs ${word}.`);
    return wanted ? `${name}@${versions[name]}` : word;
  });
  const more = FOR_REACT_AND_TYPES.map((name) => `${name}@${versions[name]}`);
  await npm(project.root, ...init);
  await npm(project.root, ...pinned, ...more, '--prefer-offline', '--no-audit');
  return project;
}

let installed;

/** A folder with these files, inside the one installation. */
export async function viteProject(files) {
  const top = await (installed ??= install());
  const project = folderWith(files, fs.mkdtempSync(top.at('app-')));
  // Vite colors even piped output where CI is set.
  const env = { ...offlineEnvironment(), NO_COLOR: '1', FORCE_COLOR: undefined };
  const start = (program, args) => launch(process.execPath, [program, ...args], { cwd: project.root, env });
  const bin = (name) =>
    path.join(top.at('node_modules'), name, readJson(top.at(`node_modules/${name}/package.json`)).bin[name]);
  return {
    ...project,
    write: (changed) => folderWith(changed, project.root),
    node: (program, ...args) => start(program, args).ended,
    npx: (name, ...args) => start(bin(name), args).ended,

    /** Runs `work` with a page of `vite dev`. */
    async withDev(work, args = []) {
      const { child, output, ended } = start(bin('vite'), [...args, '--host=127.0.0.1', '--port=0']);
      try {
        const address = () => /http:\/\/\S+/.exec(output.stdout)?.[0] ?? child.exitCode;
        const url = await until("Vite's address", address);
        assert.equal(child.exitCode, null, output.stderr);
        await withPageAt(url, (page, errors) => work({ page, errors, output, url }));
      } catch (error) {
        throw Object.assign(error, { message: `${error.message}\n${output.stdout}\n${output.stderr}` });
      } finally {
        child.kill();
        await ended;
      }
    },

    /** Runs `vite build`, which must not warn, and then `work` with a page of its files at `base`. */
    async withBuild(base, work, args = ['build']) {
      const result = await start(bin('vite'), args).ended;
      assertExit(result, 0);
      assert.equal(result.stderr.replace(LARGE_CHUNKS, '').replace(SLOW_BUILD, '').trim(), '');
      const server = await serve({ [base]: project.at('dist') });
      const names = fs.readdirSync(project.at('dist'), { recursive: true });
      try {
        await withPageAt(server.origin + base, (page, errors) => work({ page, errors, names }));
      } finally {
        server.close();
      }
    },
  };
}

/** Fails if the page has had an error or a warning that `work` has not taken out of the list. */
async function withPageAt(url, work) {
  const page = await (await sharedBrowser()).newPage({ viewport: { width: 320, height: 240 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    // React Three Fiber's own use of a Clock, and the software renderer's notes.
    const isOthers = /THREE\.Clock|GL Driver/.test(message.text());
    if (/error|warning/.test(message.type()) && !isOthers) errors.push(message.text());
  });
  try {
    await page.goto(url, { waitUntil: 'commit' });
    await work(page, errors);
    assert.deepEqual(errors, []);
  } catch (error) {
    throw Object.assign(error, { message: [error.message, ...errors].join('\n') });
  } finally {
    await page.close();
  }
}
