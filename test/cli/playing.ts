// Scenes whose scripts tell the test what they saw.
import assert from 'node:assert/strict';
import { group, scene } from '../support/scenes';
import { folderWith, linesOf } from './shell';

/** One line, so that a script's own lines keep small numbers: its first is line 2. */
const PRELUDE = 'import json, math, threepp; from threepp import editor, Vector3 as V\n';
const HELPERS = `
def report(name, *values):
    parts = lambda v: [getattr(v, part) for part in "xyzw" if hasattr(v, part)]
    print("REPORT", json.dumps([name, values[0] if len(values) == 1 else values], default=parts))

def find(name):
    return editor.scene().get_object_by_name(name)

def body_of(name):
    return editor.rigid_body_from_object(find(name))

def raised(action):
    try:
        action()
    except Exception as error:
        return type(error).__name__
`;

/** `source` with `report`, `find`, `body_of` and `raised` at hand. */
export const withHelpers = (source) => PRELUDE + source + HELPERS;

export const scripted = (name, source, userData = {}) =>
  group(name, [], { userData: { scriptSource: withHelpers(source), ...userData } });

/** Plays a document, or a list of nodes, and makes sure that no file was touched. */
export async function play(content, flags = [], otherFiles = {}) {
  const folder = folderWith({ 'scene.json': Array.isArray(content) ? scene(content) : content, ...otherFiles });
  const before = folder.fingerprint();
  const result = await folder.run('play', 'scene.json', ...flags);
  assert.deepEqual(folder.fingerprint(), before);
  const lines = linesOf(result.stdout);
  const reported = lines.filter((line) => line.startsWith('REPORT ')).map((line) => JSON.parse(line.slice(7)));
  return {
    ...result,
    lines,
    reports: Object.fromEntries(reported),
    /** Each error or warning that names this object, with its traceback. */
    about: (name) => result.stderr.split(/^(?=scene\.json: )/m).filter((message) => message.includes(`"${name}"`)),
  };
}

/** Numbers, or lists of them at any depth. */
export function assertNear(actual, expected, tolerance = 1e-4) {
  const [got, wanted] = [[actual].flat(Infinity), [expected].flat(Infinity)];
  const isNear = (value, i) => typeof got[i] === 'number' && Math.abs(got[i] - value) <= tolerance;
  assert.ok(
    got.length === wanted.length && wanted.every(isNear),
    `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`,
  );
}
