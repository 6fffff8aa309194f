// `userData.lod`: the levels of detail of a node and of all below it, and the rule that chooses among them.
import {
  asList,
  asNumber,
  asNumbers,
  asObject,
  asString,
  sameJson,
  type Json,
  type JsonObject,
} from '../../../core/document/json';
import type { Transform, Vec3 } from '../../../core/model/nodes/transform';

export const BIAS = { min: 0.1, max: 10 };

const MAX_LEVELS = 6;
const FIRST_SCREEN_SIZE = 0.25;
const SCREEN_SIZE_STEP = 0.4;
const MIN_SIZE_GAP = 0.005;
const MAX_REF_LENGTH = 512;
const MAX_NAME_LENGTH = 120;
const REFERRING_SOURCES = ['pack', 'explorer', 'object'];

export interface MaterialOverride {
  color?: string;
  roughness?: number;
  metalness?: number;
}

export interface Level {
  source: 'self' | 'pack' | 'generated' | 'explorer' | 'object';
  /** It is drawn while the object is at least this large on screen. */
  screenSize: number;
  ref: string;
  name: string;
  /** The share of triangles to keep, if it is generated or a generated one stands in for it. */
  ratio: number;
  /** In the node's own frame. */
  offset?: Transform;
  material?: MaterialOverride;
}

export interface LevelGroup {
  /** Finest first. The first is the object itself. */
  levels: Level[];
  forced: number | undefined;
  bias: number;
  culls: boolean;
  /** Hysteresis: a finer level comes back only at this many times its threshold. */
  margin: number;
}

/** The screen-size thresholds, with defaults filled in and each below the one before. */
export function fallingSizes(given: readonly (Json | undefined)[]): number[] {
  let above = Infinity;
  return given.map((size, i) => {
    const wanted = Math.min(asNumber(size, FIRST_SCREEN_SIZE * SCREEN_SIZE_STEP ** i), 1, above - MIN_SIZE_GAP);
    return (above = Number(Math.max(0, wanted).toFixed(4)));
  });
}

const isRatio = (ratio: Json | undefined): ratio is number => typeof ratio === 'number' && ratio > 0 && ratio <= 1;

function isCoarserLevel({ source, ref, ratio }: JsonObject): boolean {
  if (source === 'generated') return isRatio(ratio);
  return REFERRING_SOURCES.includes(asString(source)) && asString(ref) !== '' && asString(ref).length <= MAX_REF_LENGTH;
}

function readOffset({ pos, rot, scale }: JsonObject): Level['offset'] {
  const given = [pos, rot, typeof scale === 'number' ? [scale, scale, scale] : scale];
  const [position, rotation, factors] = given.map((each) => asNumbers(each, 3)?.slice(0, 3) as Vec3 | undefined);
  if (!position && !rotation && !factors) return undefined;
  return { position: position ?? [0, 0, 0], rotation: rotation ?? [0, 0, 0], scale: factors ?? [1, 1, 1] };
}

function readMaterial({ color, roughness, metalness }: JsonObject): MaterialOverride | undefined {
  const share = (value: Json | undefined) => (typeof value === 'number' ? Math.min(Math.max(value, 0), 1) : undefined);
  const material = {
    color: /^#[\da-f]{6}$/i.exec(asString(color))?.[0],
    roughness: share(roughness),
    metalness: share(metalness),
  };
  return Object.values(material).some((value) => value !== undefined) ? material : undefined;
}

/** It leaves out the levels that it cannot use. Nothing, if that is all of them. */
export function readGroup(stored: JsonObject | undefined): LevelGroup | undefined {
  if (!stored) return undefined;
  const given = asList(stored.levels).map(asObject);
  const [self, coarser] = [given.find(({ source }) => source === 'self'), given.filter(isCoarserLevel)];
  if (!self && !coarser.length) return undefined;
  const kept: JsonObject[] = [self ?? { source: 'self' }, ...coarser].slice(0, MAX_LEVELS);
  const sizes = fallingSizes(kept.map(({ screenSize }) => screenSize));
  const forced = stored.mode === 'forced' ? asNumber(stored.forced, -1) : -1;
  return {
    levels: kept.map(({ source, ref, name, ratio, offset, material }, i) => ({
      source: source as Level['source'],
      screenSize: sizes[i]!,
      ref: asString(ref),
      name: asString(name).slice(0, MAX_NAME_LENGTH),
      ratio: i && isRatio(ratio) ? ratio : 0.5 ** i,
      offset: readOffset(asObject(offset)),
      material: readMaterial(asObject(material)),
    })),
    forced: forced in kept ? forced : undefined,
    bias: Math.min(Math.max(asNumber(stored.bias, 1), BIAS.min), BIAS.max),
    culls: stored.cull === true,
    margin: 1.15,
  };
}

/** The ref of a level's file, if a pack has it. @param folder The ref of its model's folder, where that is known. */
export const packRefOf = ({ source, ref }: Level, folder: string): string =>
  source !== 'pack' ? '' : ref.includes('/') ? ref : folder && folder + ref;

/** Where a built level has that file. */
export const builtLinkOf = (ref: string): string => `level:lod/${ref}`;

/** The tangent of half the editor's field of view, which is the same in Edit and in Play. */
const TANGENT = Math.tan((25 * Math.PI) / 180);
const sizeFrom = (radii: number): number => Number((1 / (radii * TANGENT)).toFixed(4));

const STORED_AUTOMATIC: JsonObject = {
  mode: 'auto',
  levels: [
    { source: 'self', screenSize: sizeFrom(8) },
    { source: 'generated', screenSize: sizeFrom(20), ratio: 0.5 },
    { source: 'generated', screenSize: sizeFrom(50), ratio: 0.25 },
    { source: 'generated', screenSize: sizeFrom(125), ratio: 0.1 },
  ],
};

/** For a large mesh that is in no group. */
export const AUTOMATIC: LevelGroup = { ...readGroup(STORED_AUTOMATIC)!, margin: 1 / (1 - 0.12) };

/** @returns The index of a level, or one past the last for an object that is culled. */
export function chooseLevel({ levels, forced, bias, culls, margin }: LevelGroup, size: number, current = 0): number {
  if (forced !== undefined) return forced;
  for (let i = 0; i < levels.length; i++)
    if (size * bias >= levels[i]!.screenSize * (i < current ? margin : 1)) return i;
  return culls ? levels.length : levels.length - 1;
}

export type GroupChange = { forced: number | undefined } | { bias: number } | { culls: boolean };

/**
 * Keeps the keys that it does not know. Nothing, for a group that says no more than the automatic levels do.
 * @param stored Absent for a mesh with automatic levels.
 */
export function changedGroup(stored: JsonObject | undefined, change: GroupChange): JsonObject | undefined {
  const changes: JsonObject =
    'forced' in change
      ? { mode: change.forced === undefined ? 'auto' : 'forced', forced: change.forced }
      : 'bias' in change
        ? { bias: change.bias === 1 ? undefined : change.bias }
        : { cull: change.culls || undefined };
  const entries = Object.entries({ ...(stored ?? STORED_AUTOMATIC), ...changes });
  const group = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  return sameJson(group, STORED_AUTOMATIC) ? undefined : group;
}
