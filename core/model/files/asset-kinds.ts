/** The file name extensions that can be imported as a model, in lower case. `json` is three.js Object JSON. */
export const MODEL_EXTENSIONS = ['glb', 'gltf', 'obj', 'stl', 'ply', 'fbx', 'dae', 'urdf', 'xacro', 'json'] as const;
export const IMAGE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'webp', 'gif', 'bmp'];
export const HDR_EXTENSIONS = ['hdr', 'exr'];

/** The files that the Assets panel lists, by their extensions. */
export const ASSET_EXTENSIONS = {
  // Most JSON files in a workspace are not models.
  model: MODEL_EXTENSIONS.filter((extension) => extension !== 'json'),
  image: IMAGE_EXTENSIONS,
  panorama: HDR_EXTENSIONS,
  sound: ['wav', 'mp3', 'ogg', 'flac'],
  script: ['py'],
};
export type AssetKind = keyof typeof ASSET_EXTENSIONS;

export const fileNameOf = (link: string): string => link.replace(/^.*[\\/]/s, '');
export const isGltfName = (link: string): boolean => /\.(glb|gltf|vrm)$/i.test(link);
export const stemOf = (link: string): string => fileNameOf(link).replace(/\.[^.]*$/, '');
export const extensionOf = (link: string): string => /\.([^.\\/]*)$/.exec(link)?.[1]?.toLowerCase() ?? '';

/** The name among `names` that is `wanted` in any case. The exact spelling comes first. */
export function findName(names: readonly string[], wanted: string): string | undefined {
  const lower = wanted.toLowerCase();
  return names.includes(wanted) ? wanted : names.find((name) => name.toLowerCase() === lower);
}

export function assetKindOf(link: string): AssetKind | undefined {
  const kinds = Object.keys(ASSET_EXTENSIONS) as AssetKind[];
  return kinds.find((kind) => ASSET_EXTENSIONS[kind].some((extension) => extension === extensionOf(link)));
}

/** Lower-case ASCII words joined by hyphens, which is safe as a file name and as a pack id. */
export function slugOf(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '');
  return plain
    .replace(/[^a-z\d]+/gi, '-')
    .replace(/^-|-$/g, '')
    .toLowerCase()
    .slice(0, 60);
}

/** The folders that no search for assets or documents enters. */
export const UNSEARCHED = '**/{node_modules,.git,.venv,venv,site-packages}/**';
