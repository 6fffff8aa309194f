// Copies files into a project, where Bloom finds them. No file is ever replaced.
import { sameBytes } from '../../document/bytes';
import { readCreditFile } from '../credits/credit-file';
import { CREDIT_SUFFIX } from '../credits/provenance';
import { extensionOf, fileNameOf, findName, stemOf } from '../files/asset-kinds';
import { folderOf, type AssetSource, type WritableAssets } from '../files/assets';
import { linkOf, refIn, type Project } from '../world-format/project';
import { readWholeModel } from '../world-format/whole-model';

export interface Copy {
  ref: string;
  /** False if an earlier copy with the same bytes was reused. */
  isNew: boolean;
}

/** A project, as a document in it reaches its files. */
export interface ProjectFiles {
  project: Project;
  assets: WritableAssets;
}

/**
 * Writes `bytes` as `stem` and `ending`, with a number between them if that name belongs to another file.
 * @param credit The content of its credit file. One that is there already stays.
 */
export async function addFile(
  { project, assets }: ProjectFiles,
  stem: string,
  ending: string,
  bytes: Uint8Array,
  credit?: Uint8Array,
): Promise<Copy> {
  const listed = await assets.list(folderOf(linkOf(project, stem)).replace(/\/$/, '') || '.');
  const names = listed.map((name) => name.normalize());
  // Names that differ only in case are one file on Windows and macOS.
  const clashes = (name: string): boolean => !names.includes(name) && findName(names, name) !== undefined;
  const contentOf = async (link: string) => ((await assets.exists(link)) ? assets.read(link) : undefined);
  for (let n = 1; ; n++) {
    const ref = `${stem}${n > 1 ? `-${n}` : ''}${ending}`.normalize();
    const [link, name] = [linkOf(project, ref), fileNameOf(ref)];
    if (clashes(name) || clashes(name + CREDIT_SUFFIX)) continue;
    const present = await contentOf(link);
    if (present ? !sameBytes(present, bytes) : names.includes(name)) continue;
    // A credit file that outlived its own file would otherwise credit this one.
    const stored = await contentOf(link + CREDIT_SUFFIX);
    if (stored && !(credit ? creditSameItem(stored, credit, ref + CREDIT_SUFFIX) : present)) continue;
    if (!present) await assets.write(link, bytes);
    if (credit && !stored) await assets.write(link + CREDIT_SUFFIX, credit);
    return { ref, isNew: !present };
  }
}

function creditSameItem(stored: Uint8Array, credit: Uint8Array, name: string): boolean {
  if (sameBytes(stored, credit)) return true;
  const [old, next] = [readCreditFile(stored, name), readCreditFile(credit, `The original of ${name}`)];
  return old.pack !== undefined && old.pack === next.pack && old.item === next.item;
}

/** As one file directly in `modelsDir`, with a lower-case extension. */
export async function copyModel(source: AssetSource, link: string, into: ProjectFiles): Promise<Copy> {
  const { bytes, extension } = await readWholeModel(source, link);
  const stem = refIn(into.project, 'modelsDir', stemOf(link));
  return addFile(into, stem, `.${extension}`, bytes, await creditBeside(source, link));
}

export async function copyTexture(source: AssetSource, link: string, into: ProjectFiles): Promise<Copy> {
  const stem = refIn(into.project, 'texturesDir', stemOf(link));
  return addFile(into, stem, `.${extensionOf(link)}`, await source.read(link), await creditBeside(source, link));
}

async function creditBeside(source: AssetSource, link: string): Promise<Uint8Array | undefined> {
  return (await source.exists(link + CREDIT_SUFFIX)) ? source.read(link + CREDIT_SUFFIX) : undefined;
}
