// Builds a scene in code. Settings pass through their components, and derived meshes are made as the editor makes them.
import { stableUuid } from '../../core/digest';
import type { JsonObject } from '../../core/document/json';
import type { Values } from '../../core/model/components/fields';
import { findComponent } from '../../core/model/components/registry';
import { deriveAgain } from '../../core/model/derive/derive';
import { openFile } from '../../core/model/formats/open';
import { newFile } from '../../core/model/formats/starters';
import { nodesUnder } from '../../core/model/nodes/format';
import { compose, quaternionOf, type Vec3 } from '../../core/model/nodes/transform';
import { shadowOf } from '../../core/model/scene-format/addables';
import { PRIMITIVES } from '../../core/model/scene-format/primitives';
import '../../registry/model';

export interface NodeSpec {
  at?: Vec3;
  /** In degrees, about X, Y and Z. */
  turn?: Vec3;
  scale?: Vec3;
  /** The fields of each, by its key. */
  components?: Record<string, Values>;
  /** A file in the example's folder, which becomes the node's inline source. */
  script?: string;
  userData?: JsonObject;
  /** Other keys of the node, such as `visible`. */
  keys?: JsonObject;
  children?: JsonObject[];
}

export class Author {
  private readonly geometries = new Map<string, JsonObject>();
  private readonly materials = new Map<string, JsonObject>();

  constructor(
    private readonly name: string,
    readonly readSource: (file: string) => string,
  ) {}

  /** @returns The uuid of a primitive from the Add menu, with some parameters changed. Equal ones are one entry. */
  geometry(primitive: string, parameters: JsonObject = {}): string {
    return this.enter(this.geometries, { ...PRIMITIVES.find(({ id }) => id === primitive)!.geometry, ...parameters });
  }

  /** @returns Its uuid. */
  material(name: string, color: number, settings: JsonObject = {}): string {
    const plain = { type: 'MeshStandardMaterial', name, color, roughness: 0.85, metalness: 0 };
    return this.enter(this.materials, { ...plain, ...settings });
  }

  /** @returns The uuid of a material that needs no light. */
  glow(name: string, emissive: number, emissiveIntensity: number): string {
    return this.material(name, 0x101018, { emissive, emissiveIntensity });
  }

  node(type: string, name: string, spec: NodeSpec = {}): JsonObject {
    const { at = [0, 0, 0], turn = [0, 0, 0], scale = [1, 1, 1], keys, children } = spec;
    const quaternion = quaternionOf(turn.map((degrees) => (degrees * Math.PI) / 180) as Vec3, 'XYZ');
    const matrix = compose({ position: at, quaternion, scale }).map((value) => Number(value.toFixed(6)) + 0);
    return { uuid: '', type, name, ...keys, userData: this.userDataOf(spec), layers: 1, matrix, children };
  }

  group(name: string, children: JsonObject[], spec: NodeSpec = {}): JsonObject {
    return this.node('Group', name, { ...spec, children });
  }

  /** Without a geometry, a component derives one. */
  mesh(name: string, geometry: string | undefined, material: string | string[], spec: NodeSpec = {}): JsonObject {
    const keys = { castShadow: true, receiveShadow: true, ...spec.keys };
    const { children, ...node } = this.node('Mesh', name, { ...spec, keys });
    return { ...node, geometry, material, children };
  }

  box(name: string, [width, height, depth]: Vec3, material: string, spec: NodeSpec = {}): JsonObject {
    return this.mesh(name, this.geometry('box', { width, height, depth }), material, spec);
  }

  /** @param reach How far from the origin it casts shadows. */
  sun(at: Vec3, color: number, intensity: number, reach: number): JsonObject {
    const lens = { zoom: 1, left: -reach, right: reach, top: reach, bottom: -reach, near: 0.5, far: 4 * reach };
    const shadow = shadowOf('OrthographicCamera', lens, 2048);
    Object.assign(shadow.camera!, { uuid: stableUuid(`${this.name}/shadow`) });
    return this.node('DirectionalLight', 'Sun', { at, keys: { castShadow: true, color, intensity, shadow } });
  }

  /** A node's uuid follows from the names above it, so siblings need different names. */
  finish(root: JsonObject): Uint8Array {
    const identified = (node: JsonObject, above: string): JsonObject => {
      const path = `${above}/${node.name as string}`;
      const children = (node.children as JsonObject[] | undefined)?.map((child) => identified(child, path));
      return { ...node, uuid: stableUuid(path), children };
    };
    const file = openFile(
      newFile({
        metadata: { version: 4.5, type: 'Object', generator: 'Scenewright' },
        geometries: [...this.geometries.values()],
        materials: [...this.materials.values()],
        object: identified(root, this.name),
      }),
    );
    deriveAgain(file, nodesUnder(file.format));
    return file.document.bytes();
  }

  private userDataOf({ components = {}, script, userData }: NodeSpec): JsonObject | undefined {
    const entries: JsonObject = { ...userData, ...(script && { scriptSource: this.readSource(script) }) };
    const read = (key: string) => entries[key];
    for (const [key, values] of Object.entries(components)) {
      const component = findComponent(key)!;
      Object.assign(entries, component.add(read));
      for (const [field, value] of Object.entries(values))
        Object.assign(entries, component.setField(read, field, value));
    }
    return Object.keys(entries).length ? entries : undefined;
  }

  private enter(table: Map<string, JsonObject>, entry: JsonObject): string {
    const uuid = stableUuid(`${this.name}/${JSON.stringify(entry)}`);
    table.set(uuid, { uuid, ...entry });
    return uuid;
  }
}
