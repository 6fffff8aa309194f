// Lines that show what a selected camera sees, and where a selected light shines.
import type { Object3D } from 'three';
import {
  BufferGeometry,
  DirectionalLight,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  OrthographicCamera,
  PerspectiveCamera,
  PointLight,
  RectAreaLight,
  SpotLight,
  Vector3,
} from 'three';
import { Pen, SQUARE } from '../core/model/components/pen';
import { isShown, placeOf } from './objects';
import { SELECTION_COLOR } from './outline';

const MAX_GUIDED = 50;

export type SceneCamera = PerspectiveCamera | OrthographicCamera;

export const isCamera = (object: Object3D | undefined): object is SceneCamera =>
  object instanceof PerspectiveCamera || object instanceof OrthographicCamera;

export class Guides extends LineSegments {
  constructor() {
    super(undefined, new LineBasicMaterial({ color: SELECTION_COLOR, transparent: true, opacity: 0.8 }));
    this.frustumCulled = false;
  }

  show(objects: readonly Object3D[]): void {
    const pen = new Pen();
    for (const object of objects.slice(-MAX_GUIDED).filter(isShown)) drawGuide(pen, object);
    this.visible = pen.ends.length > 0;
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(pen.ends, 3));
  }
}

function drawGuide(pen: Pen, object: Object3D): void {
  const at = placeOf(object);
  if (isCamera(object)) {
    const [near, far] = [-1, 1].map((z) => SQUARE.map(([x, y]) => new Vector3(x, y, z).unproject(object)));
    for (const corners of [near!, far!]) pen.path(corners, true);
    far!.forEach((corner, i) => pen.line(object instanceof PerspectiveCamera ? at : near![i]!, corner));
  } else if (object instanceof RectAreaLight) {
    const inWorld = (x: number, y: number, z = 0) => new Vector3(x, y, z).applyMatrix4(object.matrixWorld);
    const corners = SQUARE.map(([x, y]) => inWorld((x * object.width) / 2, (y * object.height) / 2));
    pen.path(corners, true);
    pen.line(at, inWorld(0, 0, -1));
  } else if (object instanceof DirectionalLight) pen.line(at, placeOf(object.target));
  else if (object instanceof PointLight && object.distance)
    for (const axis of [0, 1, 2]) pen.circle(at, new Vector3().setComponent(axis, 1), object.distance);
  else if (object instanceof SpotLight) {
    const aim = placeOf(object.target).sub(at);
    const reach = object.distance || aim.length();
    const centre = at.clone().addScaledVector(aim.normalize(), reach * Math.cos(object.angle));
    const spoke = new Vector3().setComponent(Math.abs(aim.x) < 0.9 ? 0 : 1, 1).cross(aim);
    pen.arc(centre, aim, spoke.setLength(reach * Math.sin(object.angle)), 0, 2 * Math.PI);
    pen.cone(at, centre, aim, spoke);
  }
}
