// Makes zips, and has Python's zipfile judge them.
import { zipSync } from 'fflate';
import { execFileSync, spawnSync } from 'node:child_process';

export const zipOf = (entries, level = 0) => Buffer.from(zipSync(entries, { level, mtime: new Date(2020, 0, 1) }));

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
