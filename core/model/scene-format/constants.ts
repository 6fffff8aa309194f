import type { Json, JsonObject } from '../../document/json';

const CLAMP_TO_EDGE = 1001;
const CONSTANT_KEY = /^(blending|blend(Src|Dst|Equation)(Alpha)?|side|combine|depthFunc|mapping|wrap|m(in|ag)Filter)$/;

/** The constants of three.js come in runs: the first number, the ending that the names share, and their beginnings. */
const RUNS: [number, string, string][] = [
  [0, 'Side', 'Front Back Double'],
  [0, 'Blending', 'No Normal Additive Subtractive Multiply Custom'],
  [0, 'Operation', 'Multiply Mix Add'],
  [0, 'Depth', 'Never Always Less LessEqual Equal GreaterEqual Greater NotEqual'],
  [100, 'Equation', 'Add Subtract ReverseSubtract Min Max'],
  [200, 'Factor', 'Zero One SrcColor OneMinusSrcColor SrcAlpha OneMinusSrcAlpha DstAlpha OneMinusDstAlpha'],
  [208, 'Factor', 'DstColor OneMinusDstColor SrcAlphaSaturate'],
  [300, 'Mapping', 'UV CubeReflection CubeRefraction EquirectangularReflection EquirectangularRefraction'],
  [1000, 'Wrapping', 'Repeat ClampToEdge MirroredRepeat'],
  [1003, 'Filter', 'Nearest NearestMipmapNearest NearestMipmapLinear Linear LinearMipmapNearest LinearMipmapLinear'],
];

export const CONSTANTS = new Map(
  RUNS.flatMap(([first, ending, names]) => names.split(' ').map((name, i) => [name + ending, first + i] as const)),
);

/** A copy with numbers where an exporter wrote the names of constants. An unknown name gives way to the default. */
export function withConstants(entry: JsonObject): JsonObject {
  const members = Object.entries(entry).flatMap(([key, value]): [string, Json | undefined][] => {
    if (!CONSTANT_KEY.test(key)) return [[key, value]];
    const number = Array.isArray(value) ? value.map((wrap) => numberOf(wrap) ?? CLAMP_TO_EDGE) : numberOf(value);
    return number === undefined ? [] : [[key, number]];
  });
  return Object.fromEntries(members);
}

function numberOf(value: Json | undefined): Json | undefined {
  return typeof value === 'string' ? CONSTANTS.get(value.replace(/^THREE\./, '').replace('MipMap', 'Mipmap')) : value;
}
