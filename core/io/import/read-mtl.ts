import { ClampToEdgeWrapping, RepeatWrapping } from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { messageOf } from '../../errors';
import { folderOf, isRemotePath, joinPath } from '../../model/files/assets';
import { findLinked, whyMissing } from './linked-files';
import type { ModelFile } from './services';
import { shownOpaque } from './surfaces';
import { eachLine, isNumber, numericTextOf, requireNumbers } from './text';

const COLOR = /^k[dse]$/;
const AMOUNT = /^(ns|d|tr)$/;
const MAP = /^(map_(kd|ks|ke|d|bump)|bump|norm|disp)$/;
/** The options of a map that MTLLoader knows, each with the values it assumes are all there. */
const MAP_OPTIONS: Record<string, string[]> = {
  '-s': ['1', '1', '1'],
  '-o': ['0', '0', '0'],
  '-mm': ['0', '1'],
  '-bm': ['1'],
};
const CLAMP = '-clamp on';
const OTHER_OPTION = /^-(blendu|blendv|boost|cc|clamp|imfchan|texres|type|t|colorspace)$/;

/** The materials of an OBJ file. Whatever is wrong with them is a warning, since the geometry is usable without them. */
export async function readMaterials(
  file: ModelFile,
  libraries: ReadonlySet<string>,
  used: ReadonlySet<string>,
): Promise<MTLLoader.MaterialCreator> {
  const lines: string[] = [];
  let isComplete = libraries.size > 0;
  for (const library of libraries) {
    const paths = await findLibraries(file, library);
    if (!paths.length) file.warn(`${whyMissing(library)}, so its materials are plain white.`);
    isComplete &&= paths.length > 0;
    for (const path of paths) {
      try {
        const folder = path.startsWith(folderOf(file.path))
          ? folderOf(path).slice(folderOf(file.path).length)
          : folderOf(path);
        const statements: string[] = [];
        eachLine(numericTextOf(await file.assets.read(path)), (words) => statements.push(normalize(words, folder)));
        lines.push(statements.join('\n'));
      } catch (error) {
        file.warn(`${library} could not be read, so its materials are plain white. ${messageOf(error)}`);
        isComplete = false;
      }
    }
  }
  const materials = new MTLLoader().parse(lines.join('\n'), '');
  resolveOpacity(materials, used, file.warn);
  readClamping(materials);
  for (const name of isComplete ? used : []) {
    if (name && !Object.hasOwn(materials.materialsInfo, name))
      file.warn(`The material "${name}" is not defined, so it is plain white.`);
  }
  return materials;
}

/** `d` is MTL's own key. `Tr` came later, and programs disagree on whether its 1 is clear or opaque. */
function resolveOpacity(
  { materialsInfo }: MTLLoader.MaterialCreator,
  used: ReadonlySet<string>,
  warn: (message: string) => void,
): void {
  for (const [name, info] of Object.entries(materialsInfo)) {
    const isInvisible = info.d === undefined && parseFloat(String(info.tr)) >= 1;
    if (isInvisible && used.has(name)) warn(shownOpaque(name, '"Tr 1"'));
    if (isInvisible || info.d !== undefined) delete info.tr;
  }
}

/** MTLLoader reads a map's options, and then gives the map whatever `wrap` is. */
function readClamping(materials: MTLLoader.MaterialCreator): void {
  const readOptions = materials.getTextureParams.bind(materials);
  materials.getTextureParams = (statement, settings) => {
    const others = statement.replace(`${CLAMP} `, '');
    materials.wrap = others === statement ? RepeatWrapping : ClampToEdgeWrapping;
    return readOptions(others, settings);
  };
}

/** `mtllib` takes several names, and yet a name may hold spaces. A renamed model often has a renamed library. */
async function findLibraries({ assets, path, stem }: ModelFile, names: string): Promise<string[]> {
  for (const choice of [[unquoted(names)], names.split(/(?<=\.mtl)\s+/i), [`${stem}.mtl`]]) {
    const found = await Promise.all(choice.map((name) => findLinked(assets, path, name)));
    if (found.some(Boolean)) return found.flatMap((each) => each ?? []);
  }
  return [];
}

/** One statement as MTLLoader expects it. `folder` leads from the model to the library. */
function normalize([first = '', ...words]: string[], folder: string): string {
  const keyword = first.toLowerCase();
  if (keyword === 'newmtl') return `newmtl ${words.join(' ').normalize()}`;
  if (MAP.test(keyword)) return `${keyword} ${normalizeMap(words, folder)}`;
  if ((!COLOR.test(keyword) && !AMOUNT.test(keyword)) || /^(spectral|xyz)$/.test(words[0] ?? '')) return '';
  const values = words
    .join(' ')
    .replace(/^-halo |\s*#.*/g, '')
    .split(' ')
    .filter(Boolean);
  requireNumbers(values, COLOR.test(keyword) && values.length > 1 ? 3 : 1);
  // A color of one number is a gray.
  return `${keyword} ${values[0]} ${values[1] ?? values[0]} ${values[2] ?? values[0]}`;
}

function normalizeMap(words: string[], folder: string): string {
  const kept: string[] = [];
  while (Object.hasOwn(MAP_OPTIONS, words[0] ?? '') || OTHER_OPTION.test(words[0] ?? '')) {
    const [option = '', ...values] = words.splice(0, 2);
    while (words.length > 1 && isNumber(words[0])) values.push(words.shift()!);
    if (`${option} ${values[0]}`.toLowerCase() === CLAMP) kept.push(CLAMP);
    const assumed = MAP_OPTIONS[option];
    if (assumed) requireNumbers(values, 1);
    if (assumed) kept.push(option, ...assumed.map((value, i) => values[i] ?? value));
  }
  const name = unquoted(words.join(' '));
  return name && [...kept, isRemotePath(name) ? name : joinPath(folder, name)].join(' ');
}

const unquoted = (name: string): string => name.replace(/^"(.*)"$/, '$1');
