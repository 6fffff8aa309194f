import fs from 'node:fs';
import { fromRoot, giveUp, readJson, say } from '../project.mjs';
import { importSource } from './bundle.mjs';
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

async function reportMistakes() {
  const { checkFeatures } = /** @type {typeof import('../references/check-features')} */ (
    await importSource(["export * from './scripts/references/check-features';"])
  );
  const manifest = /** @type {{ contributes: { keybindings: import('../references/mistakes').Keybinding[] } }} */ (
    readJson(fromRoot('package.json'))
  );
  const { errors, warnings } = checkFeatures(manifest.contributes.keybindings);
  for (const warning of warnings) say(`Warning: ${warning}`);
  if (errors.length) giveUp(errors.join('\n'));
}

/** All that the source and the package need from the folders of features/. */
export async function writeFeatureLists() {
  writeGenerated(registries());
  for (const files of await Promise.all([contributes(), schemas()])) writeGenerated(files);
  await reportMistakes();
}
