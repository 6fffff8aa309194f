// The strict reading of an index, an item list or a manifest, with the files that it names.
import {
  asList,
  asNumber,
  asObject,
  asString,
  formatPath,
  type Json,
  type JsonObject,
  type Path,
} from '../../../core/document/json';
import { locatePaths } from '../../../core/document/locate';
import type { ParsedFile } from '../../../core/document/parse';
import type { Problem } from '../../../core/model/check/problem';
import { schemaErrors, type Schemas } from '../../../core/model/check/schema-errors';
import { isGltfName } from '../../../core/model/files/asset-kinds';
import { folderOf, joinPath, type AssetSource } from '../../../core/model/files/assets';
import { readBehavior } from '../../behavior/model/behavior';
import { itemKindOf, type ListKind } from './lists';
import { factsOf, isGlb, isUncut, type ModelFacts } from './model-facts';
import { isWebAddress, leavesFolder } from './paths';

const SCHEMA_OF = { index: 'pack-index', items: 'pack-items', manifest: 'pack-manifest' } as const;
/** What the public packs' repository takes. */
const MAX_LISTED_BYTES = 5 * 2 ** 20;

/** @param assets Its paths start at the list's folder. Nothing is fetched, so a URL is taken on trust. */
export async function checkPack(
  kind: ListKind,
  { value, utf8 }: ParsedFile,
  schemas: Schemas,
  assets: AssetSource,
): Promise<Problem[]> {
  const checker = new PackChecker(assets, value);
  for (const { path, complaint } of schemaErrors(schemas, SCHEMA_OF[kind], value))
    checker.problem(path, `${complaint}. Correct it in the text.`);
  const rows = asList(kind === 'manifest' ? asObject(value).items : value).map(asObject);
  const idKey = kind === 'manifest' || rows.some(({ repo }) => repo) ? 'id' : 'name';
  const seen = new Set<string>();
  if (kind === 'manifest') await checker.manifest(asObject(value), rows);
  for (const [i, row] of rows.entries()) {
    const at = kind === 'manifest' ? ['items', i] : [i];
    // Two names that differ in case are one folder on Windows and macOS.
    const id = asString(row[idKey]).toLowerCase();
    if (id && seen.has(id)) checker.problem([...at, idKey], 'is used by an earlier row. Give each its own.');
    seen.add(id);
    await checker[({ index: 'indexRow', items: 'listRow', manifest: 'manifestRow' } as const)[kind]](row, at);
  }
  const paths = checker.found.map(({ path }) => path);
  const ranges = locatePaths(utf8, paths);
  return checker.found
    .map(({ severity, message, node }, i) => ({ severity, message, node, range: ranges[i]! }))
    .sort((a, b) => a.range.start.line - b.range.start.line || a.range.start.column - b.range.start.column);
}

class PackChecker {
  readonly found: (Omit<Problem, 'range'> & { path: Path })[] = [];

  constructor(
    private readonly assets: AssetSource,
    private readonly list: Json,
  ) {}

  problem(path: Path, complaint: string, severity: Problem['severity'] = 'error'): void {
    const [depth, rows] = Array.isArray(this.list) ? [1, this.list] : [2, asList(asObject(this.list).items)];
    const row = asObject(rows[Number(path[depth - 1])]);
    const node = asString(row.name) || asString(row.id) || asString(row.file) || undefined;
    const subject = node ? [formatPath(path.slice(depth)), `"${node}"`].filter(Boolean).join(' of ') : formatPath(path);
    this.found.push({ path, severity, node, message: `${subject || 'The file'} ${complaint}` });
  }

  async manifest({ cover, license }: JsonObject, rows: readonly JsonObject[]): Promise<void> {
    await this.requireFile(['cover'], '', cover);
    const complaint = 'states no license, so no one knows how its items may be used. Add "license", with an SPDX id.';
    if (!license && rows.some((row) => !row.license)) this.problem([], complaint, 'warning');
  }

  async indexRow(row: JsonObject, at: Path): Promise<void> {
    if (row.repo) return;
    if ((row.value === undefined) === (row.zip === undefined))
      this.problem(at, 'needs exactly one of "value" and "zip".');
    for (const key of ['value', 'zip', 'attribution', 'cover'])
      await this.requireFile([...at, key], '', asString(row[key]).replace(/^\/(?!\/)/, ''));
  }

  async listRow(row: JsonObject, at: Path): Promise<void> {
    const [name, place] = [asString(row.name), [...at, 'variants', 'glTF-Binary']];
    if (leavesFolder(name)) return;
    await this.requireFile([...at, 'screenshot'], name, row.screenshot);
    const given = asString(asObject(row.variants)['glTF-Binary']);
    const file = await this.requireFile(place, `${name}/glTF-Binary`, given);
    const bytes = await this.model(row, at, place, file, isWebAddress(given) ? undefined : `${name}/glTF-Binary`);
    if (bytes > MAX_LISTED_BYTES) this.problem(place, 'is over 5 MiB. Make its textures smaller, or simplify it.');
  }

  async manifestRow(row: JsonObject, at: Path): Promise<void> {
    const [given, place] = [asString(row.file), [...at, 'file']];
    const kind = itemKindOf(given, row.kind);
    if (given && !kind)
      this.problem(place, 'is no model, image, material or sound, so the item is left out. Convert it, or remove it.');
    else if (kind && row.kind !== undefined && row.kind !== kind)
      this.problem([...at, 'kind'], `must be "${kind}" for that file.`);
    await this.requireFile([...at, 'thumb'], '', row.thumb);
    const file = await this.requireFile(place, '', given);
    if (kind === 'object') await this.model(row, at, place, file, isWebAddress(given) ? undefined : folderOf(given));
  }

  /** @param folder Where its levels are, unless that is on the network. @returns Its size in bytes, if it is here. */
  private async model(row: JsonObject, at: Path, place: Path, file?: string, folder?: string): Promise<number> {
    const { bytes, facts } = await this.measure(place, file);
    if (facts && row.tris !== undefined && row.tris !== facts.triangles)
      this.problem([...at, 'tris'], `is out of date. The model has ${facts.triangles} triangles.`, 'warning');
    let above = 1;
    for (const [i, level] of asList(row.lods).map(asObject).entries()) {
      const ratio = asNumber(level.ratio, above);
      if (ratio > above && ratio <= 1)
        this.problem([...at, 'lods', i, 'ratio'], 'is above that of the level before. List the finest first.');
      above = ratio;
      const levelPlace = [...at, 'lods', i, 'file'];
      if (folder !== undefined) await this.measure(levelPlace, await this.requireFile(levelPlace, folder, level.file));
    }
    this.behavior(asObject(row.behavior), [...at, 'behavior'], facts);
    return bytes;
  }

  private behavior(given: JsonObject, at: Path, facts: ModelFacts | undefined): void {
    const behavior = readBehavior(given);
    if (!behavior) return;
    if (given.closeClip !== undefined && !behavior.closeClip)
      this.problem([...at, 'closeClip'], 'is only for a door or a toggle, and must differ from "clip". Remove it.');
    if (given.autoplay === true && !behavior.autoplay)
      this.problem([...at, 'autoplay'], 'is only for a loop. Remove it.');
    for (const key of ['clip', 'closeClip'] as const) {
      const name = behavior[key];
      if (!facts || !name || facts.clips.includes(name)) continue;
      const remedy = facts.clips.length
        ? `Choose one of ${facts.clips.map((clip) => `"${clip}"`).join(', ')}`
        : 'Export the model with its clips';
      this.problem([...at, key], `names the clip "${name}", which the model lacks. ${remedy}.`);
    }
  }

  private async measure(place: Path, file: string | undefined): Promise<{ bytes: number; facts?: ModelFacts }> {
    if (!file || !isGltfName(file)) return { bytes: 0 };
    try {
      const bytes = await this.assets.read(file);
      if (/\.gltf$/i.test(file) || (isGlb(bytes) && isUncut(bytes)))
        return { bytes: bytes.length, facts: factsOf(bytes) };
    } catch {
      // It is reported below, with those that are cut off.
    }
    this.problem(place, `names ${file}, which is damaged or is not glTF. Export it again.`);
    return { bytes: 0 };
  }

  /** @returns The path, if it is that of a file that is here. */
  private async requireFile(place: Path, folder: string, given: Json | undefined): Promise<string | undefined> {
    const name = asString(given);
    if (!name || isWebAddress(name)) return undefined;
    const path = joinPath(folder, name);
    if (leavesFolder(name)) this.problem(place, "leaves the pack's folder. Move the file inside it.");
    else if (await this.assets.exists(path)) return path;
    else this.problem(place, `names ${path}, which was not found. Restore the file or correct the path.`);
    return undefined;
  }
}
