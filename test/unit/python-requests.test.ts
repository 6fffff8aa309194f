// Requests are declared once, in TypeScript. The real pyright and tsc judge each side against that declaration.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { writePythonPackage } from '../../scripts/build/python-package.mjs';
import { requestStub } from '../../scripts/build/python-requests.mjs';
import { longTest } from '../support/long';
import { fromRoot, scratchFolder } from '../support/places';

const IMPORT = `import { defineRequests, type Requests } from ${JSON.stringify(fromRoot('core/runtime/context/requests'))};`;
const DOOR = `defineRequests({
  door_of: (node: number, side: 'front' | 'back'): number | undefined => (side === 'front' ? node : undefined),
  door_state: (node: number): [angle: number, label: string] => [node, ''],
  set_door: (node: number, settings: { angle: number; locked?: boolean }): void => {},
});`;
const RIGHT = [
  'door: int | None = find(requests.door_of, None, "front")',
  'angle: float = requests.door_state(1)[0]',
  'requests.set_door(1, {"angle": 0.5})',
];
const WRONG = [
  'requests.door_stat(1)',
  'requests.door_state("1")',
  'requests.door_state(1, 2)',
  'label: str = requests.door_state(1)[0]',
  'sure: int = requests.door_of(1, "front")',
  'find(requests.door_of, None, "top")',
  'find(requests.door_of, None)',
  'requests.set_door(1, {"angel": 0.5})',
];

function declare(source) {
  const file = path.join(scratchFolder(), 'declared.ts');
  fs.writeFileSync(file, `${IMPORT}\n${source}\n`);
  return file;
}

const outputOf = (tool, args, cwd) =>
  spawnSync(process.execPath, [fromRoot('node_modules', tool), ...args], { cwd, encoding: 'utf8' }).stdout;

suite('requests from Python', () => {
  longTest('pyright refuses a wrong name, argument or result, and accepts the right ones', () => {
    const folder = scratchFolder();
    writePythonPackage(folder);
    const lines = [
      'from threepp import _requests as requests',
      'from threepp._handles import find',
      ...RIGHT,
      ...WRONG,
    ];
    const files = {
      'threepp/_requests.pyi': requestStub([declare(DOOR)]),
      'door.py': lines.join('\n'),
      'pyrightconfig.json': JSON.stringify({ include: ['door.py'], pythonVersion: '3.14' }),
    };
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
    const { generalDiagnostics } = JSON.parse(outputOf('pyright/index.js', ['--outputjson'], folder));
    const errors = generalDiagnostics.filter(({ severity }) => severity === 'error');
    assert.deepEqual([...new Set(errors.map(({ range }) => lines[range.start.line]))], WRONG);
  });

  test('tsc refuses requests that Python would have no types for', () => {
    const file = declare(
      `export const declared: Requests = ${DOOR}\nexport const plain: Requests = { open: () => 1 };`,
    );
    const flags = ['--noEmit', '--strict', '--lib', 'es2023', '--skipLibCheck', path.basename(file)];
    const errors = outputOf('typescript/bin/tsc', flags, path.dirname(file)).match(/^\S+\(\d+/gm);
    assert.deepEqual(errors, ['declared.ts(7']);
  });

  test('a name that is taken, or a result that is not JSON, is refused with its place', () => {
    const twice = declare('defineRequests({ open: () => 1 });\ndefineRequests({ open: () => 2 });');
    assert.throws(() => requestStub([twice]), /declared\.ts:3: the request open: .*declared\.ts:2 has that name too/);
    const late = declare('defineRequests({ open: async () => 1 });');
    assert.throws(() => requestStub([late]), /declared\.ts:2: the request open: Promise<number> cannot cross as JSON/);
  });
});
