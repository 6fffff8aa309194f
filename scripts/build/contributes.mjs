// Writes the commands, keys, menus and settings of package.json from the `commands.ts` of each feature.
import fs from 'node:fs';
import { fromRoot, giveUp, readJson } from '../project.mjs';
import { importSource } from './bundle.mjs';

/** @typedef {typeof import('../../kit/contributes/declare')} Kit */
/** @typedef {import('../../kit/contributes/declare').Contributes} Contributes */

const PREFIX = 'scenewright.';

/**
 * @template T
 * @param {(Record<string, T> | undefined)[]} records
 */
function entriesOf(records) {
  const entries = records.flatMap((record) => Object.entries(record ?? {}));
  const repeated = entries.find(([name], i) => entries.findIndex(([other]) => other === name) < i);
  if (repeated) giveUp(`Two features declare ${PREFIX}${repeated[0]} in their commands.ts. Rename one.`);
  return entries;
}

/** @returns {Promise<Record<string, string>>} The text of each file, by its path. */
export async function contributes() {
  const files = fs
    .readdirSync(fromRoot('features'))
    .sort()
    .map((folder) => `./features/${folder}/commands.ts`);
  const sources = ['./kit/contributes/own.ts', ...files.filter((file) => fs.existsSync(fromRoot(file)))];
  const { all, SHORTCUT } = /** @type {{ all: Contributes[] } & Kit} */ (
    await importSource([
      ...sources.map((file, i) => `import source${i} from '${file}';`),
      `export const all = [${sources.map((_, i) => `source${i}`).join()}];`,
      "export { SHORTCUT } from './kit/contributes/declare';",
    ])
  );
  const declared = entriesOf(all.map(({ commands }) => commands));

  /** @type {Record<string, object[]>} */
  const menus = {};
  for (const [name, { runsIn, when = runsIn ? undefined : `${PREFIX}hasEditor`, menus: own }] of declared) {
    for (const [menu, item] of Object.entries({ ...(when && { commandPalette: { when } }), ...own }))
      (menus[menu] ??= []).push({ command: PREFIX + name, ...item });
  }
  const manifest = /** @type {{ contributes: object }} */ (readJson(fromRoot('package.json')));
  const settings = entriesOf(all.map((each) => each.settings)).map(
    ([name, schema]) => /** @type {const} */ ([PREFIX + name, schema]),
  );
  Object.assign(manifest.contributes, {
    commands: declared.map(([name, { title, icon }]) => ({
      command: PREFIX + name,
      title,
      category: 'Scenewright',
      icon,
    })),
    menus,
    keybindings: declared.flatMap(([name, { keys = [] }]) =>
      [...keys, ...all.flatMap((each) => each.keys?.[name] ?? [])].map(({ when = SHORTCUT, ...key }) => ({
        command: PREFIX + name,
        ...key,
        when,
      })),
    ),
    configuration: { title: 'Scenewright', properties: Object.fromEntries(settings) },
  });
  const ofViews = declared.filter(([, { runsIn }]) => !runsIn).map(([name]) => `  '${name}',`);
  return {
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'protocol/commands.ts': [
      '// The build writes this file from the `commands.ts` of each feature.',
      '',
      '/** Commands that act on one view. Each is `scenewright.<name>` in package.json. */',
      'export const VIEW_COMMANDS = [',
      ...ofViews,
      '] as const;',
      'export type ViewCommand = (typeof VIEW_COMMANDS)[number];\n',
    ].join('\n'),
  };
}
