import { Color, Float32BufferAttribute, SRGBColorSpace, type Object3D } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { UserError } from '../../errors';
import { requireNumberCount } from '../../scene/objects/limits';
import { triangulate } from './polygons';
import { readMaterials } from './read-mtl';
import type { ModelFile } from './services';
import { drawnUnder, matchVertexColors, shadeFlat } from './surfaces';
import { eachLine, isNotFinite, numericTextOf, requireNumbers } from './text';

const MIN_NUMBERS: Record<string, number> = { v: 3, vt: 1, vn: 3 };
const MIN_CORNERS: Record<string, number> = { f: 3, l: 2, p: 1 };
/** How many numbers a vertex with a color has. */
const COLORED_VERTEX = 6;
const CORNER = /^[+-]?\d+(\/([+-]?\d+)?){0,2}$/;
const CORNER_PARTS = [
  ['v', 'vertex'],
  ['vt', 'texture coordinate'],
  ['vn', 'normal'],
] as const;

export async function readObj(file: ModelFile): Promise<Object3D> {
  const statements = new Statements(file.warn);
  // The blank line that each join leaves keeps the line numbers right.
  const text = numericTextOf(file.bytes).replace(/^(?:[^#\n]*\\\n)+.*/gm, (lines) => {
    const parts = lines.split('\\\n');
    return parts.join(' ') + '\n'.repeat(parts.length - 1);
  });
  eachLine(text, (words, line) => statements.add(words, line));
  requireNumberCount(statements.numbers);
  const loader = new OBJLoader();
  const materials = await readMaterials(file, statements.libraries, statements.materials);
  const model = loader.setMaterials(materials).parse(statements.lines.join('\n'));
  colorLines(model, statements.lineEnds);
  matchVertexColors(model);
  if (!statements.counts.vn) shadeFlat(model);
  return model;
}

/** OBJLoader reads the colors of faces and points only. @param ends The numbers of each vertex of each segment. */
function colorLines(model: Object3D, ends: readonly number[][]): void {
  let at = 0;
  for (const { geometry } of drawnUnder(model).filter(({ type }) => type === 'LineSegments')) {
    const own = ends.slice(at, (at += geometry.attributes.position!.count));
    if (!own.some(({ length }) => length >= COLORED_VERTEX)) continue;
    const colors = own.flatMap(([, , , r = 1, g = 1, b = 1]) => new Color().setRGB(r, g, b, SRGBColorSpace).toArray());
    geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
  }
}

/** Checks each statement, and rewrites it in the one form that OBJLoader reads correctly. */
class Statements {
  readonly lines: string[] = [];
  readonly libraries = new Set<string>();
  readonly materials = new Set<string>();
  readonly lineEnds: number[][] = [];
  private readonly vertices: number[][] = [];
  readonly counts: Record<string, number> = { v: 0, vt: 0, vn: 0 };
  /** How many OBJLoader will make. It stores a position and a normal at each corner of each triangle. */
  numbers = 0;
  private objectName = '';
  private elementKind = '';

  constructor(private readonly warn: (message: string) => void) {}

  add([first = '', ...rest]: string[], line: string): void {
    if (first.startsWith('#')) return;
    const keyword = first.toLowerCase();
    const comment = rest.findIndex((word) => word.startsWith('#'));
    const values = comment < 0 ? rest : rest.slice(0, comment);
    const name = line.slice(first.length).trim();
    if (Object.hasOwn(MIN_NUMBERS, keyword)) this.addVertex(keyword, values);
    else if (Object.hasOwn(MIN_CORNERS, keyword)) this.addElement(keyword, values);
    else if (keyword === 'mtllib') this.libraries.add(name);
    else if (keyword === 's') this.lines.push(`s ${values.join(' ')}`);
    else if (keyword === 'usemtl') {
      const material = rest.join(' ').normalize();
      if (material) this.lines.push(`usemtl ${material}`);
      this.materials.add(material);
    } else if (keyword === 'o' || keyword === 'g') {
      this.lines.push(`${keyword} ${name}`);
      [this.objectName, this.elementKind] = [name, ''];
    } else if (/^(curv2?|surf)$/.test(keyword)) this.warn('Its free-form curves and surfaces are left out.');
    else if (!/^(vp|cstype|deg|parm|end|trim|hole|mg|usemap|maplib)$/.test(keyword)) {
      this.warn(`Lines that start with "${first.slice(0, 20)}" are not OBJ statements, and are skipped.`);
    }
  }

  private addVertex(keyword: string, written: string[]): void {
    const values = keyword === 'v' ? written : written.map((word) => (isNotFinite(word) ? '0' : word));
    requireNumbers(values, MIN_NUMBERS[keyword]!);
    this.counts[keyword]!++;
    if (keyword === 'v')
      this.vertices.push(values.slice(0, values.length < COLORED_VERTEX ? 3 : undefined).map(Number));
    this.lines.push(`${keyword} ${values.join(' ')}${values.length === 1 ? ' 0' : ''}`);
  }

  private addElement(keyword: string, corners: string[]): void {
    if (corners.length < MIN_CORNERS[keyword]!) {
      throw new UserError(`It needs ${MIN_CORNERS[keyword]} vertices here. The file may have been cut off.`);
    }
    for (const corner of corners) this.requireCorner(corner);
    this.numbers += keyword === 'f' ? 18 * (corners.length - 2) : 3 * corners.length;
    // One loose edge among an object's faces would make OBJLoader draw them all as lines.
    if (this.elementKind && this.elementKind !== keyword) this.lines.push(`o ${this.objectName}`);
    this.elementKind = keyword;
    if (keyword === 'p') this.lines.push(`p ${corners.join(' ')}`);
    else if (keyword === 'f') {
      for (const triangle of triangulate(corners, this.vertexOf)) this.lines.push(`f ${triangle.join(' ')}`);
    } else {
      for (let i = 1; i < corners.length; i++) {
        const ends = corners.slice(i - 1, i + 1);
        this.lines.push(`l ${ends.map((end) => parseInt(end)).join(' ')}`);
        this.lineEnds.push(...ends.map(this.vertexOf));
      }
    }
  }

  private readonly vertexOf = (corner: string): number[] => {
    const index = parseInt(corner);
    return this.vertices.at(index > 0 ? index - 1 : index)!;
  };

  private requireCorner(corner: string): void {
    if (!CORNER.test(corner)) throw new UserError(`"${corner.slice(0, 40)}" is not the number of a vertex.`);
    corner.split('/').forEach((index, part) => {
      const [keyword, noun] = CORNER_PARTS[part]!;
      const count = this.counts[keyword]!;
      if (index && (!Number(index) || Math.abs(Number(index)) > count)) {
        throw new UserError(`It uses ${noun} ${index}, and has ${count} so far. The file may be damaged.`);
      }
    });
  }
}
