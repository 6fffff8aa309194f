import { Color, Object3D, type BufferAttribute, type BufferGeometry, type Material, type Texture } from 'three';
import { floatsOf } from '../../scene/objects/geometry-entry';
import { kindOf } from '../changes/makers';
import type { Operation, ThingId, Value } from '../changes/operations';
import type { Stage } from '../context/play-context';
import { deriveGeometry } from './derived-geometry';
import type { SharedMemory } from './shared-memory';

type Resource = BufferGeometry | Material | Texture;

/** Lets scripts read and change all that is not a transform: materials, geometries, textures, lights and cameras. */
export class ThingBridge {
  /** Geometries whose parameters no longer describe them. */
  readonly reshaped = new WeakSet<object>();
  private readonly ids = new WeakMap<object, ThingId>();
  private lastId = 0;

  constructor(
    private readonly stage: Stage,
    private readonly memory: SharedMemory,
  ) {}

  /** For plain values, which need no JSON. */
  readonly hostFunctions = {
    read: (id: ThingId, key: string): unknown => {
      const value = this.stage.changer.read(id, key);
      return typeof value === 'object' ? undefined : value;
    },
    assign: (id: ThingId, key: string, value: boolean | number | string): void => {
      if (this.stage.changer.read(id, key) !== value) this.stage.perform({ op: 'set', id, key, value });
    },
  };

  readonly requests = {
    make: (type: string, args: Value[]): ThingId => this.register({ op: 'make', id: --this.lastId, type, with: args }),
    set: (id: ThingId, key: string, value: Value): void => this.stage.perform({ op: 'set', id, key, value }),
    call: (id: ThingId, method: string, args: Value[]): void => {
      if (!/^(dispose|computeBounding)/.test(method)) this.reshaped.add(this.stage.changer.thing(id)!);
      this.stage.perform({ op: 'call', id, method, with: args });
    },
    /** What a thing holds under a key: a color's parts, or the id and kind of another thing. */
    member: (owner: ThingId, key: string): unknown => {
      const value = this.stage.changer.read(owner, key) as Resource | Color | Object3D | null | undefined;
      if (!value) return null;
      if (value instanceof Color) return { color: value.toArray() };
      if (value instanceof Object3D) return { node: this.stage.actorOf(value)?.index ?? -1 };
      const id = this.ids.get(value) ?? this.register({ op: 'member', id: --this.lastId, owner, key });
      return { id, kind: kindOf(value) };
    },
    numbers: (id: ThingId, key: string): number[] =>
      Array.from((this.stage.changer.read(id, key) as ArrayLike<number> | undefined) ?? []),
    attribute_names: (id: ThingId): string[] => Object.keys(this.geometry(id).attributes).sort(),
    attribute: (id: ThingId, name: string): [number, number[]] | null => {
      const { attributes } = this.geometry(id);
      const attribute = Object.hasOwn(attributes, name) && (attributes[name] as BufferAttribute);
      return attribute ? [attribute.itemSize, Array.from(floatsOf(attribute))] : null;
    },
    set_attribute: (id: ThingId, name: string, itemSize: number, address: number, length: number): void => {
      this.reshaped.add(this.geometry(id));
      this.stage.perform({ op: 'attribute', id, name, itemSize, numbers: this.memory.floatsAt(address, length) });
    },
    set_instances: (id: ThingId, key: 'instanceMatrix' | 'instanceColor', address: number, length: number): void =>
      this.stage.perform({ op: 'instances', id, key, numbers: this.memory.floatsAt(address, length) }),
    /** The view is sent the result, so that it needs none of the algorithms. */
    derive: (how: string, sources: ThingId[], numbers: number[]): ThingId => {
      const { attributes, index, groups } = deriveGeometry(how, sources.map(this.geometry), numbers);
      const id = this.requests.make('BufferGeometry', []);
      for (const [name, attribute] of Object.entries(attributes))
        this.stage.perform({ op: 'attribute', id, name, itemSize: attribute.itemSize, numbers: floatsOf(attribute) });
      if (index) this.stage.perform({ op: 'index', id, corners: Array.from(index.array) });
      for (const { start, count, materialIndex = 0 } of groups)
        this.requests.call(id, 'addGroup', [start, count, materialIndex]);
      return id;
    },
  };

  private readonly geometry = (id: ThingId): BufferGeometry => this.stage.changer.thing(id) as BufferGeometry;

  private register(operation: Operation): ThingId {
    this.stage.perform(operation);
    this.ids.set(this.stage.changer.thing(operation.id)!, operation.id);
    return operation.id;
  }
}
