import { Matrix4, type Object3D } from 'three';
import { uuidFrom } from '../../digest';
import { fromUtf8, portableBytes } from '../../document/bytes';
import { asList, asObject, asString, sameJson, type JsonObject } from '../../document/json';
import { childNodesOf, requireNodeDepth, tooDeep } from '../../document/limits';
import { UnreadableError } from '../../document/unreadable';
import { messageOf, UserError } from '../../errors';
import { fileNameOf, MODEL_EXTENSIONS } from '../../model/files/asset-kinds';
import { RecordingAssets } from '../../model/files/assets';
import { TOO_LARGE } from '../../scene/objects/limits';
import { gatherClips } from './clips';
import { documentReaderFor, type ImportOptions } from './document-readers';
import { serialize } from './serialize';
import { plainMessage, type ConvertServices, type ModelFile } from './services';
import { warnOfInvisible } from './surfaces';
import { nodesIn, Tables, withoutNulls, type RawDocument } from './tables';
import { weldVertices } from './weld';

type Reader = (file: ModelFile, options: ImportOptions) => Object3D | RawDocument | Promise<Object3D | RawDocument>;

const READERS: Record<string, () => Promise<Reader>> = {
  glb: async () => (await import('./read-gltf')).readGltf,
  gltf: async () => (await import('./read-gltf')).readGltf,
  obj: async () => (await import('./read-obj')).readObj,
  stl: async () => (await import('./read-stl')).readStl,
  ply: async () => (await import('./read-ply')).readPly,
  fbx: async () => (await import('./read-fbx')).readFbx,
  dae: async () => (await import('./read-collada')).readCollada,
  json: async () => (await import('./read-object-json')).readObjectJson,
};

const IDENTITY = new Matrix4().toArray();

/** One model file as a three.js Object document that needs no other file. The same bytes give the same document. */
export async function modelToDocument(
  path: string,
  services: ConvertServices,
  options: ImportOptions = {},
): Promise<JsonObject> {
  const name = fileNameOf(path);
  services.progress(`Reading ${name}`);
  const bytes = portableBytes(await services.assets.read(path));
  const assets = new RecordingAssets(services.assets);
  const file = { ...services, assets, path, bytes, stem: name.replace(/(?<=.)(\.scene(?=\.json$))?\.[^.]*$/i, '') };
  try {
    const extension = formatOf(name, bytes);
    const own = documentReaderFor(extension);
    if (own) return await own.read(file, options, (part) => modelToDocument(part, { ...services, purpose: undefined }));
    const model = await (await READERS[extension]!())(file, options);
    services.progress(`Converting ${name}`);
    const seed = (await uuidFrom(bytes)).slice(0, -8);
    const uuidOf = (index: number): string => seed + index.toString(16).padStart(8, '0');
    if (!('json' in model)) {
      // A glTF file has chosen its vertices, and may interleave them.
      if (!/^gl(b|tf)$/.test(extension)) weldVertices(model);
      warnOfInvisible(model, file.warn);
    }
    const raw = 'json' in model ? model : serialize(model, file, (index) => uuidOf(index + 1));
    const content = await finish(raw, file, uuidOf);
    // The viewport loads a linked model again when one of these files changes.
    return services.purpose === 'link' ? { ...content, filesRead: [...assets.paths] } : content;
  } catch (error) {
    throw new UserError(`${name} was not imported. ${reasonFor(error)}`);
  }
}

/** The extension that picks the reader. It throws for a file that no reader could take. */
function formatOf(name: string, bytes: Uint8Array): (typeof MODEL_EXTENSIONS)[number] {
  const start = fromUtf8(bytes.subarray(0, 256));
  if (!start.trim() && bytes.length <= 256) throw new UserError('The file is empty.');
  if (start.startsWith('version https://git-lfs')) {
    throw new UserError('It is a Git LFS pointer. Run "git lfs pull" to get the real file.');
  }
  if (start.startsWith('PK\x03\x04'))
    throw new UserError('It is a zip archive. Unpack it, and import the model inside.');
  // A .vrm is a GLB too.
  if (start.startsWith('glTF')) return 'glb';
  // The caller has unzipped it.
  if (/\.tpz$/i.test(name)) return 'json';
  const extension = MODEL_EXTENSIONS.find((each) => name.toLowerCase().endsWith(`.${each}`));
  if (!extension) throw new UserError(`Only these kinds of file can be: .${MODEL_EXTENSIONS.join(', .')}.`);
  return extension;
}

function reasonFor(error: unknown): string {
  const place = error instanceof UnreadableError ? error.position : undefined;
  const message = plainMessage(messageOf(error));
  if (error instanceof UserError) return place ? `Line ${place.line}, column ${place.column}: ${message}` : message;
  if (/Invalid string length/.test(message)) return TOO_LARGE;
  // three.js's loaders recurse before we can count.
  if (/Maximum call stack/.test(message)) return tooDeep().message;
  return `It is damaged, or uses something that cannot be read (${message.replace(/\.$/, '')}). Export it again.`;
}

async function finish(raw: RawDocument, file: ModelFile, uuidOf: (index: number) => string): Promise<JsonObject> {
  const { clips, animated } = gatherClips(raw.json, file);
  const top = asObject(raw.json.object);
  // The group starts with no transform of its own, so a turn to Y-up or a change of unit stays on a node inside it.
  const isBareContainer = top.type === 'Group' && sameJson(top.matrix, IDENTITY) && !animated.has(top);
  const group: JsonObject = isBareContainer
    ? { uuid: top.uuid, type: 'Group', name: '', ...top }
    : { uuid: uuidOf(0), type: 'Group', name: '', layers: 1, matrix: IDENTITY, children: [top] };
  group.name = file.stem;
  requireNodeDepth([group], childNodesOf);

  const tables = new Tables(raw, file);
  const nodes = nodesIn(group);
  for (const [index, node] of nodes.entries()) {
    node.uuid ||= uuidOf(index);
    await tables.adopt(node);
  }
  const listed = new Set<string>();
  for (const clip of clips) listed.add(await tables.add('animations', clip));
  const entries = tables.toJson();
  const hasShape = asList(entries.geometries).map(asObject).some(hasVertices);
  if (!hasShape && !nodes.some(isWorthImporting) && !clips.length) throw new UserError('It holds no model.');

  const { children, ...own } = group;
  const object = withoutNulls({ ...own, animations: listed.size ? [...listed] : undefined, children });
  return { metadata: { version: 4.5, type: 'Object', generator: 'Scenewright' }, ...entries, object };
}

function hasVertices({ type, data }: JsonObject): boolean {
  return type !== 'BufferGeometry' || asList(asObject(asObject(asObject(data).attributes).position).array).length > 0;
}

/** A light, a camera, a bone, a linked model or a type that only its own library knows. */
function isWorthImporting({ type, geometry, threeppAsset }: JsonObject): boolean {
  return threeppAsset !== undefined || (geometry === undefined && !/^(Group|Object3D)$/.test(asString(type)));
}
