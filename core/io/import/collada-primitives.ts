// ColladaLoader skips strips, fans and faces with holes, keeps one line strip of many, and takes each quad as convex.
import type { Document, Element } from '@xmldom/xmldom';
import { UserError } from '../../errors';
import { fanTriangles, isConvex, stripTriangles, triangulate, type Point } from './polygons';

/** One index for each offset of the primitive's inputs. */
type Corner = number[];

const FACE_LISTS = /^(triangles|polylist|polygons)$/;

export const childrenNamed = (parent: Element | undefined, name: string): Element[] =>
  [...(parent?.children ?? [])].filter(({ nodeName }) => nodeName === name);

const numbersIn = (list: Element | undefined): number[] => list?.textContent?.match(/\S+/g)?.map(Number) ?? [];

const inputOf = (parent: Element | undefined, semantic: string): Element | undefined =>
  childrenNamed(parent, 'input').find((input) => input.getAttribute('semantic') === semantic);

/** Rewrites those primitives as ones that the loader reads correctly. */
export function simplifyPrimitives(xml: Document): void {
  for (const mesh of [...xml.getElementsByTagName('mesh')]) {
    const primitives = [...mesh.children];
    // The loader makes a node for each kind of primitive, so strips join a kind that the mesh has already.
    const faceList = primitives.find(({ nodeName }) => FACE_LISTS.test(nodeName))?.nodeName ?? 'triangles';
    for (const primitive of primitives) {
      const { nodeName } = primitive;
      const runs = (): Corner[][] => childrenNamed(primitive, 'p').map((list) => cornersIn(list, primitive));
      if (nodeName === 'tristrips') rewrite(primitive, faceList, runs().flatMap(stripTriangles));
      else if (nodeName === 'trifans') rewrite(primitive, faceList, runs().flatMap(fanTriangles));
      else if (nodeName === 'linestrips') rewrite(primitive, 'lines', runs().flatMap(segmentsOf));
      else if (nodeName === 'polylist') triangulatePolygons(primitive, mesh, polylistFaces(primitive, runs().flat()));
      else if (nodeName === 'polygons') triangulatePolygons(primitive, mesh, runs());
    }
  }
}

const segmentsOf = (strip: Corner[]): Corner[][] => strip.slice(1).map((corner, i) => [strip[i]!, corner]);

function cornersIn(list: Element | undefined, primitive: Element): Corner[] {
  const offsets = childrenNamed(primitive, 'input').map((input) => Number(input.getAttribute('offset')) || 0);
  const stride = 1 + Math.max(0, ...offsets);
  const indices = numbersIn(list);
  return Array.from({ length: indices.length / stride }, (_, i) => indices.slice(i * stride, (i + 1) * stride));
}

function polylistFaces(polylist: Element, corners: Corner[]): Corner[][] {
  let at = 0;
  const faces = numbersIn(childrenNamed(polylist, 'vcount')[0]).map((count) => corners.slice(at, (at += count)));
  if (at <= corners.length) return faces;
  throw new UserError(
    `Line ${polylist.lineNumber}: Its faces need ${at} corners, and it has ${corners.length}. Export it again.`,
  );
}

function triangulatePolygons(primitive: Element, mesh: Element, faces: Corner[][]): void {
  const pointOf = positionsOf(primitive, mesh);
  const withHoles = childrenNamed(primitive, 'ph').flatMap((face) => {
    const holes = childrenNamed(face, 'h').map((hole) => cornersIn(hole, primitive));
    return triangulate(cornersIn(childrenNamed(face, 'p')[0], primitive), pointOf, holes);
  });
  const concave = new Set(faces.filter((face) => !isConvex(face.map(pointOf))));
  if (!concave.size && !withHoles.length) return;
  const cut = faces.flatMap((face): Corner[][] => (concave.has(face) ? triangulate(face, pointOf) : [face]));
  rewrite(primitive, primitive.nodeName, [...cut, ...withHoles]);
}

function positionsOf(primitive: Element, mesh: Element): (corner: Corner) => Point {
  const url = inputOf(childrenNamed(mesh, 'vertices')[0], 'POSITION')?.getAttribute('source');
  const source = childrenNamed(mesh, 'source').find((each) => `#${each.getAttribute('id')}` === url);
  const numbers = numbersIn(childrenNamed(source, 'float_array')[0]);
  const stride = Number(source?.getElementsByTagName('accessor')[0]?.getAttribute('stride')) || 3;
  const offset = Number(inputOf(primitive, 'VERTEX')?.getAttribute('offset')) || 0;
  return (corner) => numbers.slice(corner[offset]! * stride, corner[offset]! * stride + 3);
}

function rewrite(primitive: Element, kind: string, shapes: Corner[][]): void {
  const xml = primitive.ownerDocument!;
  const fresh = xml.createElement(kind);
  const addList = (name: string, numbers: number[]): void => {
    fresh.appendChild(xml.createElement(name)).textContent = numbers.join(' ');
  };
  fresh.setAttribute('count', String(shapes.length));
  fresh.setAttribute('material', primitive.getAttribute('material') ?? '');
  for (const input of childrenNamed(primitive, 'input')) fresh.appendChild(input);
  const sizes = shapes.map(({ length }) => length);
  if (kind === 'polylist') addList('vcount', sizes);
  if (kind === 'polygons') for (const shape of shapes) addList('p', shape.flat());
  else addList('p', shapes.flat(2));
  primitive.parentNode!.replaceChild(fresh, primitive);
}
