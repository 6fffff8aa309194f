// What the text of scripts says of the robots that they will load.
import { assetKindOf } from '../../../core/model/files/asset-kinds';
import { isRobotFile, type Arguments } from './urdf/arguments';

const MAX_LOOSE_MESHES = 200;
const DICTIONARY = /\{\s*["'][^{}]*\}/g;
const PAIR = /["']([^"']+)["']\s*:\s*(?:["']([^"']*)["']|([\w.+-]+))/g;

export const loadsRobots = (sources: readonly string[]): boolean => sources.some((text) => text.includes('URDFLoader'));

/** No arguments, and then each dictionary that a script spells out. */
export function argumentSetsIn(sources: readonly string[]): Arguments[] {
  const dictionaries = sources
    .filter((text) => text.includes('set_args'))
    .flatMap((text) => text.match(DICTIONARY) ?? []);
  const argumentsIn = (text: string): Arguments =>
    Object.fromEntries([...text.matchAll(PAIR)].map(([, name, quoted, bare]) => [name!, quoted ?? bare!]));
  return [{}, ...dictionaries.map(argumentsIn)];
}

/** The models among `links` that a URDF inside a script may name. */
export function looseMeshesIn(sources: readonly string[], links: readonly string[]): string[] {
  if (!sources.some((text) => text.includes('<mesh'))) return [];
  return links.filter((link) => assetKindOf(link) === 'model' && !isRobotFile(link)).slice(0, MAX_LOOSE_MESHES);
}
