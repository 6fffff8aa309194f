// prettier-ignore
import {
  AddEquation, AddOperation, AdditiveBlending, AlwaysDepth, BackSide, ClampToEdgeWrapping, ConstantAlphaFactor,
  ConstantColorFactor, CubeReflectionMapping, CubeRefractionMapping, CustomBlending, DoubleSide, DstAlphaFactor,
  DstColorFactor, EqualDepth, EquirectangularReflectionMapping, EquirectangularRefractionMapping, FrontSide,
  GreaterDepth, GreaterEqualDepth, LessDepth, LessEqualDepth, LinearFilter, LinearMipmapLinearFilter,
  LinearMipmapNearestFilter, MaterialBlending, MaxEquation, MinEquation, MirroredRepeatWrapping, MixOperation,
  MultiplyBlending, MultiplyOperation, NearestFilter, NearestMipmapLinearFilter, NearestMipmapNearestFilter, NeverDepth,
  NoBlending, NormalBlending, NotEqualDepth, OneFactor, OneMinusConstantAlphaFactor, OneMinusConstantColorFactor,
  OneMinusDstAlphaFactor, OneMinusDstColorFactor, OneMinusSrcAlphaFactor, OneMinusSrcColorFactor, RepeatWrapping,
  ReverseSubtractEquation, SrcAlphaFactor, SrcAlphaSaturateFactor, SrcColorFactor, SubtractEquation,
  SubtractiveBlending, UVMapping, ZeroFactor,
} from 'three/src/constants.js';
import type { Json, JsonObject } from '../../document/json';

const CONSTANT_KEY = /^(blending|blend(Src|Dst|Equation)(Alpha)?|side|combine|depthFunc|mapping|wrap|m(in|ag)Filter)$/;

// Listed by name, since a lookup in the module would keep a page's bundler from tree-shaking three.js.
// prettier-ignore
export const CONSTANTS = new Map<string, number>(Object.entries({
  AddEquation, AddOperation, AdditiveBlending, AlwaysDepth, BackSide, ClampToEdgeWrapping, ConstantAlphaFactor,
  ConstantColorFactor, CubeReflectionMapping, CubeRefractionMapping, CustomBlending, DoubleSide, DstAlphaFactor,
  DstColorFactor, EqualDepth, EquirectangularReflectionMapping, EquirectangularRefractionMapping, FrontSide,
  GreaterDepth, GreaterEqualDepth, LessDepth, LessEqualDepth, LinearFilter, LinearMipmapLinearFilter,
  LinearMipmapNearestFilter, MaterialBlending, MaxEquation, MinEquation, MirroredRepeatWrapping, MixOperation,
  MultiplyBlending, MultiplyOperation, NearestFilter, NearestMipmapLinearFilter, NearestMipmapNearestFilter, NeverDepth,
  NoBlending, NormalBlending, NotEqualDepth, OneFactor, OneMinusConstantAlphaFactor, OneMinusConstantColorFactor,
  OneMinusDstAlphaFactor, OneMinusDstColorFactor, OneMinusSrcAlphaFactor, OneMinusSrcColorFactor, RepeatWrapping,
  ReverseSubtractEquation, SrcAlphaFactor, SrcAlphaSaturateFactor, SrcColorFactor, SubtractEquation,
  SubtractiveBlending, UVMapping, ZeroFactor,
}));

/** Values of a texture's `encoding`. threepp still reads it, where three.js now reads `colorSpace`. */
export const THREEPP_LINEAR = 3000;
export const THREEPP_SRGB = 3001;

/** A copy with numbers where an exporter wrote the names of constants. An unknown name gives way to the default. */
export function withConstants(entry: JsonObject): JsonObject {
  const members = Object.entries(entry).flatMap(([key, value]): [string, Json | undefined][] => {
    if (!CONSTANT_KEY.test(key)) return [[key, value]];
    const number = Array.isArray(value) ? value.map((wrap) => numberOf(wrap) ?? ClampToEdgeWrapping) : numberOf(value);
    return number === undefined ? [] : [[key, number]];
  });
  return Object.fromEntries(members);
}

function numberOf(value: Json | undefined): Json | undefined {
  return typeof value === 'string' ? CONSTANTS.get(value.replace(/^THREE\./, '').replace('MipMap', 'Mipmap')) : value;
}
