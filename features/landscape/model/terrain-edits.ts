import { unusedName } from '../../../core/collections';
import type { Draft } from '../../../core/document/draft';
import {
  asList,
  asObject,
  sameJson,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { requireAccepted } from '../../../core/model/components/fields';
import { nodeFor, type Node } from '../../../core/model/nodes/format';
import type { Work } from '../../../core/model/nodes/work';
import { CELL_SIZE } from '../../../core/model/world-format/landscape-fields';
import { readRiver } from '../../../core/model/world-format/river';
import {
  isGridSize,
  LONGEST_SIDE,
  looseTerrain,
  terrainNodeOf,
  type GridSize,
  type Terrain,
} from '../../../core/model/world-format/terrain';
import { WORLD_KEYS } from '../../../core/model/world-format/versions';
import { STARTER_FLOOR } from '../../../core/model/world-format/world-format';
import {
  coversSameGround,
  gridOver,
  gridPath,
  isWhole,
  layerIdOf,
  resampled,
  stretchOf,
  tidyHeight,
  tidyWeight,
  usableTerrainOf,
} from './grid';
import type { TerrainIntent } from './intents';
import { newTerrain, TERRAIN_SIDE } from './new-items';
import { carvedBed } from './riverbed';

/** The banks of a new river's bed steepen by this much per meter, so that nearby hills are not cut away. */
const BANK_STEEPENING = 0.6;

export function addTerrain(
  { format, draft, note }: Work,
  size = { width: TERRAIN_SIDE, depth: TERRAIN_SIDE },
  cellSize = 1,
): Node {
  if ((format.root.value.terrain ?? null) !== null)
    throw new UserError('This world has a terrain already, and can have only one.');
  requireSize(size);
  requireAccepted(CELL_SIZE, cellSize);
  draft.set(format.root, ['terrain'], newTerrain(size, cellSize), [WORLD_KEYS]);
  const floor = format.childrenOf(format.root).find(({ value }) => sameJson(value, STARTER_FLOOR));
  if (floor) {
    format.delete(draft, [floor]);
    note('The terrain took the place of the Floor, which would have covered it. Undo brings that back.');
  }
  return terrainNodeOf(format)!;
}

export function addRiverInBed({ format, draft }: Work, content: JsonObject): Node[] {
  const terrain = usableTerrainOf(format);
  if (!terrain) throw new UserError('The terrain has just changed, so the river was not added. Draw it again.');
  const rivers = format.insert(draft, content, () => ({ parent: format.root }));
  for (const { value } of rivers) {
    const { items, values } = carvedBed(terrain, readRiver(value), BANK_STEEPENING);
    draft.setItems(terrainNodeOf(format)!, gridPath(), items, values);
  }
  return rivers;
}

/** @returns The undo label. */
export function changeTerrain({ format, draft }: Work, node: Node, intent: TerrainIntent): string {
  const terrain = looseTerrain(node.value);
  if (intent.kind === 'removeLayer') {
    draft.remove(node, ['layers', intent.layer]);
    return 'Remove Terrain Layer';
  }
  if (!isWhole(terrain)) throw new UserError('The terrain is damaged, so it was left as it is. Choose Repair first.');
  switch (intent.kind) {
    case 'stroke':
      if (intent.size.width !== terrain.width || intent.size.depth !== terrain.depth)
        throw new UserError('The terrain was resized just now, so that stroke was not made.');
      for (const { layer, items, values } of intent.grids) draft.setItems(node, gridPath(layer), items, values);
      return `${intent.verb} Terrain`;
    case 'resizeTerrain':
      resize(draft, node, terrain, intent);
      return intent.heights ? 'Import Heightmap' : 'Resize Terrain';
    case 'carveRiverbed': {
      const { items, values } = carvedBed(terrain, readRiver(nodeFor(format, intent.river).value));
      draft.setItems(node, gridPath(), items, values);
      return 'Carve Riverbed';
    }
    case 'addLayer': {
      const { textureRef } = intent;
      const weights = terrain.heights.map(() => 0);
      // A merge tells layers apart by their ids.
      const taken = new Set(asList(node.value.layers).map((layer) => asObject(layer).id));
      const id = unusedName(layerIdOf(textureRef), (each) => taken.has(each));
      draft.append(node, ['layers'], { id, textureRef, weights, tileScale: 1 });
      return 'Add Terrain Layer';
    }
  }
}

function requireSize(size: GridSize): void {
  if (!isGridSize(size, 2) || Math.max(size.width, size.depth) > LONGEST_SIDE)
    throw new UserError(`A terrain has from 2 to ${LONGEST_SIDE} vertices along each side.`);
}

function resize(draft: Draft, node: Node, terrain: Terrain, intent: TerrainIntent & { kind: 'resizeTerrain' }): void {
  const { keepsExtent, heights } = intent;
  const side = intent.size.width === terrain.width ? 'depth' : 'width';
  const isAsAsked = !keepsExtent || heights || coversSameGround(terrain, intent.size);
  requireSize(intent.size);
  const size = isAsAsked ? intent.size : gridOver(terrain, side, intent.size[side]);
  requireSize(size);
  if (heights && heights.length !== size.width * size.depth) throw new UserError('The heights do not fill the grid.');
  if (size.width === terrain.width && size.depth === terrain.depth)
    return heights && setGrid(draft, node, gridPath(), heights);
  draft.set(node, ['width'], size.width);
  draft.set(node, ['depth'], size.depth);
  const stretch = stretchOf(terrain, size);
  const keepsGround = keepsExtent && coversSameGround(terrain, size);
  // The side that was rounded up reaches a little past the old edge, so that each height stays where it was.
  const step = keepsGround ? Math.max(...stretch) : stretch[0];
  if (keepsExtent && step && step !== 1) draft.set(node, ['cellSize'], terrain.cellSize * step);
  const onNewGrid = (grid: Json[]): number[] => resampled(terrain, grid, size, keepsGround ? [step, step] : stretch);
  setGrid(draft, node, gridPath(), heights ?? onNewGrid(terrain.heights).map(tidyHeight));
  terrain.layers.forEach(({ weights }, layer) =>
    setGrid(draft, node, gridPath(layer), onNewGrid(weights).map(tidyWeight)),
  );
}

/** Writes a grid as one change. `Draft.set` would record one for each item. */
function setGrid(draft: Draft, node: Node, path: Path, values: number[]): void {
  if (asList(valueAt(node.value, path)).length === values.length)
    draft.setItems(node, path, [...values.keys()], values);
  else draft.set(node, path, values);
}
