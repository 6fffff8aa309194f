// What a glTF file says of its copyright and license. Once the model is in another file, its node's userData carries that.
import {
  asList,
  asNumber,
  asObject,
  asString,
  isObject,
  objectsIn,
  type Json,
  type JsonObject,
} from '../../document/json';
import type { Credit } from './provenance';

/** The userData entry: a list with `model`, and any of `copyright`, `extras`, `xmp` and `vrm`, for each model file. */
export const GLTF_CREDITS = 'gltfCredits';

const XMP = 'KHR_xmp_json_ld';
/** The keys under which Sketchfab, XMP, VRM and people put each part. */
const KEYS = {
  title: /^(title|name|dc:title)$/i,
  rights: /^(copyright(Information)?|rights|dc:rights|attribution|credits?)$/i,
  author: /^(authors?|creators?|artist|dc:creator|xmpRights:Owner)$/i,
  license: /^((other)?licen[cs]e_?(name|url)?|xmpRights:(UsageTerms|WebStatement)|model3d:spdxLicense)$/i,
  source: /^(source|url|dc:source)$/i,
};

export const gltfCreditsIn = (userData: Json | undefined): JsonObject[] => objectsIn(asObject(userData)[GLTF_CREDITS]);

export const distinct = <T>(values: readonly T[]): T[] => [
  ...new Map(values.map((value) => [JSON.stringify(value), value])).values(),
];

/** `userData` with these credits after its own. */
export function withGltfCredits(userData: Json | undefined, credits: readonly JsonObject[]): JsonObject {
  if (!credits.length) return asObject(userData);
  return { ...asObject(userData), [GLTF_CREDITS]: distinct([...gltfCreditsIn(userData), ...credits]) };
}

/** The userData of its scenes and nodes. */
export const extrasIn = ({ scenes, nodes }: JsonObject): JsonObject[] =>
  [...asList(scenes), ...asList(nodes)].map((holder) => asObject(asObject(holder).extras));

/** The file-level credit. None if it only summarizes the credits on the file's nodes, as our exports do. */
export function assetCreditsOf(gltf: JsonObject, model: string): JsonObject[] {
  const [asset, extensions] = [asObject(gltf.asset), asObject(gltf.extensions)];
  const copyright = asString(asset.copyright);
  if (copyright && copyright === assetFor(extrasIn(gltf).flatMap(gltfCreditsIn)).copyright) return [];
  const packet = asNumber(asObject(asObject(asset.extensions)[XMP]).packet, 0);
  const isAboutRights = ([key]: [string, unknown]): boolean => Object.values(KEYS).some((keys) => keys.test(key));
  const parts = {
    extras: {
      ...Object.fromEntries(Object.entries(asObject(gltf.extras)).filter(isAboutRights)),
      ...asObject(asset.extras),
    },
    xmp: asObject(asList(asObject(extensions[XMP]).packets)[packet]),
    vrm: asObject(asObject(extensions.VRMC_vrm ?? extensions.VRM).meta),
  };
  const filled = Object.entries(parts).filter(([, part]) => Object.keys(part).length);
  const credit: JsonObject = { model, ...(copyright && { copyright }), ...Object.fromEntries(filled) };
  const { author, license } = readGltfCredit(credit);
  return author || license ? [credit] : [];
}

/** `author` includes the copyright notice. */
export function readGltfCredit(credit: JsonObject): Credit & { title: string } {
  const entries = [credit.extras, credit.xmp, credit.vrm].flatMap((part) => Object.entries(asObject(part)));
  const under = (keys: RegExp): string[] => entries.flatMap(([key, value]) => (keys.test(key) ? textsIn(value) : []));
  const joined = (texts: string[]): string => distinct(texts).join(', ');
  return {
    title: under(KEYS.title)[0] ?? asString(credit.model),
    author: joined([...under(KEYS.author), ...textsIn(credit.copyright), ...under(KEYS.rights)]),
    license: joined(under(KEYS.license)),
    source: under(KEYS.source)[0] ?? '',
  };
}

/** XMP wraps its texts in lists and in alternatives by language. */
function textsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return value.trim() ? [value] : [];
  if (!isObject(value)) return asList(value).flatMap(textsIn);
  return Object.entries(value).flatMap(([key, part]) => (/^@(type|language)$/.test(key) ? [] : textsIn(part)));
}

/** The copyright for the `asset` of an export. With a single model, it is that model's own. */
export function assetFor(all: readonly JsonObject[]): { copyright?: string; extras?: JsonObject } {
  const credits = distinct(all);
  const lines = credits.map(readGltfCredit).map(({ title, author, license, source }) => {
    return `${title}: ${[author, license, source].filter(Boolean).join(', ')}`;
  });
  if (credits.length !== 1) return lines.length ? { copyright: distinct(lines).sort().join('; ') } : {};
  const { copyright, extras } = credits[0]!;
  return { copyright: asString(copyright) || lines[0]!, ...(isObject(extras) && { extras }) };
}
