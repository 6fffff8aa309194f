// Writes what pyright needs beside the source: the types of the requests, and the assembled package for the example
// scripts to import. The product needs neither, so the build does not wait for the TypeScript compiler.
import fs from 'node:fs';
import { writeFeatureLists } from './build/generated.mjs';
import { writePythonPackage } from './build/python-package.mjs';
import { requestStub } from './build/python-requests.mjs';
import { fromRoot, giveUp } from './project.mjs';

await writeFeatureLists();
writePythonPackage(fromRoot('out/python'));
try {
  fs.writeFileSync(fromRoot('language/threepp/_requests.pyi'), requestStub([fromRoot('registry/runtime.ts')]));
} catch (error) {
  giveUp(/** @type {Error} */ (error).message);
}
