// Copies files into a project, where Bloom finds them. No file is ever replaced.
import { extensionOf, fileNameOf, stemOf } from '../../asset-kinds';
import { folderOf, type AssetSource, type WritableAssets } from '../../assets';
import { sameBytes } from '../../document/bytes';
import { CREDIT_SUFFIX } from '../../packs/provenance';
import { linkOf, refIn, type Project } from './project';
import { readWholeModel } from './whole-model';

export interface Copy {
  ref: string;
  /** False where an earlier copy with the same bytes serves. */
  isNew: boolean;
}

/** A project, as a document in it reaches its files. */
export interface ProjectFiles {
  project: Project;
  assets: WritableAssets;
}

/** Writes `bytes` as `stem` and `ending`, with a number between them if another file has that name. */
export async function addFile({ project, assets }: ProjectFiles, stem: string, ending: string, bytes: Uint8Array) {
  const names = (await assets.list(folderOf(linkOf(project, stem)).replace(/\/$/, '') || '.')).map((name) =>
    name.normalize(),
  );
  for (let n = 1; ; n++) {
    const ref = `${stem}${n > 1 ? `-${n}` : ''}${ending}`.normalize();
    const [link, name] = [linkOf(project, ref), fileNameOf(ref)];
    if (names.includes(name) && sameBytes(await assets.read(link), bytes)) return { ref, isNew: false };
    // Names that differ only in case are one file on Windows and macOS.
    if (names.some((taken) => taken.toLowerCase() === name.toLowerCase())) continue;
    await assets.write(link, bytes);
    return { ref, isNew: true };
  }
}

/** As one file directly in `modelsDir`, with a lower-case extension. */
export async function copyModel(source: AssetSource, link: string, into: ProjectFiles): Promise<Copy> {
  const { bytes, extension } = await readWholeModel(source, link);
  const copy = await addFile(into, refIn(into.project, 'modelsDir', stemOf(link)), `.${extension}`, bytes);
  return withCredit(source, link, into, copy);
}

export async function copyTexture(source: AssetSource, link: string, into: ProjectFiles): Promise<Copy> {
  const stem = refIn(into.project, 'texturesDir', stemOf(link));
  return withCredit(source, link, into, await addFile(into, stem, `.${extensionOf(link)}`, await source.read(link)));
}

async function withCredit(source: AssetSource, link: string, { project, assets }: ProjectFiles, copy: Copy) {
  const [from, to] = [link + CREDIT_SUFFIX, linkOf(project, copy.ref) + CREDIT_SUFFIX];
  if ((await source.exists(from)) && !(await assets.exists(to))) await assets.write(to, await source.read(from));
  return copy;
}
