import { asObject, type Json } from '../../document/json';

/** Names the version of a file in one of three.js's JSON formats from before Object JSON. */
export function whyTooOld(file: Json): string | undefined {
  const { metadata, vertices, faces, objects } = asObject(file);
  const { formatVersion, version = formatVersion } = asObject(metadata);
  const isModel = Array.isArray(vertices) && Array.isArray(faces);
  if (!(Number(version) > 0) || !(isModel || (objects && formatVersion))) return undefined;
  return `This is a ${isModel ? 'model' : 'scene'} in three.js's old JSON format ${Number(version)}, which three.js no longer reads either. Export it again from its source as glTF.`;
}
