// Lists the entry files of features/ in registry/, so that a new feature needs only its folder.
import fs from 'node:fs';
import { fromRoot } from '../project.mjs';

/** Each side, with the one whose features it also needs. */
const SIDES = {
  model: undefined,
  io: 'model',
  runtime: 'model',
  view: 'model',
  web: undefined,
  editor: 'view',
  host: 'model',
  cli: 'model',
};
const ENTRY_FILES = ['.ts', '.tsx', '/index.ts', '/index.tsx'];

/** @param {string} folder */
const identifierOf = (folder) =>
  `${folder.replace(/-(.)/g, (_, /** @type {string} */ next) => next.toUpperCase())}Feature`;

/**
 * @param {string} side
 * @param {string | undefined} base
 */
function registryOf(side, base) {
  const features = fs
    .readdirSync(fromRoot('features'))
    .filter((folder) => ENTRY_FILES.some((ending) => fs.existsSync(fromRoot('features', folder, side + ending))))
    .sort();
  return [
    '// The build writes this file from the folders of features/.',
    ...(base ? [`import './${base}';`] : []),
    "import { installFeatures } from '../core/facet';",
    ...(side === 'model' ? ["import formats from '../core/model/formats/feature';"] : []),
    ...features.map((folder) => `import ${identifierOf(folder)} from '../features/${folder}/${side}';`),
    '',
    `installFeatures('${side}', [`,
    ...(side === 'model' ? ['  formats,'] : []),
    ...features.map((folder) => `  ${identifierOf(folder)},`),
    ']);\n',
  ].join('\n');
}

/** @returns {Record<string, string>} The text of each, by its path. */
export const registries = () =>
  Object.fromEntries(Object.entries(SIDES).map(([side, base]) => [`registry/${side}.ts`, registryOf(side, base)]));
