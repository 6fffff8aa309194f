// Imports a model, or the scene of a threepp archive with all that the archive holds for it.
import type { Archive } from '../../archive/archive';
import { isArchiveName, isZip, mayHoldScene } from '../../archive/names';
import { archiveIn, openArchived } from '../../archive/open';
import { asObject, asString, type JsonObject } from '../../document/json';
import { messageOf, UserError } from '../../errors';
import { fileNameOf } from '../../model/files/asset-kinds';
import { folderOf, joinPath, type AssetSource } from '../../model/files/assets';
import { componentLinks } from '../../model/links';
import type { ImportOptions } from '../import/document-readers';
import { modelToDocument } from '../import/import-model';
import type { ConvertServices } from '../import/services';
import { nodesIn } from '../import/tables';

/** As `modelToDocument`. */
export async function importFile(path: string, services: ConvertServices, options?: ImportOptions) {
  const bytes = await services.assets.read(path);
  if (!mayHoldScene(bytes) && !(isZip(bytes) && isArchiveName(path))) {
    const assets = withFiles(services.assets, (link) => (link === path ? bytes : undefined));
    return modelToDocument(path, { ...services, assets }, options);
  }
  const archive = await checkedArchive(bytes, services).catch((error: unknown) => {
    throw error instanceof UserError
      ? new UserError(`${fileNameOf(path)} was not imported. ${messageOf(error)}`)
      : error;
  });
  // The scene is read as if the archive had been unzipped where it is.
  const [folder, scene] = [folderOf(path), isArchiveName(path) ? path : path.replace(/(\.[^.\\/]*)?$/, '.json')];
  const assets = withFiles(services.assets, (link) =>
    link === scene ? archive.scene : link.startsWith(folder) ? archive.get(link.slice(folder.length)) : undefined,
  );
  const content = await modelToDocument(scene, { ...services, assets, embeds: (link) => archive.holds(link) }, options);
  const read = (link: string) => assets.read(joinPath(folder, link));
  const exists = (link: string) => assets.exists(joinPath(folder, link));
  await embedModels(content, archive, { ...services, assets: { ...assets, read, exists } });
  return content;
}

async function checkedArchive(bytes: Uint8Array, { warn }: ConvertServices): Promise<Archive> {
  const archive = (await archiveIn(bytes))!;
  for (const { file } of componentLinks(openArchived(archive).format))
    if (archive.holds(file)) warn(`${file} stays in the archive. Unzip it to beside the scene that it joins.`);
  return archive;
}

function withFiles(assets: AssetSource, fileAt: (link: string) => Uint8Array | undefined): AssetSource {
  return {
    ...assets,
    read: async (link) => fileAt(link) ?? assets.read(link),
    exists: async (link) => Boolean(fileAt(link)) || assets.exists(link),
  };
}

/** A link to an entry would lead nowhere from another scene. */
async function embedModels(file: JsonObject, archive: Archive, services: ConvertServices): Promise<void> {
  const [{ bakeModels }, { Output }] = await Promise.all([import('../export/bake/models'), import('../export/output')]);
  const output = new Output();
  const holders = nodesIn(asObject(file.object)).filter(({ threeppAsset }) =>
    archive.holds(asString(asObject(threeppAsset).path)),
  );
  await bakeModels({ ...services, file, isFromThreepp: false, output }, holders);
  output.warnings().forEach(services.warn);
}
