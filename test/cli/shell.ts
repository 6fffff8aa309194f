// Runs programs as a user's shell would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { offlineEnvironment } from '../support/environment';
import { fromRoot, scratchFolder } from '../support/places';
import { pretty } from '../support/scenes';

export const CLI = fromRoot('dist/cli.mjs');

/** `output` fills as the program runs, and `ended` gives it with the exit code. */
export function launch(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name]?.setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...output }));
  });
  return { child, output, ended };
}

/** A new folder that holds `files`: bytes, text, or a document to write as JSON. */
export function folderWith(files = {}, root = scratchFolder()) {
  fs.mkdirSync(root, { recursive: true });
  const at = (name) => path.join(root, name);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(
      at(name),
      typeof content === 'string' || content instanceof Uint8Array ? content : pretty(content),
    );
  }
  const start = (args, options = {}) =>
    launch(process.execPath, [CLI, ...args], { cwd: root, env: offlineEnvironment(), ...options });
  return {
    root,
    at,
    start,
    bytes: (name) => fs.readFileSync(at(name)),
    text: (name) => fs.readFileSync(at(name), 'utf8'),
    json: (name) => JSON.parse(fs.readFileSync(at(name), 'utf8')),
    /** Changes if any file is written, replaced, added or removed. */
    fingerprint: () =>
      fs.readdirSync(root, { recursive: true }).map((name) => {
        const stats = fs.statSync(at(name));
        return stats.isFile() ? [name, stats.ino, stats.mtimeMs, fs.readFileSync(at(name), 'latin1')] : [name];
      }),
    /** Runs `scenewright` here. Whatever a test gives it, it must not show a JavaScript stack. */
    async run(...args) {
      const result = await start(args).ended;
      assert.doesNotMatch(result.stdout + result.stderr, /^\s+at .*:\d+:\d+|\.mjs\b/m);
      return result;
    },
  };
}

export function assertExit({ code, stdout, stderr }, expected) {
  assert.equal(code, expected, `Exit code ${code}, not ${expected}.\n${stdout.slice(-2000)}\n${stderr.slice(-2000)}`);
}

export const linesOf = (text) => text.split('\n').slice(0, -1);

/** The ways in which a file's text may be stored. */
export const ENCODINGS = {
  'a BOM': (text) => Buffer.from(`\ufeff${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'UTF-16 LE': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};
