import { unzipSync } from 'fflate';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { fromRoot, VSIX } from '../../scripts/project.mjs';

suite('The .vsix', () => {
  test("has the command line's decoders, and their notices", () => {
    const shipped = unzipSync(fs.readFileSync(VSIX), { filter: ({ name }) => /converter|NOTICES/.test(name) });
    for (const name of fs.readdirSync(fromRoot('dist/converter')))
      assert.ok(shipped[`extension/dist/converter/${name}`], name);
    const notices = Buffer.from(shipped['extension/dist/THIRD-PARTY-NOTICES.txt']).toString();
    for (const name of ['draco3dgltf', 'Basis Universal', '@gltf-transform/core', 'xmldom', 'jpeg-js'])
      assert.ok(notices.includes(name), name);
  });
});
