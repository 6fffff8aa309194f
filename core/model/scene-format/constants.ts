import type { Json, JsonObject } from '../../document/json';
import * as named from './named-constants';

const CONSTANT_KEY = /^(blending|blend(Src|Dst|Equation)(Alpha)?|side|combine|depthFunc|mapping|wrap|m(in|ag)Filter)$/;

export const CONSTANTS = new Map<string, number>(Object.entries(named));

/** Values of a texture's `encoding`. threepp still reads it, where three.js now reads `colorSpace`. */
export const THREEPP_LINEAR = 3000;
export const THREEPP_SRGB = 3001;

/** A copy with numbers where an exporter wrote the names of constants. An unknown name gives way to the default. */
export function withConstants(entry: JsonObject): JsonObject {
  const members = Object.entries(entry).flatMap(([key, value]): [string, Json | undefined][] => {
    if (!CONSTANT_KEY.test(key)) return [[key, value]];
    const number = Array.isArray(value)
      ? value.map((wrap) => numberOf(wrap) ?? named.ClampToEdgeWrapping)
      : numberOf(value);
    return number === undefined ? [] : [[key, number]];
  });
  return Object.fromEntries(members);
}

function numberOf(value: Json | undefined): Json | undefined {
  return typeof value === 'string' ? CONSTANTS.get(value.replace(/^THREE\./, '').replace('MipMap', 'Mipmap')) : value;
}
