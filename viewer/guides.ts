// Lines that show what a selected camera sees, and where a selected light shines.
import type { Object3D } from 'three';
import {
  BufferGeometry,
  DirectionalLight,
  LineBasicMaterial,
  LineSegments,
  OrthographicCamera,
  PerspectiveCamera,
  PointLight,
  RectAreaLight,
  SpotLight,
  Vector3,
} from 'three';
import { isShown, placeOf } from './objects';
import { SELECTION_COLOR } from './outline';

const MAX_GUIDED = 50;
const SQUARE = [-1, 1, 1, -1].map((x, i) => [x, i < 2 ? -1 : 1] as const);

export type Lens = PerspectiveCamera | OrthographicCamera;

export const isLens = (object: Object3D | undefined): object is Lens =>
  object instanceof PerspectiveCamera || object instanceof OrthographicCamera;

export class Guides extends LineSegments {
  constructor() {
    super(undefined, new LineBasicMaterial({ color: SELECTION_COLOR, transparent: true, opacity: 0.8 }));
    this.frustumCulled = false;
  }

  show(objects: readonly Object3D[]): void {
    const ends = objects.slice(-MAX_GUIDED).filter(isShown).flatMap(linesOf);
    this.visible = ends.length > 0;
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setFromPoints(ends);
  }
}

/** Two points for each line, in world space. */
function linesOf(object: Object3D): Vector3[] {
  const at = placeOf(object);
  if (isLens(object)) {
    const [near, far] = [-1, 1].map((z) => SQUARE.map(([x, y]) => new Vector3(x, y, z).unproject(object)));
    const sides = far!.flatMap((corner, i) => [object instanceof PerspectiveCamera ? at : near![i]!, corner]);
    return [...loop(near!), ...loop(far!), ...sides];
  }
  if (object instanceof RectAreaLight) {
    const corners = SQUARE.map(([x, y]) => new Vector3((x * object.width) / 2, (y * object.height) / 2, 0));
    const lines = [...loop(corners), new Vector3(), new Vector3(0, 0, -1)];
    return lines.map((point) => point.clone().applyMatrix4(object.matrixWorld));
  }
  if (object instanceof DirectionalLight) return [at, placeOf(object.target)];
  if (object instanceof PointLight && object.distance)
    return [0, 1, 2].flatMap((axis) => loop(circle(at, new Vector3().setComponent(axis, 1), object.distance)));
  if (!(object instanceof SpotLight)) return [];
  const aim = placeOf(object.target).sub(at);
  const reach = object.distance || aim.length();
  aim.normalize();
  const centre = at.clone().addScaledVector(aim, reach * Math.cos(object.angle));
  const rim = circle(centre, aim, reach * Math.sin(object.angle));
  return [...loop(rim), ...rim.filter((_, i) => i % 12 === 0).flatMap((point) => [at, point])];
}

const loop = (points: Vector3[]): Vector3[] => points.flatMap((point, i) => [point, points[(i + 1) % points.length]!]);

function circle(centre: Vector3, axis: Vector3, radius: number): Vector3[] {
  const spoke = new Vector3()
    .setComponent(Math.abs(axis.x) < 0.9 ? 0 : 1, 1)
    .cross(axis)
    .setLength(radius);
  return Array.from({ length: 48 }, (_, i) =>
    spoke
      .clone()
      .applyAxisAngle(axis, (i * Math.PI) / 24)
      .add(centre),
  );
}
