// Writes the files and the pages of the manual that follow from declarations. With --check, fails if one is out of date.
import { importSource } from './build/bundle.mjs';
import { writeFeatureLists, writeGenerated } from './build/generated.mjs';
import { pythonPackage } from './build/python-package.mjs';
import { ROOT } from './project.mjs';

await writeFeatureLists();
const { referencePages } = /** @type {typeof import('./references/pages')} */ (
  await importSource(["export * from './scripts/references/pages';"])
);

writeGenerated(await referencePages(ROOT, pythonPackage()));
