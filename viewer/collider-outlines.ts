import {
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Quaternion,
  Vector3,
  type Object3D,
} from 'three';
import { bodyMakerOf } from '../core/model/components/bodies';
import { entriesOf } from '../core/model/components/component';
import { Pen } from '../core/model/components/pen';
import { physics } from '../core/model/components/physics';
import type { Node } from '../core/model/nodes/format';
import { decompose } from '../core/model/nodes/transform';
import { fitted, planColliders, type Planned, type Primitive } from '../core/runtime/physics/collider-plan';
import { partsOf } from '../core/runtime/physics/parts';
import { boundsOf } from '../core/scene/objects/geometry-entry';
import type { SceneGraph } from '../core/scene/scene-graph';
import type { HullOutlines } from './hull-outlines';

const MAX_BODIES = 50;
const MAX_SHAPES = 300;
/** Larger meshes get no wireframe: it would look like a solid fill. */
const MAX_WIRE_VERTICES = 50_000;
const OVER = { depthTest: false, transparent: true };
const SOLID = new LineBasicMaterial({ color: 0x3fe07a, opacity: 0.85, ...OVER });
const TRIGGER = new LineBasicMaterial({ color: 0xd68cff, opacity: 0.85, ...OVER });
const WIRE = new MeshBasicMaterial({ color: SOLID.color, wireframe: true, opacity: 0.3, ...OVER });
const [X, Y, Z, ONE] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1), new Vector3(1, 1, 1)];

/** Outlines of the collision shapes of the selected bodies. */
export class ColliderOutlines extends Group {
  private readonly drawnOnce: BufferGeometry[] = [];

  constructor(private readonly hulls: HullOutlines) {
    super();
  }

  show(graph: SceneGraph, selected: readonly Node[]): void {
    this.clear();
    for (const geometry of this.drawnOnce.splice(0)) geometry.dispose();
    const shapes = selected
      .slice(-MAX_BODIES)
      .flatMap((node) => shapesOf(graph, node))
      .slice(0, MAX_SHAPES);
    for (const { planned, pose, isTrigger } of shapes) {
      const outline = this.outlineOf(planned, isTrigger ? TRIGGER : SOLID);
      if (!outline) continue;
      outline.matrix.premultiply(pose);
      this.add(Object.assign(outline, { matrixAutoUpdate: false, matrixWorldNeedsUpdate: true, frustumCulled: false }));
    }
    this.hulls.want(
      shapes.flatMap(({ planned }) => ('part' in planned && planned.type !== 'triangles' ? planned : [])),
    );
  }

  private outlineOf(planned: Planned, material: LineBasicMaterial): Object3D | undefined {
    const placed = (object: Object3D, matrix: Matrix4): Object3D => (object.matrix.copy(matrix), object);
    if (!('part' in planned)) {
      const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(edgesOf(planned), 3));
      this.drawnOnce.push(geometry);
      const pose = new Matrix4().compose(planned.position, planned.quaternion, ONE);
      return placed(new LineSegments(geometry, material), pose);
    }
    const { geometry, matrix } = planned.part;
    if (planned.type === 'triangles')
      return geometry.attributes.position!.count > MAX_WIRE_VERTICES
        ? undefined
        : placed(new Mesh(geometry, WIRE), matrix);
    const edges = this.hulls.get(planned);
    if (edges?.attributes.position) return placed(new LineSegments(edges, material), matrix);
    return edges && this.outlineOf(fitted('box', boundsOf(geometry), matrix), material);
  }
}

function shapesOf(graph: SceneGraph, node: Node): { planned: Planned; pose: Matrix4; isTrigger: boolean }[] {
  const { format } = graph;
  const [entries, object] = [entriesOf(format, node), graph.objectOf(node.handle)];
  if (!object || !physics.isOn(entries) || !format.can(node, 'components') || bodyMakerOf(format, node)) return [];
  const settings = physics.read(entries);
  // A soft body collides as its surface.
  if (settings.body === 'soft') Object.assign(settings, { shape: 'trimesh', trigger: false });
  const { position, quaternion } = decompose(object.matrixWorld.elements);
  const pose = new Matrix4().compose(new Vector3(...position), new Quaternion(...quaternion), ONE);
  const ownMatrix = pose.clone().invert().multiply(object.matrixWorld);
  const plan = planColliders(settings, partsOf(graph, object, ownMatrix), ownMatrix);
  return plan.map((planned) => ({ planned, pose, isTrigger: settings.trigger }));
}

function edgesOf({ type, half }: Primitive): number[] {
  const pen = new Pen();
  if (type === 'box') pen.box(new Matrix4().makeScale(half.x, half.y, half.z));
  else if (type === 'sphere') for (const axis of [X, Y, Z]) pen.circle(new Vector3(), axis, half.x);
  else
    for (const end of [-1, 1]) {
      const centre = Y.clone().multiplyScalar(end * half.y);
      pen.circle(centre, Y, half.x);
      for (const side of [X, Z]) {
        const spoke = side.clone().multiplyScalar(end * half.x);
        pen.arc(centre, side.clone().cross(Y), spoke, 0, Math.PI);
        pen.line(spoke.clone().add(centre), spoke.clone().sub(centre));
      }
    }
  return pen.ends;
}
