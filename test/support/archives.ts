// A threepp archive, and what Python's zipfile makes of one.
import { zipSync } from 'fflate';
import { execFileSync, spawnSync } from 'node:child_process';
import { flag, glbOf, RED_PNG } from '../unit/model-files';
import { group, matrix, mesh, pretty, scene } from './scenes';

export const CORNERS = [-2, -2, 0, 2, -2, 0, 0, 2, 0];
export const MODEL = 'assets/0_flag.glb';

const stored = { url: 'buffers/sail.bin', type: 'Float32Array', itemSize: 3, byteOffset: 0, byteLength: 36 };

/** A red triangle whose image and vertices are entries, and a model that is one. */
export function yard(y = 0, others = []) {
  const model = group('Flag', [], { matrix: matrix([4, 0, 0]), threeppAsset: { path: MODEL } });
  const uv = { type: 'Float32Array', itemSize: 2, array: [0, 0, 1, 0, 0, 1] };
  return scene([mesh('Sail', [0, y, 0], { geometry: 'sail' }), model, ...others], {
    geometries: [{ uuid: 'sail', type: 'BufferGeometry', data: { attributes: { position: { ...stored }, uv } } }],
    materials: [{ uuid: 'clay', type: 'MeshBasicMaterial', map: 'paint', side: 2 }],
    textures: [{ uuid: 'paint', image: 'image' }],
    images: [{ uuid: 'image', url: 'images/paint.png' }],
  });
}

export const entriesOf = async (value = yard()) => ({
  'images/paint.png': RED_PNG,
  'scene.json': Buffer.from(typeof value === 'string' ? value : pretty(value)),
  'buffers/sail.bin': Buffer.from(new Float32Array(CORNERS).buffer),
  [MODEL]: await glbOf(flag().gltf),
  'notes/lisez-moi é.txt': Buffer.from('Nothing links to this.'),
});

export const zipOf = (entries, level = 0) => Buffer.from(zipSync(entries, { level, mtime: new Date(2020, 0, 1) }));

export const archiveOf = async (value = yard(), changed = {}) => zipOf({ ...(await entriesOf(value)), ...changed });

let program;

/** Runs Python on `input`, or skips the test where there is none. */
export function inPython(context, source, input, ...args) {
  program ??= ['python3', 'python'].find((name) => spawnSync(name, ['--version']).status === 0);
  if (!program) context.skip();
  return execFileSync(program, ['-c', source, ...args], { input });
}

const DESCRIBE = `
import io, json, sys, zipfile
data = sys.stdin.buffer.read()
z = zipfile.ZipFile(io.BytesIO(data))
assert z.testzip() is None
starts = sorted(i.header_offset for i in z.infolist()) + [z.start_dir]
def describe(i):
    kept = [i.filename, i.date_time, i.external_attr, i.comment.hex(), i.extra.hex()]
    if i.filename == "scene.json": return kept
    return kept + [i.CRC, i.flag_bits, data[i.header_offset:starts[starts.index(i.header_offset) + 1]].hex()]
rest = [z.comment.hex(), [describe(i) for i in z.infolist()]]
print(json.dumps({"scene": z.read("scene.json").decode(), "method": z.getinfo("scene.json").compress_type, "rest": rest}))`;

/** `scene` is the text of scene.json, and `rest` all else, with each other entry's header and data as stored. */
export const judged = (context, zip) => JSON.parse(inPython(context, DESCRIBE, zip));
