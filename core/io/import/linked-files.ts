import { fileNameOf } from '../../model/files/asset-kinds';
import { folderOf, isRemotePath, joinPath, percentDecoded, type AssetSource } from '../../model/files/assets';

const TEXTURE_FOLDER = /^(textures?|tex|images?|maps|materials?)$|\.fbm$/i;
/** Tried by name where folders cannot be listed. */
const USUAL_FOLDERS = ['', 'textures', 'Textures', 'images'];

export const NOT_FOUND = 'was not found';

const folded = (name: string): string => name.normalize().toLowerCase();

/**
 * Where the file that `owner` names is. Models often name a path on their author's disk, so failing that, a file of the
 * same name in any case will do, in the folder named, beside `owner` or in a texture folder there.
 */
export async function findLinked(assets: AssetSource, owner: string, link: string): Promise<string | undefined> {
  const folder = folderOf(owner);
  const local = link.replace(/^file:\/\/(\/(?=[a-z]:))?/i, '');
  const spellings = [...new Set([local, percentDecoded(local)])];
  const paths = spellings.filter((path) => !isRemotePath(path)).map((path) => joinPath(folder, path));
  for (const path of paths) if (await assets.exists(path)) return path;

  if (assets.isUnlisted) {
    for (const place of [...USUAL_FOLDERS, fileNameOf(owner).replace(/\.\w+$/, '.fbm')])
      for (const path of spellings.map((each) => joinPath(folder, joinPath(place, fileNameOf(each)))))
        if (await assets.exists(path)) return path;
    return undefined;
  }

  const names = spellings.map((path) => folded(fileNameOf(path)));
  const below = (await assets.list(folder || '.')).filter((name) => TEXTURE_FOLDER.test(name)).sort();
  for (const place of new Set([...paths.map(folderOf), folder, ...below.map((name) => joinPath(folder, name))])) {
    const found = (await assets.list(place || '.')).sort().find((name) => names.includes(folded(name)));
    if (found !== undefined) return joinPath(place, found);
  }
  return undefined;
}

export const whyMissing = (link: string): string =>
  /^https?:/i.test(link) ? `${link} is on the network, and only local files are read` : `${link} ${NOT_FOUND}`;
