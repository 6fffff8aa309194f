import { Color, type BufferAttribute, type BufferGeometry, type Material, type Object3D, type Texture } from 'three';
import { floatsOf } from '../../scene/objects/geometry-entry';
import { kindOf } from '../changes/makers';
import type { ObjectId, Operation, Value } from '../changes/operations';
import type { PlayContext } from '../context/play-context';
import { defineHostFunctions, defineRequests } from '../context/requests';
import { deriveGeometry } from './derived-geometry';
import type { SharedMemory } from './shared-memory';

type Resource = BufferGeometry | Material | Texture;

/** Lets scripts read and change all that is not a transform: materials, geometries, textures, lights and cameras. */
export class ObjectBridge {
  /** Geometries whose parameters no longer describe them. */
  readonly reshaped = new WeakSet<object>();
  private readonly ids = new WeakMap<object, ObjectId>();
  private lastId = 0;

  constructor(
    private readonly play: PlayContext,
    private readonly memory: SharedMemory,
  ) {}

  /** For plain values, which need no JSON. */
  readonly hostFunctions = defineHostFunctions({
    read: (id: ObjectId, key: string): unknown => {
      const value = this.play.changer.read(id, key);
      return typeof value === 'object' ? undefined : value;
    },
    assign: (id: ObjectId, key: string, value: boolean | number | string): void => {
      if (this.play.changer.read(id, key) !== value) this.play.perform({ op: 'set', id, key, value });
    },
  });

  readonly requests = defineRequests({
    make: (type: string, args: Value[]): ObjectId => this.register({ op: 'make', id: --this.lastId, type, with: args }),
    set: (id: ObjectId, key: string, value: Value): void => this.play.perform({ op: 'set', id, key, value }),
    call: (id: ObjectId, method: string, args: Value[]): void => {
      if (!/^(dispose|computeBounding)/.test(method)) this.reshaped.add(this.play.changer.thing(id)!);
      this.play.perform({ op: 'call', id, method, with: args });
    },
    /** The id and kind of the geometry, material or texture that the owner holds under a key. */
    member: (owner: ObjectId, key: string): [id: ObjectId, kind: string] | null => {
      const value = this.play.changer.read(owner, key) as Resource | null | undefined;
      if (!value) return null;
      return [this.ids.get(value) ?? this.register({ op: 'member', id: --this.lastId, owner, key }), kindOf(value)];
    },
    member_color: (owner: ObjectId, key: string): number[] | null => {
      const value = this.play.changer.read(owner, key);
      return value instanceof Color ? value.toArray() : null;
    },
    /** Nothing for an object that scripts do not know, such as a light's first target. */
    member_node: (owner: ObjectId, key: string): number | undefined =>
      this.play.actorOf(this.play.changer.read(owner, key) as Object3D)?.index,
    numbers: (id: ObjectId, key: string): number[] =>
      Array.from((this.play.changer.read(id, key) as ArrayLike<number> | undefined) ?? []),
    attribute_names: (id: ObjectId): string[] => Object.keys(this.geometry(id).attributes).sort(),
    attribute: (id: ObjectId, name: string): [number, number[]] | null => {
      const { attributes } = this.geometry(id);
      const attribute = Object.hasOwn(attributes, name) && (attributes[name] as BufferAttribute);
      return attribute ? [attribute.itemSize, Array.from(floatsOf(attribute))] : null;
    },
    set_attribute: (id: ObjectId, name: string, itemSize: number, address: number, length: number): void => {
      this.reshaped.add(this.geometry(id));
      this.play.perform({ op: 'attribute', id, name, itemSize, numbers: this.memory.floatsAt(address, length) });
    },
    set_instances: (id: ObjectId, key: 'instanceMatrix' | 'instanceColor', address: number, length: number): void =>
      this.play.perform({ op: 'instances', id, key, numbers: this.memory.floatsAt(address, length) }),
    /** The view is sent the result, so that it needs none of the algorithms. */
    derive: (how: string, sources: ObjectId[], numbers: number[]): ObjectId => {
      const { attributes, index, groups } = deriveGeometry(how, sources.map(this.geometry), numbers);
      const id = this.requests.make('BufferGeometry', []);
      for (const [name, attribute] of Object.entries(attributes))
        this.play.perform({ op: 'attribute', id, name, itemSize: attribute.itemSize, numbers: floatsOf(attribute) });
      if (index) this.play.perform({ op: 'index', id, corners: Array.from(index.array) });
      for (const { start, count, materialIndex = 0 } of groups)
        this.requests.call(id, 'addGroup', [start, count, materialIndex]);
      return id;
    },
  });

  private readonly geometry = (id: ObjectId): BufferGeometry => this.play.changer.thing(id) as BufferGeometry;

  private register(operation: Operation): ObjectId {
    this.play.perform(operation);
    this.ids.set(this.play.changer.thing(operation.id)!, operation.id);
    return operation.id;
  }
}
