// No stock material blends a terrain's layers, so an export gets them as one image.
import { Color, SRGBColorSpace, Texture, type Mesh, type MeshStandardMaterial } from 'three';
import { portableBytes } from '../../document/bytes';
import { messageOf } from '../../errors';
import type { Node } from '../../model/nodes/format';
import { findProject, linkOf } from '../../model/world-format/project';
import { looseTerrain, sampleGrid, terrainProblem, type Terrain } from '../../model/world-format/terrain';
import type { SceneGraph } from '../../scene/scene-graph';
import { plainColorAt, TILE_METERS } from '../../scene/world/terrain-colors';
import { browserImage, encodePng, type Picture, type Pixels } from '../import/images';
import type { ConvertServices } from '../import/services';
import { decodePixels } from './pixels';

const PIXELS_PER_METER = 16;
const [MIN_SIDE, MAX_SIDE] = [16, 1024];
const LINEAR = Array.from({ length: 256 }, (_, byte) => new Color(byte * 0x010101).r);

/** One repeat of a layer's texture, in linear RGB, and about as fine as it will be shown. */
interface Tile {
  layer: number;
  meters: number;
  side: number;
  colors: Float32Array;
}

/** A terrain with no texture keeps its vertex colors. */
export async function bakeTerrain(graph: SceneGraph, node: Node, services: ConvertServices): Promise<void> {
  const { assets, codecs, warn } = services;
  const terrain = looseTerrain(node.value);
  if (terrainProblem(terrain)) return;
  const extent = terrain.cellSize * (Math.max(terrain.width, terrain.depth) - 1);
  const side = Math.min(Math.max(2 ** Math.ceil(Math.log2(PIXELS_PER_METER * extent)), MIN_SIDE), MAX_SIDE);
  const project = await findProject(assets);
  const tiles: Tile[] = [];
  for (const [layer, { textureRef, tileScale }] of terrain.layers.entries()) {
    const link = linkOf(project, textureRef);
    // The export has warned of a missing file already.
    if (!textureRef || !(await assets.exists(link))) continue;
    try {
      const pixels = decodePixels(await browserImage(await assets.read(link), link, codecs));
      const meters = TILE_METERS / (Math.abs(tileScale) || 1);
      tiles.push({ layer, meters, ...downsample(pixels, (side * meters) / extent) });
    } catch (error) {
      warn(`${textureRef} could not be read, so its layer has a plain color. ${messageOf(error)}`);
    }
  }
  if (!tiles.length) return;

  const { bytes, type } = encodePng(blended(terrain, tiles, side));
  const picture: Picture = { blob: new Blob([portableBytes(bytes)], { type }) };
  const map = Object.assign(new Texture(picture), { name: 'Terrain', flipY: false, colorSpace: SRGBColorSpace });
  const { material, geometry } = graph.objectOf(node.handle) as Mesh;
  Object.assign(material as MeshStandardMaterial, { map, vertexColors: false });
  geometry.deleteAttribute('color');
}

function downsample({ width, height, data }: Pixels, wanted: number): Pick<Tile, 'side' | 'colors'> {
  const side = Math.max(1, Math.min(Math.ceil(wanted), width, height));
  const [colors, counts] = [new Float32Array(3 * side * side), new Uint32Array(side * side)];
  for (let i = 0; i < width * height; i++) {
    const at = Math.floor((Math.floor(i / width) * side) / height) * side + Math.floor(((i % width) * side) / width);
    for (let channel = 0; channel < 3; channel++) colors[3 * at + channel]! += LINEAR[data[4 * i + channel]!]!;
    counts[at]!++;
  }
  return { side, colors: colors.map((sum, i) => sum / counts[Math.floor(i / 3)]!) };
}

/** Blends the layers by weight, as `splatMaterial` does in the viewport. */
function blended(terrain: Terrain, tiles: readonly Tile[], side: number): Pixels {
  const { width, depth, cellSize, layers } = terrain;
  const textured = tiles.map(({ layer }) => layer);
  const [data, color, plain] = [new Uint8Array(4 * side * side), new Color(), new Color()];
  for (let i = 0; i < side * side; i++) {
    const x = (((i % side) + 0.5) / side) * (width - 1);
    const z = ((Math.floor(i / side) + 0.5) / side) * (depth - 1);
    let covered = 0;
    color.setScalar(0);
    for (const tile of tiles) {
      const weight = sampleGrid(terrain, layers[tile.layer]!.weights, x, z);
      if (weight <= 0) continue;
      const texel = (cells: number): number => Math.floor((((cells * cellSize) / tile.meters) % 1) * tile.side);
      color.add(plain.fromArray(tile.colors, 3 * (texel(z) * tile.side + texel(x))).multiplyScalar(weight));
      covered += weight;
    }
    if (covered > 1) color.multiplyScalar(1 / covered);
    else {
      plain.setRGB(...plainColorAt(layers, textured, Math.round(z) * width + Math.round(x)), SRGBColorSpace);
      color.add(plain.multiplyScalar(1 - covered));
    }
    const hex = color.getHex();
    data.set([hex >> 16, hex >> 8, hex, 255], 4 * i);
  }
  return { width: side, height: side, data };
}
