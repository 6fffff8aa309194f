import { Color, Group, type Material, type Mesh, type MeshStandardMaterial, type Object3D, type Scene } from 'three';
import { getOrInsert } from '../../collections';
import { asNumbers, asObject, asString, sameJson, type JsonObject } from '../../document/json';
import type { Effect } from '../../document/record-tree';
import { RecordingAssets } from '../../model/files/assets';
import { labelOf, nodesUnder, type Format, type Node } from '../../model/nodes/format';
import { isBox, threeNumbers } from '../../model/world-format/entities';
import { PARTS } from '../../model/world-format/overrides';
import { placeholderRgb } from '../../model/world-format/placeholders';
import { childrenOf, describeChain, MAX_PREFAB_PARTS } from '../../model/world-format/prefabs';
import { findProject, linkOf, readPrefabs, type Project } from '../../model/world-format/project';
import { isOldLight, lightFrom } from '../../model/world-format/versions';
import { entityTransform, matrixOfTransform } from '../../model/world-format/world-transform';
import { ModelLibrary } from '../models/model-library';
import { asMissingShape, placeholderBox, type BuildContext, type Builder, type Look } from '../objects/builder';
import { colorOf, opacityOf } from './colors';
import { Landscape } from './landscape';
import { applySky, daylight, pointLight } from './lighting';
import { riverMesh, waterMesh } from './water';

const SHAPES: Record<string, (value: JsonObject) => Object3D> = {
  file: daylight,
  light: pointLight,
  water: waterMesh,
  river: riverMesh,
};
const NOT_DRAWN = new Set(['name', 'transform', 'position', 'origin', 'center', 'size', 'surfaceHeight']);

/** The look of the box for a model that is loading. Magenta would say that it is missing. */
const [LOADING_COLOR, LOADING_OPACITY] = [new Color(0xcccccc), 0.4];

/** One entity being drawn, with the prefabs that it is inside. */
interface Expansion {
  node: Node;
  chain: string[];
  parts: number;
  /** Only the first problem is reported, since one prefab may be used thousands of times. */
  hasWarned?: boolean;
}

export class WorldBuilder implements Builder {
  private readonly models: ModelLibrary;
  private readonly landscape: Landscape;
  private readonly tinted = new Map<string, Material>();
  /** Absent until the project has been read. */
  private project: (Project & { prefabs: Map<string, JsonObject> }) | undefined;
  /** Knows the files that the latest reading of the project has looked for. */
  private projectFiles: RecordingAssets | undefined;
  /** While the project is being read, a prefab that seems to be missing may yet arrive. */
  private isReading = false;

  constructor(
    private readonly format: Format,
    private readonly context: BuildContext,
  ) {
    this.models = new ModelLibrary(context);
    this.landscape = new Landscape(format, context);
    context.whenLoaded(this.readProject());
  }

  build(node: Node): Object3D {
    if (node.kind === 'terrain') return this.landscape.terrain(node);
    if (node.kind !== 'entity') return SHAPES[node.kind]!(node.value);
    if (isOldLight(this.format, node)) return SHAPES.light!(lightFrom(node.value));
    // An expanded instance's parts are nodes, and are built as such.
    if (node.value[PARTS]) return new Group();
    const chain = this.format.kind === 'prefab' ? [this.format.idOf(this.format.root)] : [];
    return this.project ? this.content(node.value, undefined, { node, chain, parts: 0 }) : new Group();
  }

  outdatedBy(effect: Effect): Node[] {
    const { target, path } = effect;
    const isShown = this.landscape.follow(effect) || target === this.format.root || NOT_DRAWN.has(String(path[0]));
    return isShown ? [] : [target];
  }

  applyEnvironment(scene: Scene): Look {
    applySky(scene, this.format.root.value);
    return { toneMapping: 'neutral', exposure: 1, shadows: true };
  }

  /** An entity's meshes share what they are made of. Freeing the water's material would compile its shader anew. */
  release(node: Node, object: Object3D): void {
    if (node.kind !== 'entity' && 'isMesh' in object) (object as Mesh).geometry.dispose();
  }

  reload(path: string): void {
    this.models.reload(path);
    this.landscape.reload(path);
    if (this.projectFiles?.dependsOn(path)) this.context.whenLoaded(this.readProject());
  }

  dispose(): void {
    this.models.dispose();
    this.landscape.dispose();
  }

  private async readProject(): Promise<Node[]> {
    const files = (this.projectFiles = new RecordingAssets(this.context.assets));
    this.isReading = true;
    const project = await findProject(files);
    const prefabs = await readPrefabs(files, project);
    if (files !== this.projectFiles) return [];
    const isSameProject = this.project?.root === project.root && sameJson(this.project.settings, project.settings);
    this.project = { ...project, prefabs };
    this.isReading = false;
    return nodesUnder(this.format).filter(
      ({ kind, value }) => kind === 'entity' && (value.prefabRef || !isSameProject),
    );
  }

  private content(entity: JsonObject, inheritedTint: number[] | undefined, expansion: Expansion): Object3D {
    const tint = asNumbers(entity.tint, 3) ?? inheritedTint;
    const [prefabId, modelRef] = [asString(entity.prefabRef), asString(entity.modelRef)];
    const { node } = expansion;
    const link = !prefabId && modelRef ? linkOf(this.project!, modelRef) : undefined;
    const needsModel = link !== undefined && !isBox(entity);
    if (needsModel && this.models.isLoading(link, node))
      return new Group().add(placeholderBox(LOADING_COLOR, LOADING_OPACITY));
    const shown = prefabId ? this.prefab(prefabId, tint, expansion) : link && this.model(link, tint, node);
    if (shown) return new Group().add(shown);
    const box = this.placeholder(entity, tint);
    if (prefabId) asMissingShape(box, `The prefab "${prefabId}" cannot be built. Its Problems say why.`);
    else if (needsModel) asMissingShape(box, this.models.whyMissing(link, node));
    return new Group().add(box);
  }

  private prefab(id: string, tint: number[] | undefined, expansion: Expansion): Object3D | undefined {
    const { node, chain } = expansion;
    const children = childrenOf(this.project!.prefabs.get(id));
    const problem = chain.includes(id)
      ? `contains itself (${describeChain([...chain.slice(chain.indexOf(id)), id])})`
      : !this.project!.prefabs.has(id)
        ? 'is not among the prefabs of this project'
        : (expansion.parts += children.length) > MAX_PREFAB_PARTS && `makes more than ${MAX_PREFAB_PARTS} parts`;
    if (problem) {
      if (expansion.hasWarned || this.isReading) return undefined;
      expansion.hasWarned = true;
      this.context.warn(
        `"${labelOf(this.format, node)}" uses the prefab "${id}", which ${problem}. It is shown as a box.`,
        node,
      );
      return undefined;
    }
    const group = new Group();
    chain.push(id);
    for (const child of children) {
      const part = this.content(child, tint, expansion);
      part.matrixAutoUpdate = false;
      part.matrix.fromArray(matrixOfTransform(entityTransform(child)));
      group.add(part);
    }
    chain.pop();
    return group;
  }

  private model(link: string, tint: number[] | undefined, node: Node): Object3D | undefined {
    const model = this.models.copyOf(link, node);
    if (!tint) return model;
    model?.traverse((part) => {
      const mesh = part as Partial<Mesh>;
      if (Array.isArray(mesh.material)) mesh.material = mesh.material.map((each) => this.tintedMaterial(each, tint));
      else if (mesh.material) mesh.material = this.tintedMaterial(mesh.material, tint);
    });
    return model;
  }

  private tintedMaterial(original: Material, tint: number[]): Material {
    const key = `${original.uuid}/${tint.join()}`;
    return getOrInsert(this.tinted, key, () => {
      const material = original.clone();
      (material as Partial<MeshStandardMaterial>).color?.multiply(colorOf(tint));
      material.opacity *= opacityOf(tint);
      material.transparent ||= material.opacity < 1;
      original.addEventListener('dispose', () => {
        this.tinted.get(key)?.dispose();
        this.tinted.delete(key);
      });
      return material;
    });
  }

  private placeholder(entity: JsonObject, tint: number[] | undefined): Object3D {
    const rgb = tint ?? placeholderRgb(entity, this.project!.settings.kindColors).map((channel) => channel / 255);
    const box = placeholderBox(colorOf(rgb), opacityOf(tint));
    const halfExtents = threeNumbers(asObject(entity.userData).halfExtents);
    if (halfExtents) box.scale.fromArray(halfExtents).multiplyScalar(2);
    return box;
  }
}
