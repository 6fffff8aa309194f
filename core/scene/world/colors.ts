import { Color, SRGBColorSpace } from 'three';
import { asNumbers, type Json } from '../../document/json';

type Rgb = readonly number[];

/** Bloom's colors are sRGB, from 0 to 1. A tint may exceed 1. */
export function colorOf(value: Json | undefined, fallback: Rgb = [1, 1, 1]): Color {
  const [r = 1, g = 1, b = 1] = asNumbers(value, 3) ?? fallback;
  return new Color().setRGB(r, g, b, SRGBColorSpace);
}

export const opacityOf = (value: Json | undefined): number => asNumbers(value, 4)?.[3] ?? 1;
