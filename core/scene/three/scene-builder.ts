import {
  Group,
  LOD,
  MeshBasicMaterial,
  Object3D,
  ObjectLoader,
  Scene,
  SkinnedMesh,
  type DirectionalLight,
  type Material,
  type Mesh,
} from 'three';
import { getOrInsert } from '../../collections';
import { asList, asNumber, asObject, asString, type Json, type JsonObject } from '../../document/json';
import type { Effect } from '../../document/record-tree';
import { UserError } from '../../errors';
import { labelOf, type Node } from '../../model/nodes/format';
import { instanceMarkOf, OVERRIDDEN, PART, PLACE } from '../../model/nodes/instances';
import { readRender } from '../../model/render';
import { isLegacyFile, modernNode, modernType } from '../../model/scene-format/entries';
import { instanceProblem } from '../../model/scene-format/geometry-limits';
import { isPackStub } from '../../model/scene-format/external-content';
import type { SceneFormat } from '../../model/scene-format/scene-format';
import { TRANSFORM_KEYS } from '../../model/scene-format/scene-transform';
import { ModelLibrary } from '../models/model-library';
import { applyOverrides } from '../models/overrides';
import { asMissingShape, placeholderBox, type BuildContext, type Builder, type Look } from '../objects/builder';
import { currentObject } from '../objects/dialects';
import { isLean, LeanGroup, LeanMesh } from '../objects/lean-objects';
import { Resources } from './resources';
import { bindSkeleton } from './skins';

/** Keys of a node that its own object does not depend on. */
const NOT_DRAWN = new Set([...TRANSFORM_KEYS, 'name', 'userData', 'children', PART, OVERRIDDEN, PLACE]);

const NOT_PARSED = new Set([
  ...NOT_DRAWN,
  'levels',
  'animations',
  'pivot',
  'matrixWorldAutoUpdate',
  'static',
  '__proto__',
]);

/** A mesh or a group with no other keys needs none of the loader's work. */
const PLAIN_KEYS = new Set([
  ...NOT_PARSED,
  ...['uuid', 'type', 'layers', 'up', 'matrixAutoUpdate', 'geometry', 'material'],
  ...['castShadow', 'receiveShadow', 'visible', 'frustumCulled', 'renderOrder'],
]);

const MIN_LOOKUPS_FOR_INDEX = 8;

const TEXTURE_SLOTS = ['background', 'environment', 'map'];

/** For the faces that a short list of materials leaves out. three.js does not draw them, but throws when it picks them. */
const UNDRAWN = new MeshBasicMaterial({ visible: false });

const ENVIRONMENT_KEYS = [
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
  private readonly packStubs = new WeakSet<Node>();
  private readonly origins = new WeakMap<Object3D, Object3D>();
  private byUuid: Map<string, Node> | undefined;
  /** The uuids that have been looked up. These answers outlast `byUuid`, which takes a walk of every node. */
  private readonly named = new Map<string, Node | undefined>();

  constructor(
    private readonly format: SceneFormat,
    private readonly context: BuildContext,
  ) {
    this.resources = new Resources(format, context);
    this.models = new ModelLibrary(context);
  }

  build(node: Node): Object3D {
    const { value } = node;
    const plain = this.plainObject(node);
    if (plain) {
      this.packStubs.delete(node);
      return plain;
    }
    const { label, role } = this.format.typeOf(node);
    const isUnknown = role === 'unknown' && modernType(label) === label;
    if (isUnknown) {
      this.context.warn(
        `"${labelOf(this.format, node)}" has the unknown type ${label}, so it is shown as a marker and kept as it is.`,
        node,
      );
    }
    const { holder, isFromThreepp } = this.format;
    const json = currentObject(modernNode(value, isLegacyFile(holder.value)), isFromThreepp);
    const object = this.parse(node, isUnknown ? { visible: value.visible } : json);
    const { path, nodes } = asObject(value.threeppAsset);
    if (asString(path)) object.add(new Group().add(this.linkedModel(node, asString(path), nodes)));
    const error = instanceMarkOf(value)?.error;
    if (error) object.add(asMissingShape(placeholderBox(), error));
    if (isPackStub(value)) {
      object.add(asMissingShape(placeholderBox(), 'It is a pack stub, whose model is not in the file. Import that.'));
      this.packStubs.add(node);
    } else this.packStubs.delete(node);
    return object;
  }

  link(node: Node, object: Object3D): void {
    if (isLean(object)) return;
    const { value } = node;
    if ('target' in object)
      (object as DirectionalLight).target = this.objectFor(asString(value.target)) ?? this.originFor(object);
    else if (object instanceof SkinnedMesh)
      bindSkeleton(object as SkinnedMesh, this.resources.use('skeletons', asString(value.skeleton), node), (uuid) =>
        this.objectFor(uuid),
      );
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
    if (changesTarget || this.packStubs.has(target) !== isPackStub(target.value)) outdated.push(target);
    for (const node of removed) this.linked.delete(node);
    if (path[0] === 'uuid') this.named.clear();
    if (path[0] === 'uuid' || changed.length) this.byUuid = undefined;
    for (const node of changed) this.named.delete(this.format.idOf(node));
    return [...new Set(outdated)];
  }

  applyEnvironment(scene: Scene): Look {
    const root = this.context.objectOf(this.format.root);
    if (root instanceof Scene) {
      for (const key of ENVIRONMENT_KEYS) Object.assign(scene, { [key]: root[key] ?? null });
      scene.backgroundRotation.copy(root.backgroundRotation);
      scene.environmentRotation.copy(root.environmentRotation);
    }
    const { tonemap: toneMapping, exposure, shadows } = readRender(this.format);
    return { toneMapping, exposure, shadows };
  }

  reload(path: string): void {
    this.resources.reload(path);
    this.models.reload(path);
  }

  dispose(): void {
    this.resources.dispose();
    this.models.dispose();
  }

  private linkedModel(node: Node, path: string, overrides: Json | undefined): Object3D {
    const model = this.models.copyOf(path, node);
    if (!model) return asMissingShape(placeholderBox(), this.models.whyMissing(path, node));
    const skipped = applyOverrides(model, overrides);
    if (skipped.length) {
      const others = skipped.length > 1 ? ` and ${skipped.length - 1} more` : '';
      this.context.warn(
        `"${labelOf(this.format, node)}" has changes to "${skipped[0]}"${others}, which ${path} no longer has, or has several of. They are not applied, and are kept when you save.`,
        node,
      );
    }
    return model;
  }

  /** What `parse` gives for nearly every node of a large scene, at a fraction of the cost. */
  private plainObject(node: Node): Object3D | undefined {
    const { value } = node;
    const { type, geometry, material, up } = value;
    const isMesh = type === 'Mesh' && typeof geometry === 'string' && typeof material === 'string';
    if (!(isMesh || (type === 'Group' && geometry === undefined)) || (value.userData && isPackStub(value)))
      return undefined;
    for (const key in value) if (!PLAIN_KEYS.has(key)) return undefined;
    if (up !== undefined && !(Array.isArray(up) && up[0] === 0 && up[1] === 1 && up[2] === 0)) return undefined;
    let object: Object3D;
    if (isMesh) {
      const shape = this.resources.geometry(geometry, node);
      const surface = this.resources.material(material, node);
      if (!surface || Array.isArray(surface)) return undefined;
      for (const _morphed in shape.morphAttributes) return undefined;
      object = new LeanMesh(asString(value.uuid), shape, surface);
    } else object = new LeanGroup(asString(value.uuid));
    const { castShadow = false, receiveShadow = false, visible = true, frustumCulled = true } = value;
    object.layers.mask = asNumber(value.layers, 1);
    object.renderOrder = asNumber(value.renderOrder, 0);
    object.castShadow = castShadow as boolean;
    object.receiveShadow = receiveShadow as boolean;
    object.visible = visible as boolean;
    object.frustumCulled = frustumCulled as boolean;
    return object;
  }

  private parse(node: Node, value: JsonObject): Object3D {
    const problem = instanceProblem(value);
    if (problem) throw new UserError(`It ${problem}`);
    const json: JsonObject = { levels: [] };
    for (const key in value) if (!NOT_PARSED.has(key)) json[key] = value[key];
    const geometries =
      typeof json.geometry === 'string' ? { [json.geometry]: this.resources.geometry(json.geometry, node) } : {};
    const materials = [json.material ?? []]
      .flat()
      .flatMap((uuid) => this.resources.material(asString(uuid), node) ?? (placeholderBox().material as Material));
    const isList = Array.isArray(json.material);
    json.material = materials.length ? 'first' : undefined;
    const textures = json.type === 'Mesh' ? {} : this.resources.texturesIn(json, node);
    // The loader complains on the console about a picture that is merely still loading, or that a player never reads.
    for (const key of TEXTURE_SLOTS) if (typeof json[key] === 'string' && !textures[json[key]]) json[key] = undefined;
    const object = this.loader.parseObject(json, geometries, { first: materials[0]! }, textures, {});
    if ('isMesh' in object) fitToGeometry(object as Mesh, materials, isList);
    return object;
  }

  /** What a light aims at when its target is not in the scene. */
  private originFor(light: Object3D): Object3D {
    return getOrInsert(this.origins, light, () => new Object3D());
  }

  private objectFor(uuid: string): Object3D | undefined {
    if (!uuid) return undefined;
    const node = getOrInsert(this.named, uuid, () => this.search(uuid));
    return node && this.context.objectOf(node);
  }

  /** Building an index pays off only for many lookups, such as the bones of a skeleton. */
  private search(uuid: string): Node | undefined {
    const { tree, isNode, idOf } = this.format;
    if (this.named.size < MIN_LOOKUPS_FOR_INDEX)
      return tree.records().find((node) => node.value.uuid === uuid && isNode(node));
    if (!this.byUuid) {
      const nodes = tree.records().filter(isNode);
      this.byUuid = new Map(nodes.reverse().map((node) => [idOf(node), node]));
    }
    return this.byUuid.get(uuid);
  }
}

/** Gives a mesh one material for each group of faces, and one influence for each morph target. */
function fitToGeometry(mesh: Mesh, materials: Material[], isList: boolean): void {
  const { groups, morphAttributes } = mesh.geometry;
  if (isList || (materials.length > 1 && groups.length)) {
    mesh.material = materials;
    for (const { materialIndex = 0 } of groups) materials[materialIndex] ??= UNDRAWN;
  }
  const influences = mesh.morphTargetInfluences;
  mesh.morphTargetInfluences = Object.values(morphAttributes)[0]?.map((_, i) => asNumber(influences?.[i], 0));
}
