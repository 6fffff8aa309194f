import { asList, asString, memberOf, type Json, type JsonObject } from '../../document/json';
import { kindOf, threeNumbers } from './entities';

type Rgb = readonly number[];

const KIND_COLORS = new Map<string, Rgb>([
  ['player_spawn', [90, 220, 120]],
  ['collider_box', [150, 150, 158]],
  ['point_light', [255, 216, 96]],
  ['enemy_spawner', [230, 84, 84]],
  ['weapon_pickup', [84, 180, 255]],
  ['wave_config', [200, 105, 230]],
]);
const STATIC_MESH_COLORS = new Map<string, Rgb>([
  ['building', [208, 178, 140]],
  ['terrain', [110, 162, 92]],
  ['prop', [165, 122, 82]],
]);

/** From 0 to 255: the color that Bloom's editor gives an untinted entity without a model. */
export function placeholderRgb(entity: JsonObject, projectColors: Json | undefined): Rgb {
  const kind = kindOf(entity);
  if (!kind) return [255, 0, 255];
  const chosen = threeNumbers(memberOf(projectColors, kind));
  if (chosen) return chosen;
  if (kind === 'static_mesh') return STATIC_MESH_COLORS.get(asString(asList(entity.tags)[0])) ?? [172, 172, 172];
  return KIND_COLORS.get(kind) ?? hashedRgb(kind);
}

function hashedRgb(kind: string): Rgb {
  let hash = 0;
  for (let i = 0; i < kind.length; i++) hash = (Math.imul(hash, 31) + kind.charCodeAt(i)) | 0;
  const sector = (((hash % 360) + 360) % 360) / 60;
  const [saturation, value] = [0.6, 0.85];
  return [5, 3, 1].map((offset) => {
    const k = (offset + sector) % 6;
    return Math.floor(255 * value * (1 - saturation * Math.max(0, Math.min(k, 4 - k, 1))));
  });
}
