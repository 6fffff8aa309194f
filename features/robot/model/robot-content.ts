// A description as three.js Object JSON: link, joint, link, as threepp lays a robot out.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { stableUuid } from '../../../core/digest';
import { asList, asObject, asString, type JsonObject } from '../../../core/document/json';
import { withoutNoise } from '../../../core/model/nodes/transform';
import { TABLES } from '../../../core/model/scene-format/shared-tables';
import type { Geometry, LinkDescription, RobotDescription, Shape, UrdfMaterial } from './description';
import { matrixOfPose, posedMatrix, settledValues, valuesText } from './kinematics';
import type { MeshFile, MeshResult } from './meshes';
import { newTable } from './new-table';
import { movingJoints } from './table';

const PLAIN: UrdfMaterial = { name: '', rgba: [0.8, 0.8, 0.8] };
const COLLIDER = { type: 'MeshBasicMaterial', name: 'Collider', color: 0xffffff, wireframe: true };
const PLACEHOLDER: UrdfMaterial = { name: 'Missing mesh', rgba: [1, 0.35, 0.8, 0.6] };
/** In a URDF a cylinder lies along Z. */
const ALONG_Z = new Matrix4().makeRotationX(Math.PI / 2);
const MIN_PLACEHOLDER_SIZE = 0.03;

export interface Sources {
  mesh(filename: string): MeshResult;
  /** The link to an image, if it was found. */
  texture(filename: string): string | undefined;
}

export class RobotContent {
  private readonly tables = new Map(TABLES.map((table) => [table, new Map<string, JsonObject>()]));
  private readonly shapes: string[] = [];
  private readonly values: number[];

  constructor(
    private readonly description: RobotDescription,
    private readonly sources: Sources,
  ) {
    const moving = movingJoints(description);
    this.values = settledValues(moving, new Array<number>(moving.length).fill(0));
  }

  /** The root is a plain node with the joint table. Images are still links. */
  write(name: string, matrix = new Matrix4()): JsonObject {
    const { description } = this;
    const children = [this.link(description.base)];
    const table = newTable(description, {
      link: (link) => this.uuidOf(`link ${link}`),
      joint: (joint) => this.uuidOf(`joint ${joint}`),
    });
    const root = this.node('robot', name, matrix, { userData: { jointValues: valuesText(this.values) } });
    const object = { ...root, threeppRobot: { ...table, parts: this.shapes }, children };
    return { ...Object.fromEntries([...this.tables].map(([key, entries]) => [key, [...entries.values()]])), object };
  }

  private uuidOf(key: string): string {
    return stableUuid(`${this.description.name}\n${key}`);
  }

  private node(key: string, name: string, matrix: Matrix4, own: JsonObject = {}): JsonObject {
    return {
      uuid: this.uuidOf(key),
      type: 'Object3D',
      name,
      ...own,
      layers: 1,
      matrix: matrix.elements.map(withoutNoise),
    };
  }

  private link(name: string): JsonObject {
    const { links, joints } = this.description;
    const link = links.find((each) => each.name === name)!;
    const moving = movingJoints(this.description);
    const below = joints
      .filter(({ parent }) => parent === name)
      .map((joint) => ({
        ...this.node(`joint ${joint.name}`, joint.name, posedMatrix(joint, this.values[moving.indexOf(joint)] ?? 0)),
        children: [this.link(joint.child)],
      }));
    const children = [
      ...link.visuals.map((shape, i) => this.shape(link, shape, 'visual', i)),
      ...link.collisions.map((shape, i) => this.shape(link, shape, 'collision', i)),
      ...below,
    ];
    return { ...this.node(`link ${name}`, name, new Matrix4()), ...(children.length && { children }) };
  }

  private shape(link: LinkDescription, shape: Shape, role: 'visual' | 'collision', index: number): JsonObject {
    const name = shape.name || `${link.name} ${role}${index ? ` ${index + 1}` : ''}`;
    const made = (key: string, label: string, matrix: Matrix4, own: JsonObject): JsonObject => {
      const node = this.node(`${role} ${index} ${key} ${link.name}`, label, matrix, own);
      this.shapes.push(asString(node.uuid));
      return node;
    };
    const { matrix, parts, problem } = this.partsOf(link, shape, role);
    // One Problem for a file that is both the visual and the collision.
    const isReported =
      role === 'collision' && link.visuals.some(({ geometry }) => filenameOf(geometry) === filenameOf(shape.geometry));
    const mesh = (part: Part, i: number, label: string, placed: Matrix4): JsonObject => {
      const shadows = role === 'visual' && { castShadow: true, receiveShadow: true };
      const own = { type: 'Mesh', ...shadows, ...(problem && !isReported && { userData: { missingMesh: problem } }) };
      return { ...made(`part ${i}`, label, placed, own), geometry: part.geometry, material: part.material };
    };
    const [only] = parts;
    const isAlone =
      role === 'visual' && parts.length === 1 && (shape.geometry.type !== 'mesh' || only!.matrix.equals(new Matrix4()));
    if (isAlone) return mesh(only!, 0, name, matrix.multiply(only!.matrix));
    const own = role === 'visual' ? {} : { visible: false, userData: { collider: true } };
    const group = made('group', name, matrix, { type: 'Group', ...own });
    const children = parts.map((part, i) => mesh(part, i, `${name} mesh${i ? ` ${i + 1}` : ''}`, part.matrix));
    return { ...group, ...(children.length && { children }) };
  }

  private partsOf(link: LinkDescription, { geometry, paint, position, quaternion }: Shape, role: string) {
    const matrix = matrixOfPose([...position, ...quaternion]);
    const painted = (used = paint ?? PLAIN, isFlat = false): string =>
      role === 'visual' ? this.material(used, isFlat) : this.entry('materials', COLLIDER);
    const plain = (form: Primitive, material: string): Part[] => {
      const turn = form.type === 'cylinder' || form.type === 'capsule' ? ALONG_Z : new Matrix4();
      return [{ geometry: this.entry('geometries', primitiveOf(form)), material, matrix: turn }];
    };
    if (geometry.type !== 'mesh') return { matrix, parts: plain(geometry, painted()) };

    const file = this.sources.mesh(geometry.filename);
    if ('problem' in file) {
      const parts = plain({ type: 'box', size: this.likelySize(link) }, painted(PLACEHOLDER));
      return { matrix: link.inertial ? matrixOfPose(link.inertial.origin) : matrix, parts, problem: file.problem };
    }
    this.adopt(file);
    const parts = file.parts.map(({ node, matrix: placed }) => ({
      geometry: node.geometry,
      material: file.hasMaterials && role === 'visual' ? node.material : painted(undefined, !this.hasNormals(node)),
      matrix: placed,
    }));
    return { matrix: matrix.scale(new Vector3(...geometry.scale)), parts };
  }

  /** The box that has the link's inertia, but no longer than the robot's longest reach from one joint to the next. */
  private likelySize({ inertial }: LinkDescription): [number, number, number] {
    const longest = Math.max(0.1, ...this.description.joints.map(({ rest }) => Math.hypot(...rest.slice(0, 3))));
    const [x, y, z] = inertial?.moments ?? [0, 0, 0];
    const side = (excess: number): number => {
      const length = x ? Math.sqrt((6 * Math.max(excess, 0)) / inertial!.mass) : 0.1;
      return Number(Math.min(Math.max(length, MIN_PLACEHOLDER_SIZE), longest).toFixed(3));
    };
    return [side(y + z - x), side(x + z - y), side(x + y - z)];
  }

  /** An STL, or an OBJ that states no normals, is imported without them so that its faces share vertices. */
  private hasNormals({ geometry }: JsonObject): boolean {
    const { data } = asObject(this.tables.get('geometries')!.get(asString(geometry)));
    return !data || 'normal' in asObject(asObject(data).attributes);
  }

  private material({ name, rgba = [1, 1, 1], texture }: UrdfMaterial, isFlat: boolean): string {
    const [red = 0, green = 0, blue = 0, opacity = 1] = rgba.map((part) => Math.min(Math.max(part, 0), 1));
    const url = texture && this.sources.texture(texture);
    return this.entry('materials', {
      type: 'MeshStandardMaterial',
      ...(name && { name }),
      color: [red, green, blue].reduce((hex, part) => hex * 256 + Math.round(part * 255), 0),
      roughness: 0.6,
      metalness: 0,
      ...(isFlat && { flatShading: true }),
      ...(opacity < 1 && { transparent: true, opacity }),
      ...(url && { map: this.entry('textures', { image: this.entry('images', { url }), colorSpace: 'srgb' }) }),
    });
  }

  private entry(table: (typeof TABLES)[number], entry: JsonObject): string {
    const uuid = stableUuid(JSON.stringify(entry));
    this.tables.get(table)!.set(uuid, { uuid, ...entry });
    return uuid;
  }

  private adopt({ content }: MeshFile): void {
    for (const [table, entries] of this.tables)
      for (const entry of asList(content[table]).map(asObject)) entries.set(asString(entry.uuid), entry);
  }
}

type Primitive = Exclude<Geometry, { type: 'mesh' }>;
type Part = Pick<JsonObject, 'geometry' | 'material'> & { matrix: Matrix4 };

export const filenameOf = (geometry: Geometry): string | undefined =>
  geometry.type === 'mesh' ? geometry.filename : undefined;

function primitiveOf(form: Primitive): JsonObject {
  if (form.type === 'sphere')
    return { type: 'SphereGeometry', radius: form.radius, widthSegments: 32, heightSegments: 16 };
  if (form.type === 'box') {
    const [width, height, depth] = form.size;
    return { type: 'BoxGeometry', width, height, depth };
  }
  const { radius, length } = form;
  return form.type === 'capsule'
    ? { type: 'CapsuleGeometry', radius, height: length, length, capSegments: 8, radialSegments: 16 }
    : { type: 'CylinderGeometry', radiusTop: radius, radiusBottom: radius, height: length, radialSegments: 32 };
}
