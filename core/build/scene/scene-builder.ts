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
import { readRender } from '../../components/render';
import { asList, asNumber, asObject, asString, type Json, type JsonObject } from '../../document/json';
import type { Effect } from '../../document/record-tree';
import { labelOf, nodesUnder, type Node } from '../../formats/format';
import { isLegacyFile, modernNode, modernType } from '../../formats/scene/legacy/entries';
import { isArchivedPath, isPackStub } from '../../formats/scene/scene-findings';
import type { SceneFormat } from '../../formats/scene/scene-format';
import { TRANSFORM_KEYS } from '../../formats/scene/scene-transform';
import { placeholderBox, type BuildContext, type Builder, type Look } from '../builder';
import { ModelLibrary } from '../models/model-library';
import { applyOverrides } from '../models/overrides';
import { currentObject } from './dialects';
import { Resources } from './resources';
import { bindSkeleton } from './skins';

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

/** For the faces that a short list of materials leaves out. three.js does not draw them, but throws when it picks them. */
const UNDRAWN = new MeshBasicMaterial({ visible: false });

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
  private readonly packStubs = new WeakSet<Node>();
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
    if (asString(path)) object.add(new Group().add(this.linkedModel(node, asString(path), nodes) ?? placeholderBox()));
    if (isPackStub(value)) {
      object.add(placeholderBox());
      this.packStubs.add(node);
    } else this.packStubs.delete(node);
    return object;
  }

  link(node: Node, object: Object3D): void {
    const { value } = node;
    if ('target' in object)
      (object as DirectionalLight).target = this.objectFor(asString(value.target)) ?? new Object3D();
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

  private linkedModel(node: Node, path: string, overrides: Json | undefined): Object3D | undefined {
    const model = isArchivedPath(path) ? undefined : this.models.copyOf(path, node);
    const skipped = model ? applyOverrides(model, overrides) : [];
    if (skipped.length) {
      const others = skipped.length > 1 ? ` and ${skipped.length - 1} more` : '';
      this.context.warn(
        `"${labelOf(this.format, node)}" has changes to "${skipped[0]}"${others}, which ${path} no longer has in the same place. They are not applied, and are kept when you save.`,
        node,
      );
    }
    return model;
  }

  private parse(node: Node, value: JsonObject): Object3D {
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
