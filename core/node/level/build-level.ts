// The caller's side of building a level.
import { createHash } from 'node:crypto';
import path from 'node:path';
import { gzipSync } from 'fflate';
import { toUtf8 } from '../../document/bytes';
import type { Provenance } from '../../model/credits/provenance';
import { entriesOf } from '../../model/components/component';
import { script } from '../../model/components/script';
import { normalPath, type AssetSource } from '../../model/files/assets';
import { nodesUnder, type Format } from '../../model/nodes/format';
import { filesUsedBy } from '../../model/used-files';
import { findProject, PROJECT_FILE } from '../../model/world-format/project';
import { LEVEL_VERSION, type Manifest, type Need, type Slot } from '../../scene/built-level';
import { withModelConverter } from '../converting-assets';
import { assetsBeside } from '../disk-assets';
import type { PathAllowlist } from '../path-allowlist';

export interface LevelOptions {
  /** The folder of Scenewright's built files. */
  dist: string;
  /** Where the document's links lead. By default, to the disk beside `file`. */
  assets?: AssetSource;
  /** Guards the default `assets`. Put the call inside its `around`, which words the refusal. */
  allowlist?: PathAllowlist;
  /** The longest side of an image, in pixels. Larger ones are scaled down. */
  textureSize?: number;
  /** By default, `original`. */
  textureFormat?: 'original' | 'webp' | 'jpeg' | 'png';
  /** A link to a folder whose wheels scripts can import. */
  wheelFolder?: string;
  /** Links to files and folders that scripts open without naming them. */
  include?: readonly string[];
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

export interface BuiltLevel {
  /** JSON text. The files lie beside it. */
  manifest: string;
  /** By name, which is a hash of the bytes. `part` groups them for a report of sizes. */
  files: Map<string, { bytes: Uint8Array; part: string }>;
  needs: Set<Need>;
  credits: Provenance[];
  /** The absolute paths that were read, with `file`. */
  inputs: string[];
  /** The links of the files that ship because a script may open them. Show them to the user. */
  scriptFiles: string[];
  warnings: string[];
}

/**
 * Builds the document as it is in `format`, saved or not. It runs none of the document's code.
 * @param file The document's path.
 * @throws UserError that names a linked file which is missing or broken.
 */
export async function buildLevel(format: Format, file: string, options: LevelOptions): Promise<BuiltLevel> {
  const assets = withModelConverter(options.assets ?? assetsBeside(file, options.allowlist), options.dist);
  const files: BuiltLevel['files'] = new Map();
  const store = (content: Uint8Array, part: string): Slot => {
    const bytes = gzipSync(content, { mtime: 0 });
    const name = `${createHash('sha256').update(bytes).digest('hex').slice(0, 16)}.bin`;
    return [[...files.set(name, { bytes, part }).keys()].indexOf(name)];
  };
  const document = [store(toUtf8(JSON.stringify(format.tree.root.value)), 'scene')];
  const [links, models]: [Manifest['links'], Manifest['models']] = [{}, {}];
  const used = [...new Set((await filesUsedBy(format, assets)).map(normalPath))];
  const needs = new Set<Need>(['play', 'physics', 'rapier', 'sound']);
  for (const link of used) {
    if (/\.(obj|stl|ply|fbx|dae)$/i.test(link)) models[link] = [store(await assets.readModel!(link), 'models')];
    else links[link] = store(await assets.read(link), link.endsWith('.py') ? 'scripts' : 'models');
    if (/\.(glb|gltf|vrm)$/i.test(link)) needs.add('gltf');
  }
  if (format.kind !== 'scene') {
    const { root, settings } = await findProject(assets);
    links[root + PROJECT_FILE] = store(toUtf8(JSON.stringify(settings)), 'scene');
  }
  if (nodesUnder(format).some((node) => script.isOn(entriesOf(format, node)))) needs.add('python');
  const manifest: Manifest = {
    scenewrightLevel: LEVEL_VERSION,
    needs: [...needs],
    files: [...files].map(([name, { bytes }]) => [name, bytes.length]),
    document,
    links,
    models,
  };
  const inputs = [path.resolve(file), ...used.map((link) => path.resolve(file, '..', link))];
  return { manifest: JSON.stringify(manifest), files, needs, credits: [], inputs, scriptFiles: [], warnings: [] };
}
