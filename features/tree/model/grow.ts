import type { DrawnMap, Part } from '../../../core/model/components/derivation';
import { drawBark, drawBarkNormals, TEXTURE_SIZE } from './bark-texture';
import { colonise } from './colonise';
import { foliageOf } from './foliage';
import { drawLeaves, type LeafLook } from './leaf-texture';
import type { TreeSettings } from './settings';
import { growWhorls } from './whorls';
import { woodOf } from './wood';

const DOUBLE_SIDED = 2;
const TINTED = { color: 0xffffff, vertexColors: true };

/** A tree's two meshes. Their textures are drawn only for a file that lacks them. */
export function growTree(given: TreeSettings, isCoarse: boolean): Part[] {
  const settings = { ...given, seed: given.seed | 0 || 1 };
  const skeleton = (settings.branchingMode === 'whorl' ? growWhorls : colonise)(settings);
  skeleton.thicken(settings);
  return [
    {
      name: 'Trunk',
      role: 'trunk',
      surface: woodOf(skeleton, settings, isCoarse),
      material: { name: 'Bark', ...TINTED, roughness: 0.92 },
      maps: barkMaps(settings),
    },
    {
      name: 'Leaves',
      role: 'leaves',
      surface: foliageOf(skeleton.sprouts, settings, isCoarse),
      material: { name: 'Leaves', ...TINTED, roughness: 0.85, side: DOUBLE_SIDED, alphaTest: 0.18 },
      maps: { map: leafMap(settings) },
    },
  ];
}

function barkMaps({ barkStyle, barkColor }: TreeSettings): Record<string, DrawnMap> {
  const tiled = { size: TEXTURE_SIZE, repeat: [3, 0.5] as [number, number] };
  const [drawColors, drawNormals] = [() => drawBark(barkStyle, barkColor), () => drawBarkNormals(barkStyle)];
  return {
    map: { ...tiled, name: 'Bark', key: barkStyle + barkColor, isColor: true, draw: drawColors },
    normalMap: { ...tiled, name: 'Bark normals', key: barkStyle, isColor: false, draw: drawNormals },
  };
}

function leafMap({ leafStyle, leafShape, leafColor, leafAtlasCells }: TreeSettings): DrawnMap {
  const kind = leafStyle === 'frond' ? 'needles' : leafStyle === 'blob' ? 'solid' : 'sprigs';
  const look: LeafLook = { kind, leafShape, leafColor, leafAtlasCells };
  return { name: 'Leaves', key: JSON.stringify(look), isColor: true, size: TEXTURE_SIZE, draw: () => drawLeaves(look) };
}
