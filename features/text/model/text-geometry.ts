// Turns text into triangles. Each glyph of the font is its advance, then an SVG path in relative steps.
import type { Shape } from 'three';
import { ShapePath } from 'three/src/extras/core/ShapePath.js';
import { ExtrudeGeometry } from 'three/src/geometries/ExtrudeGeometry.js';
import { ShapeGeometry } from 'three/src/geometries/ShapeGeometry.js';
import type { Surface } from '../../../core/model/components/derivation';
import { NO_SURFACE, surfaceOf, welded } from '../../../core/model/derive/surface';
import type { TextSettings } from './component';
import font from './font.json';

export const MAX_CHARACTERS = 500;
/** As in three.js, where a capital comes out about `size` tall. */
const EMS_IN_SIZE = 100 / 72;
const LINE_HEIGHT = 1.2 * font.unitsPerEm;
const HOLLOW_BOX = '600m70 0l0 690l460 0l0-690m-390 70l320 0l0 550l-320 0';
const ANCHORS = { left: 0, center: 0.5, right: 1 };
const GLYPHS = new Map(Object.entries(font.glyphs));

function charactersOf(text: string): string[] {
  const plain = text.normalize('NFC').replace(/\r\n?/g, '\n').replaceAll('\t', '    ');
  return [...plain.replace(/\p{Zs}/gu, ' ').replace(/\p{Default_Ignorable_Code_Point}/gu, '')];
}

export const isTooLong = (text: string): boolean => charactersOf(text).length > MAX_CHARACTERS;

export function missingFromFont(text: string): string[] {
  return [...new Set(charactersOf(text))].filter((character) => character !== '\n' && !GLYPHS.has(character));
}

export function textSurface({ text, size, depth, curveSegments, align }: TextSettings, isCoarse: boolean): Surface {
  const scale = (size * EMS_IN_SIZE) / font.unitsPerEm;
  const lines = charactersOf(text).slice(0, MAX_CHARACTERS).join('').split('\n');
  const shapes = lines.flatMap((line, row) => {
    const glyphs = [...line].map((character) => GLYPHS.get(character) ?? HOLLOW_BOX);
    const advances = glyphs.map((glyph) => Number.parseInt(glyph, 10));
    let x = -ANCHORS[align] * advances.reduce((sum, advance) => sum + advance, 0);
    return glyphs.flatMap((glyph, i) => shapesOf(glyph, (x += advances[i]!) - advances[i]!, -row * LINE_HEIGHT, scale));
  });
  if (!shapes.length) return NO_SURFACE;
  const geometry =
    depth > 0
      ? new ExtrudeGeometry(shapes, { depth, curveSegments, bevelEnabled: false })
      : new ShapeGeometry(shapes, curveSegments);
  geometry.center().computeBoundingBox();
  const surface = surfaceOf(geometry.translate((1 - 2 * ANCHORS[align]) * geometry.boundingBox!.max.x, 0, 0));
  return surface.index || isCoarse ? surface : welded(surface);
}

function shapesOf(glyph: string, x: number, y: number, scale: number): Shape[] {
  const path = new ShapePath();
  for (const [, command, numbers = ''] of glyph.matchAll(/([mlq])([^mlq]*)/g)) {
    const steps = numbers.match(/-?\d+/g)!.map(Number);
    const [a, b, c, d] = steps.map((step, i) => (step + (i % 2 ? y : x)) * scale) as [number, number, number, number];
    if (command === 'm') path.moveTo(a, b);
    else if (command === 'l') path.lineTo(a, b);
    else path.quadraticCurveTo(a, b, c, d);
    x += steps.at(-2)!;
    y += steps.at(-1)!;
  }
  return path.toShapes();
}
