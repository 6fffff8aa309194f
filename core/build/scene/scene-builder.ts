import {
  Bone,
  Group,
  LOD,
  Object3D,
  ObjectLoader,
  Scene,
  Skeleton,
  SkinnedMesh,
  type DirectionalLight,
  type Material,
  type SkeletonJSON,
} from 'three';
import { splitFlat } from '../../components/flat-string';
import { asList, asNumber, asObject, asString, type JsonObject } from '../../document/json';
import type { Effect } from '../../document/record-tree';
import { labelOf, nodesUnder, type Node } from '../../formats/format';
import type { SceneFormat } from '../../formats/scene/scene-format';
import { TRANSFORM_KEYS } from '../../formats/scene/scene-transform';
import { placeholderBox, type BuildContext, type Builder, type Look } from '../builder';
import { ModelLibrary } from '../models';
import { currentObject } from './dialects';
import { Resources } from './resources';

/** Keys of a node that its own object does not depend on. */
const NOT_DRAWN = new Set([...TRANSFORM_KEYS, 'name', 'userData', 'children']);

const NOT_PARSED = new Set([
  ...NOT_DRAWN,
  'levels',
  'animations',
  'pivot',
  'matrixWorldAutoUpdate',
  'static',
  '__proto__',
]);

const TEXTURE_SLOTS = ['background', 'environment', 'map'];

const SCENE_DRESSING = [
  'background',
  'backgroundBlurriness',
  'backgroundIntensity',
  'environment',
  'environmentIntensity',
  'fog',
] as const;

/** Builds each node with three.js's own ObjectLoader, so that the picture is the one a user's page draws. */
export class SceneBuilder implements Builder {
  private readonly loader = new ObjectLoader();
  private readonly resources: Resources;
  private readonly models: ModelLibrary;
  /** Nodes whose objects point at other nodes' objects. */
  private readonly linked = new Set<Node>();
  private byUuid: Map<string, Node> | undefined;

  constructor(
    private readonly format: SceneFormat,
    private readonly context: BuildContext,
  ) {
    this.resources = new Resources(format, context);
    this.models = new ModelLibrary(context);
  }

  build(node: Node): Object3D {
    const { value } = node;
    const { label, role } = this.format.typeOf(node);
    if (role === 'unknown') {
      this.context.warn(
        `"${labelOf(this.format, node)}" has the unknown type ${label}, so it is shown as a marker and kept as it is.`,
        node,
      );
    }
    const object = this.parse(
      node,
      role === 'unknown' ? { visible: value.visible } : currentObject(value, this.format.isFromThreepp),
    );
    const model = asString(asObject(value.threeppAsset).path);
    if (model) object.add(new Group().add(this.models.copyOf(model, node) ?? placeholderBox()));
    return object;
  }

  link(node: Node, object: Object3D): void {
    const { value } = node;
    if ('target' in object)
      (object as DirectionalLight).target = this.objectFor(asString(value.target)) ?? new Object3D();
    else if (object instanceof SkinnedMesh)
      this.bindSkeleton(object as SkinnedMesh, this.resources.entry('skeletons', asString(value.skeleton)));
    else if (object instanceof LOD) {
      object.levels.length = 0;
      for (const level of asList(value.levels).map(asObject)) {
        const child = this.objectFor(asString(level.object));
        if (child?.parent === object)
          object.addLevel(child, asNumber(level.distance, 0), asNumber(level.hysteresis, 0));
      }
    } else return;
    this.linked.add(node);
  }

  relink(): void {
    for (const node of this.linked) this.link(node, this.context.objectOf(node)!);
  }

  outdatedBy({ target, path, added, removed }: Effect): Node[] {
    const changed = [...added, ...removed];
    const outdated = [target, ...changed]
      .filter(({ kind }) => kind === 'entry')
      .flatMap((entry) => this.resources.forget(entry));
    const changesTarget = this.format.isNode(target) && !NOT_DRAWN.has(String(path[0]));
    if (changesTarget) outdated.push(target);
    for (const node of removed) this.linked.delete(node);
    if (changesTarget || changed.some(this.format.isNode)) this.byUuid = undefined;
    return [...new Set(outdated)];
  }

  dress(scene: Scene): Look {
    const root = this.context.objectOf(this.format.root);
    if (root instanceof Scene) {
      for (const key of SCENE_DRESSING) Object.assign(scene, { [key]: root[key] ?? null });
      scene.backgroundRotation.copy(root.backgroundRotation);
      scene.environmentRotation.copy(root.environmentRotation);
    }
    const render = new Map(splitFlat(asString(this.format.entryOf(this.format.root, 'render'))));
    return {
      // threepp's editor uses ACES unless told otherwise; a three.js page uses none.
      toneMapping: render.get('tonemap') ?? (this.format.isFromThreepp || render.size ? 'aces' : 'none'),
      exposure: asNumber(Number.parseFloat(render.get('exposure') ?? ''), 1),
      shadows: !/^(0|[Ff]alse)$/.test(render.get('shadows') ?? ''),
    };
  }

  dispose(): void {
    this.resources.dispose();
    this.models.dispose();
  }

  private parse(node: Node, value: JsonObject): Object3D {
    const json: JsonObject = { levels: [] };
    for (const key in value) if (!NOT_PARSED.has(key)) json[key] = value[key];
    const geometries =
      typeof json.geometry === 'string' ? { [json.geometry]: this.resources.geometry(json.geometry, node) } : {};
    const materials: Record<string, Material> = {};
    for (const uuid of [json.material ?? []].flat().map(asString)) {
      const material = this.resources.material(uuid, node) ?? (placeholderBox().material as Material);
      materials[uuid] = material;
    }
    const textures = json.type === 'Mesh' ? {} : this.resources.texturesIn(json, node);
    // The loader complains on the console about a picture that is merely still loading, or that a player never reads.
    for (const key of TEXTURE_SLOTS) if (typeof json[key] === 'string' && !textures[json[key]]) json[key] = undefined;
    return this.loader.parseObject(json, geometries, materials, textures, {});
  }

  private bindSkeleton(mesh: SkinnedMesh, json: JsonObject | undefined): void {
    const uuids = asList(json?.bones).map(asString);
    const bones = Object.fromEntries(uuids.map((uuid) => [uuid, (this.objectFor(uuid) ?? new Bone()) as Bone]));
    const isWhole = uuids.length > 0 && asList(json?.boneInverses).length === uuids.length;
    // Without a whole skeleton it has to be drawn and picked as the plain mesh that it holds.
    if (!isWhole) {
      Object.assign(mesh, { isSkinnedMesh: false, applyBoneTransform: (_: number, vertex: unknown) => vertex });
      return;
    }
    if (mesh.skeleton instanceof Skeleton) mesh.skeleton.dispose();
    mesh.bind(new Skeleton().fromJSON(json as unknown as SkeletonJSON, bones), mesh.bindMatrix);
  }

  private objectFor(uuid: string): Object3D | undefined {
    if (!uuid) return undefined;
    this.byUuid ??= new Map(
      nodesUnder(this.format)
        .reverse()
        .map((node) => [this.format.idOf(node), node]),
    );
    const node = this.byUuid.get(uuid);
    return node && this.context.objectOf(node);
  }
}
