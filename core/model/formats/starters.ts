import { toUtf8 } from '../../document/bytes';
import { asObject, type JsonObject } from '../../document/json';
import { childNodesOf, requireFileSize, requireNodeDepth } from '../../document/limits';
import { detectStyle, writeValue } from '../../document/text-style';
import type { FormatKind } from '../nodes/format';
import { shadowOf, SUN_LENS } from '../scene-format/addables';
import { BOX, newMesh, placement, PLANE } from '../scene-format/primitives';
import { idFrom } from '../world-format/entities';
import { NEW_BOUNDS, NEW_ENVIRONMENT } from '../world-format/validation';
import { STARTER_FLOOR } from '../world-format/world-format';
import { stemOfDocument } from './open';

const STARTERS: Record<FormatKind, (name: string) => JsonObject> = {
  scene: starterScene,
  world: starterWorld,
  prefab: emptyPrefab,
};

/** The content of a new file. */
export function starterFile(kind: FormatKind, fileName: string): Uint8Array {
  const name = stemOfDocument(fileName) || 'Untitled';
  return newFile(STARTERS[kind](name));
}

/** Laid out as Bloom's saver does it: two spaces, and each vector on one line. Refuses what could not be opened. */
export function newFile(content: JsonObject): Uint8Array {
  requireNodeDepth([asObject(content.object)], childNodesOf);
  const bytes = toUtf8(`${writeValue(content, detectStyle(toUtf8('{\n  "example": [0, 0]\n}')), '')}\n`);
  requireFileSize(bytes.length);
  return bytes;
}

function starterScene(): JsonObject {
  const groundShape = { ...PLANE, geometry: { ...PLANE.geometry, width: 20, height: 20 } };
  const meshes = [newMesh(groundShape, 'Ground', [0, 0, 0], 0x9aa0a6), newMesh(BOX, 'Box', [0, 0, 0], 0xd08b52)];
  const node = (type: string, name: string, rest: JsonObject): JsonObject => ({
    uuid: crypto.randomUUID(),
    type,
    name,
    ...rest,
  });
  const shadow = shadowOf('OrthographicCamera', SUN_LENS, 2048);
  return {
    metadata: { version: 4.5, type: 'Object', generator: 'Scenewright' },
    geometries: meshes.map(({ geometry }) => geometry),
    materials: meshes.map(({ material }) => material),
    object: node('Scene', 'Scene', {
      userData: { editorView: '6,5,8@0,0.5,0' },
      layers: 1,
      matrix: placement([0, 0, 0]),
      background: 0x1c1f24,
      children: [
        node('DirectionalLight', 'Sun', {
          castShadow: true,
          layers: 1,
          matrix: placement([6, 10, 5]),
          color: 0xffffff,
          intensity: 2.5,
          shadow,
        }),
        node('AmbientLight', 'Ambient', { layers: 1, matrix: placement([0, 4, 0]), color: 0xffffff, intensity: 0.35 }),
        ...meshes.map(({ object }) => object),
      ],
    }),
  };
}

function starterWorld(name: string): JsonObject {
  return {
    schemaVersion: 2,
    name,
    id: idFrom(name),
    bounds: NEW_BOUNDS,
    environment: NEW_ENVIRONMENT,
    terrain: null,
    entities: [STARTER_FLOOR],
    lights: [],
    water: [],
    rivers: [],
    metadata: { nextEntityId: '2' },
  };
}

export function emptyPrefab(name: string): JsonObject {
  const bounds = { min: [0, 0, 0], max: [0, 0, 0] };
  return { schemaVersion: 2, id: idFrom(name), name, children: [], bounds };
}
