// Adds a level's scripts, the files that they name, and wheels.
import { unzipSync } from 'fflate';
import STANDARD_MODULES from 'pyright/dist/typeshed-fallback/stdlib/VERSIONS' with { type: 'text' };
import { fromUtf8, toUtf8 } from '../../../core/document/bytes';
import { decodeFile } from '../../../core/document/encoding';
import { messageOf, UserError } from '../../../core/errors';
import type { LevelDraft } from '../../../core/io/level-steps';
import { entriesOf } from '../../../core/model/components/component';
import { nodesWithUserData } from '../../../core/model/components/context';
import { script } from '../../../core/model/components/script';
import type { Provenance } from '../../../core/model/credits/provenance';
import { folderOf, joinPath } from '../../../core/model/files/assets';
import { labelOf } from '../../../core/model/nodes/format';
import { SCRIPT_FOLDER, scriptFolderOf, sourceFileOf } from '../../../core/model/nodes/instances';
import { importsIn } from '../../../core/runtime/python/imports';
import { SCRIPT_INDEX, type ScriptIndex } from '../../../core/runtime/python/shipped-files';
import { NamedFiles } from './named-files';

const WHEEL_FOLDER = 'level:wheels';

export async function addScripts(level: LevelDraft): Promise<void> {
  const { format, assets, settings, scripts } = level;
  const nodes = nodesWithUserData(format);
  const scripted = nodes.filter((node) => script.isOn(entriesOf(format, node)));
  if (!scripted.length) {
    if (settings.wheelFolder || settings.include?.length)
      level.warn('It has no script, so it ships no wheels or included files.');
    // A generator has run already, and only a script could still read its source.
    for (const node of nodes)
      if (format.entryOf(node, 'generatorSource')) level.setEntry(node, 'generatorSource', undefined);
    return;
  }

  const named = new NamedFiles(assets, level.warn);
  for (const node of scripted) {
    const entries = entriesOf(format, node);
    const source = script.linkedFile(entries);
    named.addStrings([...script.storedFields(entries)].map(([, value]) => value));
    const folder = scriptFolderOf(node);
    if (folder) {
      node.value[SCRIPT_FOLDER] = folderOf(level.linkFor(sourceFileOf(node)));
      named.addStart({ source: folder, link: node.value[SCRIPT_FOLDER] });
    }
    if (!source) {
      named.addInline(script.inlineSource(entries));
      continue;
    }
    try {
      const [link, { text }] = [level.linkFor(source), decodeFile(await assets.read(source))];
      named.addScript({ source, link }, text);
      level.add(link, toUtf8(text), 'scripts');
      level.setEntry(node, 'script', link);
    } catch (error) {
      throw new UserError(
        `The script on "${labelOf(format, node)}", ${source}, cannot be shipped. ${messageOf(error)}`,
      );
    }
  }
  for (const source of settings.include ?? []) await named.include(source);
  await named.gather();

  scripts.texts.push(...named.texts);
  scripts.files.push(...named.files.values());
  const index: ScriptIndex = {
    files: scripts.files.map(({ link, bytes }, i) => {
      level.add(`${SCRIPT_INDEX}/${i}`, bytes, 'scripts');
      return [link, `${SCRIPT_INDEX}/${i}`];
    }),
    folders: [...named.folders.keys()],
    wholeFolders: [...named.wholeFolders],
    absent: [...named.absent].sort(),
    wheelFolder: await addWheels(level, named.foundModules),
  };
  warnOfMissingModules(level, named.foundModules);
  level.add(SCRIPT_INDEX, toUtf8(JSON.stringify(index)), 'scripts');
}

/** It is no error, since a script may make a module in ways that its text does not show. */
function warnOfMissingModules({ scripts, warn }: LevelDraft, shipped: ReadonlySet<string>): void {
  const known = new Set([...shipped, ...STANDARD_MODULES.match(/^\w+/gm)!, 'threepp', 'js', 'pyodide']);
  for (const { dots, steps, isCertain } of scripts.texts.flatMap(importsIn))
    if (isCertain && !dots && !known.has(steps[0]!))
      warn(
        `A script imports ${steps[0]}, which is not in the level, so that script will stop. Put ${steps[0]}.py beside it, or name the folder of its wheel.`,
      );
}

/** From the headers of its METADATA. The wheel itself holds the license's text. */
function creditOfWheel(name: string, bytes: Uint8Array): Provenance {
  const [metadata] = Object.values(unzipSync(bytes, { filter: (file) => file.name.endsWith('.dist-info/METADATA') }));
  const header = (key: string): string =>
    new RegExp(`^${key}: *(.*)`, 'm').exec(metadata ? fromUtf8(metadata) : '')?.[1] ?? '';
  const [license, author] = [header('License-Expression') || header('License'), header('Author')];
  return {
    pack: 'wheels',
    packTitle: 'Python packages',
    item: name,
    path: name,
    title: name,
    license,
    author,
    source: header('Home-page'),
  };
}

/**
 * @param modules Gets the modules at the top of each wheel.
 * @returns Their folder in the level.
 */
async function addWheels(level: LevelDraft, modules: Set<string>): Promise<string | undefined> {
  const { wheelFolder } = level.settings;
  if (!wheelFolder) return undefined;
  const names = (await level.assets.list(wheelFolder)).filter((name) => name.endsWith('.whl')).sort();
  if (!names.length) throw new UserError(`There are no .whl files in the wheel folder, ${wheelFolder}.`);
  for (const name of names) {
    const source = joinPath(wheelFolder, name);
    if (!/(-any|wasm32)\.whl$/.test(name)) {
      level.warn(`${source} is left out. Play takes wheels whose names end in any.whl or wasm32.whl.`);
      continue;
    }
    const bytes = await level.read(source);
    if (!fromUtf8(bytes.subarray(0, 2)).startsWith('PK'))
      throw new UserError(`${source} is damaged. Download it again.`);
    level.add(joinPath(WHEEL_FOLDER, name), bytes, 'scripts');
    unzipSync(bytes, { filter: (file) => !modules.add(file.name.split(/[./]/)[0]!) });
    level.credits.push(creditOfWheel(name, bytes));
  }
  return WHEEL_FOLDER;
}
