// Finds what is under the pointer, along a ray, or inside a rectangle.
import type { Camera, InstancedMesh, Intersection, Mesh, Object3D } from 'three';
import { Box2, Box3, Matrix3, Matrix4, Ray, Raycaster, Sphere, Triangle, Vector2, Vector3 } from 'three';
import type { Node } from '../core/model/nodes/format';
import { boxOf } from './camera-rules';
import { isShown, placeOf } from './objects';
import type { RenderScene } from './render-scene';
import { castAtMesh, cornerRunsIn } from './triangle-runs';
import type { Aim, Hit, NodeTest, View } from './view';

/** How near a click has to come to a line or a point, in CSS pixels. */
const PICK_RADIUS = 5;

export function rayOf({ camera, pointer }: Pick<Aim, 'camera' | 'pointer'>): Ray {
  const caster = new Raycaster();
  caster.setFromCamera(pointer, camera);
  return caster.ray;
}

/** The nearest hit along a ray. Lines and points are hit only if `aim` is given. */
export function firstHit(
  { graph, parts, instancer }: RenderScene,
  ray: Ray,
  skips?: NodeTest,
  aim?: Aim,
): Hit | undefined {
  const caster = new Raycaster(ray.origin, ray.direction);
  if (aim) caster.camera = aim.camera;
  const hits: Intersection[] = [];
  for (const part of instancer.partsNear(ray)) {
    if (!parts.has(part) || !isDrawn(part) || skips?.(graph.nodeOf(part)!)) continue;
    if ('isMesh' in part) castAtMesh(part as Mesh, caster, hits);
    else if (aim) {
      const centre = new Box3().setFromObject(part).getCenter(new Vector3());
      caster.params.Line.threshold = caster.params.Points.threshold = PICK_RADIUS * metersPerPixel(aim, centre);
      part.raycast(caster, hits);
    }
  }
  const [nearest] = hits.sort((a, b) => a.distance - b.distance);
  return nearest && { node: graph.nodeOf(nearest.object)!, ...detailsOf(nearest, ray) };
}

export function trianglesIn(
  { graph, parts, instancer }: RenderScene,
  ...[box, skips, visit]: Parameters<View['trianglesIn']>
): void {
  const [{ center, radius }, triangle] = [box.getBoundingSphere(new Sphere()), new Triangle()];
  for (const part of instancer.partsNear(new Ray(center, new Vector3(0, 1, 0)), radius)) {
    if (!parts.has(part) || !('isMesh' in part) || !isDrawn(part) || skips(graph.nodeOf(part)!)) continue;
    if (!boxOf(part).intersectsBox(box)) continue;
    const [mesh, node, { index }] = [part as Mesh, graph.nodeOf(part)!, (part as Mesh).geometry];
    for (const toWorld of worldMatricesOf(mesh)) {
      for (const [from, to] of cornerRunsIn(mesh, box.clone().applyMatrix4(toWorld.clone().invert()))) {
        for (let corner = from; corner + 2 < to; corner += 3) {
          [triangle.a, triangle.b, triangle.c].forEach((point, i) =>
            mesh.getVertexPosition(index ? index.getX(corner + i) : corner + i, point).applyMatrix4(toWorld),
          );
          if (box.intersectsTriangle(triangle)) visit(triangle, node);
        }
      }
    }
  }
}

export function detailsOf({ object, point, face, instanceId }: Intersection, ray: Ray): Omit<Hit, 'node'> {
  if (!face) return { point };
  const toWorld = instanceId === undefined ? object.matrixWorld : instanceMatrix(object as InstancedMesh, instanceId);
  const normal = face.normal.clone().applyNormalMatrix(new Matrix3().getNormalMatrix(toWorld));
  if (normal.dot(ray.direction) > 0) normal.negate();
  const [vertex] = [face.a, face.b, face.c]
    .map((index) => (object as Mesh).getVertexPosition(index, new Vector3()).applyMatrix4(toWorld))
    .sort((a, b) => a.distanceToSquared(point) - b.distanceToSquared(point));
  return { point, normal, vertex, instance: 'isInstancedMesh' in object ? instanceId : undefined };
}

/** In world space. */
export function instanceMatrix(mesh: InstancedMesh, instance: number): Matrix4 {
  const matrix = new Matrix4();
  mesh.getMatrixAt(instance, matrix);
  return matrix.premultiply(mesh.matrixWorld);
}

/** One for each instance, or the mesh's own. */
export function worldMatricesOf(mesh: Mesh): Matrix4[] {
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, i) => instanceMatrix(mesh as InstancedMesh, i));
}

export function nodesInArea(renderScene: RenderScene, camera: Camera, area: Box2, skips?: NodeTest): Node[] {
  const { graph, markers } = renderScene;
  const { format } = graph;
  const found: Node[] = [];
  /** @returns Whether all that the node draws is inside. Nothing, if it draws nothing. */
  const visit = (node: Node): boolean | undefined => {
    const object = graph.objectOf(node.handle)!;
    if (skips?.(node)) return false;
    const start = found.length;
    const boxes = graph
      .partsOf(object)
      .filter(isDrawn)
      .map((part) => boxOf(part));
    if (markers.shows(object)) boxes.push(new Box3().expandByPoint(placeOf(object)));
    const verdicts = [...boxes.map((box) => liesIn(area, box, camera)), ...format.childrenOf(node).map(visit)];
    if (verdicts.includes(false)) return false;
    if (!verdicts.includes(true)) return undefined;
    found.splice(start, Infinity, node);
    return true;
  };
  format.childrenOf(format.root).forEach(visit);
  return found;
}

/** Whether a box's center is in the area and it is at most twice as large. That admits a shape, and not its floor. */
function liesIn(area: Box2, { min, max }: Box3, camera: Camera): boolean {
  const shown = new Box2();
  for (let corner = 0; corner < 8; corner++) {
    const point = new Vector3((corner & 1 ? max : min).x, (corner & 2 ? max : min).y, (corner & 4 ? max : min).z);
    const { x, y, z } = point.project(camera);
    if (!(Math.abs(z) <= 1)) return false;
    shown.expandByPoint(new Vector2(x, y));
  }
  const [size, room] = [shown.getSize(new Vector2()), area.getSize(new Vector2())];
  return area.containsPoint(shown.getCenter(new Vector2())) && size.x <= 2 * room.x && size.y <= 2 * room.y;
}

export function isDrawn(part: Object3D): boolean {
  const { material } = part as Partial<Mesh>;
  return material !== undefined && (Array.isArray(material) || material.visible) && isShown(part);
}

function metersPerPixel({ camera, size }: Aim, at: Vector3): number {
  const depth = 'isOrthographicCamera' in camera ? 1 : at.distanceTo(camera.position);
  return (2 * depth) / camera.projectionMatrix.elements[5] / size.y;
}
