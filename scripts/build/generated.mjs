import fs from 'node:fs';
import { fromRoot, giveUp, say } from '../project.mjs';
import { contributes } from './contributes.mjs';
import { registries } from './registries.mjs';
import { schemas } from './schemas.mjs';

/**
 * Writes the committed files that follow from declarations, or with --check fails if one is out of date.
 * @param {Record<string, string>} files The text of each, by its path.
 */
export function writeGenerated(files) {
  for (const [file, text] of Object.entries(files)) {
    if (fs.existsSync(fromRoot(file)) && fs.readFileSync(fromRoot(file), 'utf8') === text) continue;
    if (process.argv.includes('--check')) giveUp(`${file} is out of date. Run "npm run references".`);
    fs.writeFileSync(fromRoot(file), text);
    say(`Wrote ${file}.`);
  }
}

/** All that the source and the package need from the folders of features/. */
export async function writeFeatureLists() {
  writeGenerated(registries());
  for (const files of await Promise.all([contributes(), schemas()])) writeGenerated(files);
}
