// Makes the files of a pack from a folder of models, images, materials and sounds.
import { unusedName } from '../../../../core/collections';
import { toUtf8 } from '../../../../core/document/bytes';
import { asList, asObject, asString, isObject, type JsonObject } from '../../../../core/document/json';
import { parseFile } from '../../../../core/document/parse';
import { UserError } from '../../../../core/errors';
import { nodesIn } from '../../../../core/io/import/tables';
import { decodeText } from '../../../../core/io/import/text';
import { distinct, gltfCreditsIn } from '../../../../core/model/credits/gltf-credits';
import { readProvenance } from '../../../../core/model/credits/provenance';
import { extensionOf, fileNameOf, findName, slugOf } from '../../../../core/model/files/asset-kinds';
import { folderOf, normalPath, RecordingAssets, type AssetSource } from '../../../../core/model/files/assets';
import { newFile } from '../../../../core/model/formats/starters';
import { readBehavior, storedBehavior } from '../../../behavior/model/behavior';
import { CREDITS_FILE, packCredits } from '../credits';
import { creditOf, itemKindOf, MANIFEST, naming, NO_CREDIT, packOfList, readItems } from '../lists';
import { withMaterialAsModel } from '../material';
import { factsOf, isWholeGlb, type ModelFacts } from '../model-facts';
import { packRefOf, type ItemKind } from '../pack';
import { provenanceOfModel } from '../used-credits';
import { LEVEL_RATIOS, LEVELS_FROM_TRIANGLES, simplified } from './levels';
import { coverOf } from './portraits';

export interface PackInput {
  /** Its paths start at the folder. */
  assets: AssetSource;
  /** Every file under the folder. */
  paths: readonly string[];
  folderName: string;
  importModel(path: string, assets: AssetSource): Promise<JsonObject>;
  toGlb(content: JsonObject): Promise<Uint8Array>;
  /** A square PNG of a scene file's object, which fills `box`. Nothing where there is no renderer. */
  photograph(content: JsonObject, box: readonly number[]): Promise<Uint8Array | undefined>;
  warn(path: string, message: string): void;
}

const LEVEL_FILE = /\.lod(\d)\.glb$/i;
const THUMBNAIL_FILE = /(^|[/.])(thumb|cover|screenshot)\.\w+$/i;
const KEPT_AT_ROOT = /^(LICEN[CS]E[^/]*|README\.md|attribution\.html)$/i;
const BALL_BOX = [-0.35, -0.35, -0.35, 0.35, 0.35, 0.35];
/** A level with more than this share of the one before is not worth a file. */
const MAX_LEVEL_SHARE = 0.85;

interface Source {
  path: string;
  kind: ItemKind;
  /** What the folder's own manifest and item.json say of it. */
  row: JsonObject;
}

/** @returns The pack's files by path. */
export const buildPack = (input: PackInput): Promise<Map<string, Uint8Array>> => new PackBuilder(input).build();

class PackBuilder {
  private readonly files = new Map<string, Uint8Array>();
  private readonly portraits: Uint8Array[] = [];
  private readonly ids = new Set<string>();
  /** Notes the images that models use, which are no items themselves. */
  private readonly used: RecordingAssets;
  /** The credits in the models' own files. */
  private readonly stated: JsonObject[] = [];

  constructor(private readonly input: PackInput) {
    this.used = new RecordingAssets(input.assets);
  }

  async build(): Promise<Map<string, Uint8Array>> {
    const { input, files } = this;
    const { items: listed, ...given } = await this.readJson(MANIFEST);
    const sources = await this.sourcesOf(asList(listed).filter(isObject));
    const rows = new Map<Source, JsonObject>();
    const isImage = ({ kind }: Source): number => Number(kind === 'texture');
    for (const source of sources.toSorted((a, b) => isImage(a) - isImage(b))) {
      const isPartOfModel = isImage(source) && !source.row.file && this.used.dependsOn(source.path);
      if (!isPartOfModel) rows.set(source, await this.addItem(source));
    }
    const items = sources.filter((source) => rows.has(source)).map((source) => rows.get(source)!);
    if (!items.length)
      throw new UserError('It holds no model, image, material or sound. Put some in it, or name another folder.');

    const cover = await this.copyFirst([asString(given.cover), 'cover.webp', 'cover.png'], 'cover');
    if (!cover && this.portraits.length) files.set('cover.png', coverOf(this.portraits));
    const manifest = {
      id: slugOf(input.folderName) || 'pack',
      name: input.folderName,
      version: '1.0.0',
      ...given,
      cover: cover ?? (files.has('cover.png') ? 'cover.png' : undefined),
      items,
    };
    for (const path of input.paths) if (KEPT_AT_ROOT.test(path)) files.set(path, await input.assets.read(path));
    const pack = packOfList(manifest, MANIFEST, '');
    const credited = readItems(manifest, pack).map((item) => readProvenance(packRefOf(pack, item))!);
    const own = (await this.readOwn(CREDITS_FILE, decodeText)) ?? '';
    files.set(CREDITS_FILE, toUtf8(packCredits(own, [...credited, ...distinct(this.stated).map(provenanceOfModel)])));
    files.set(MANIFEST, newFile(JSON.parse(JSON.stringify(manifest)) as JsonObject));
    return files;
  }

  /** Those that the folder's manifest lists come first, in its order. */
  private async sourcesOf(listed: readonly JsonObject[]): Promise<Source[]> {
    const present = new Map(this.input.paths.map((path) => [normalPath(path), path]));
    const keys = [...present.keys()];
    const keyOf = ({ file }: JsonObject): string =>
      findName(keys, normalPath(asString(file))) ?? normalPath(asString(file));
    const rows = new Map(listed.map((row) => [keyOf(row), row]));
    const found = keys.filter((path) => !LEVEL_FILE.test(path) && !THUMBNAIL_FILE.test(path));
    const sources: Source[] = [];
    for (const key of new Set([...rows.keys(), ...found.sort()])) {
      const [path, kind] = [present.get(key), itemKindOf(key, rows.get(key)?.kind)];
      if (rows.has(key) && !(path && kind))
        throw new UserError(
          `${MANIFEST} lists "${key}", which is ${path ? 'no model, image, material or sound' : 'not in the folder'}. Correct or remove that item.`,
        );
      if (path && kind)
        sources.push({ path, kind, row: { ...(await this.readJson(`${folderOf(path)}item.json`)), ...rows.get(key) } });
    }
    return sources;
  }

  private async addItem({ path, kind, row }: Source): Promise<JsonObject> {
    const stem = fileNameOf(path).replace(/(\.material)?\.[^.]*$/i, '');
    const title =
      /^(model|scene|material|texture|sound)$/i.test(stem) && folderOf(path)
        ? fileNameOf(folderOf(path).slice(0, -1))
        : stem;
    const id = unusedName(slugOf(asString(row.id) || title) || kind, (each) => this.ids.has(each), '-');
    this.ids.add(id);
    const folder = `assets/${id}/`;
    const words = title.replace(/[_-]+/g, ' ').trim();
    const built = await (kind === 'object' ? this.model(path, row, folder, id) : this.other(path, kind));
    const file = `${folder}${id}.${built.ending}`;
    this.files.set(file, built.bytes);

    const ownPictures = ['webp', 'png'].flatMap((ending) => [
      `${folderOf(path)}${stem}.thumb.${ending}`,
      ...(title === stem ? [] : [`${folderOf(path)}thumb.${ending}`]),
    ]);
    let thumb = await this.copyFirst([asString(row.thumb), ...ownPictures], `${folder}thumb`);
    const portrait = !thumb && built.subject && built.box && (await this.input.photograph(built.subject, built.box));
    if (portrait) {
      this.files.set((thumb = `${folder}thumb.png`), portrait);
      if (kind === 'object') this.portraits.push(portrait);
    }
    const credit = Object.entries(creditOf(row, NO_CREDIT)).filter(([, text]) => text);
    const name = asString(row.name) || words.charAt(0).toUpperCase() + words.slice(1) || id;
    const tags =
      row.tags ?? (title === stem && !/^assets\//i.test(path) ? folderOf(path).split('/').filter(Boolean) : []);
    return {
      id,
      kind,
      file,
      thumb,
      name,
      size: built.bytes.length,
      ...built.row,
      ...Object.fromEntries(credit),
      tags: asList(tags).length ? tags : undefined,
    };
  }

  private async other(path: string, kind: ItemKind): Promise<BuiltItem> {
    if (kind !== 'material') return { bytes: await this.input.assets.read(path), ending: extensionOf(path) };
    const subject = await this.input.importModel(path, withMaterialAsModel(this.used, path));
    const { materials, textures, images } = subject;
    const bytes = newFile({ ...asObject(asList(materials)[0]), ...(textures && { textures, images }) });
    return { bytes, ending: 'material.json', subject, box: BALL_BOX };
  }

  /** A GLB that needs no other file goes in as it is, and any other model is converted. */
  private async model(path: string, row: JsonObject, folder: string, id: string): Promise<BuiltItem> {
    const { input } = this;
    const [original, subject] = [await input.assets.read(path), await input.importModel(path, this.used)];
    const bytes = isWholeGlb(original) ? original : await input.toGlb(subject);
    const facts = factsOf(bytes);
    this.stated.push(...nodesIn(asObject(subject.object)).flatMap(({ userData }) => gltfCreditsIn(userData)));
    if (row.behavior !== undefined && !readBehavior(row.behavior))
      throw new UserError(`The behavior of ${path} needs a "clip", and a "type" of door, toggle, oneshot or loop.`);
    const behavior =
      readBehavior(row.behavior) ??
      facts.behavior ??
      readBehavior(asObject(asObject(subject.object).userData).behavior);
    const levels = await this.levelsOf(path, bytes, facts, subject);
    const lods = levels.map(({ glb, ratio }, i) => {
      const file = `${id}.lod${i + 1}.glb`;
      this.files.set(folder + file, glb);
      return { file, ratio };
    });
    const measured = {
      tris: facts.triangles,
      box: facts.box,
      animated: facts.isAnimated || undefined,
      lods: lods.length ? lods : undefined,
      behavior: behavior && storedBehavior(behavior, null),
    };
    return { bytes, ending: 'glb', subject, box: facts.box, row: measured };
  }

  /** The author's own `NAME.lod1.glb` files, or else simplified copies of a heavy model. */
  private async levelsOf(path: string, glb: Uint8Array, { triangles }: ModelFacts, subject: JsonObject) {
    const { input } = this;
    const stemOfPath = (file: string): string => file.replace(/\.[^.]*$/, '');
    const stems = input.paths.map(stemOfPath);
    const own = input.paths.filter(
      (each) => LEVEL_FILE.test(each) && findName(stems, each.replace(LEVEL_FILE, '')) === stemOfPath(path),
    );
    const candidates = await Promise.all(own.map((each) => input.assets.read(each)));
    const broken = own.find((_, i) => !isWholeGlb(candidates[i]!));
    if (broken) throw new UserError(`${broken} is not a whole GLB file. Export it again, or remove it.`);
    for (const ratio of !own.length && triangles >= LEVELS_FROM_TRIANGLES ? LEVEL_RATIOS : [])
      candidates.push(await simplified(glb, ratio).catch(async () => simplified(await input.toGlb(subject), ratio)));
    const measured = candidates.map((level) => ({
      glb: level,
      ratio: Math.max(0.01, Number((factsOf(level).triangles / (triangles || 1)).toFixed(2))),
    }));
    let above = 1;
    const useful = measured
      .sort((a, b) => b.ratio - a.ratio)
      .filter(({ ratio }) => ratio <= MAX_LEVEL_SHARE * above && (above = ratio));
    if (useful.length < own.length)
      input.warn(path, 'A level file that is hardly lighter than the one before was left out.');
    return useful;
  }

  /** @returns The path in the pack of the first of these pictures that is there. */
  private async copyFirst(candidates: readonly string[], stem: string): Promise<string | undefined> {
    const path = candidates.map((each) => findName(this.input.paths, each)).find(Boolean);
    if (path) this.files.set(`${stem}.${extensionOf(path)}`, await this.input.assets.read(path));
    return path && `${stem}.${extensionOf(path)}`;
  }

  private async readJson(name: string): Promise<JsonObject> {
    return asObject(await this.readOwn(name, (bytes) => parseFile(bytes).value));
  }

  /** Reads a file of the folder, if it is there, and names it in any error. */
  private async readOwn<T>(name: string, parse: (bytes: Uint8Array) => T): Promise<T | undefined> {
    const path = findName(this.input.paths, name);
    if (!path) return undefined;
    const bytes = await this.input.assets.read(path);
    return naming(path, () => parse(bytes));
  }
}

interface BuiltItem {
  bytes: Uint8Array;
  ending: string;
  /** What to photograph, and its bounds. */
  subject?: JsonObject;
  box?: readonly number[];
  row?: JsonObject;
}
