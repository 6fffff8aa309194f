import type { Scene as GltfScene, Node, Skin } from '@gltf-transform/core';
import {
  AttachedBindMode,
  InstancedMesh,
  Light,
  Line,
  LOD,
  Matrix4,
  Mesh,
  OrthographicCamera,
  PerspectiveCamera,
  Points,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { getOrInsert } from '../../collections';
import { withOriginalName } from '../import/original-names';
import { attachCamera, attachInstances, attachLight, instanceCountOf } from './attachments';
import type { Drawable, Meshes } from './meshes';
import { labelOf, type Output } from './output';
import { posesOf, type Pose } from './poses';

const IDENTITY = new Matrix4();

/** GLTFLoader notes the name of every node in its userData. */
const carriesData = (object: Object3D): boolean =>
  Object.entries(withOriginalName(object).userData).some(([key, value]) => key !== 'name' || value !== object.name);

export interface ExportScope {
  root: Object3D;
  /** The outermost of the objects to export. */
  tops: readonly Object3D[];
  /** Those whose pose a clip changes. */
  animated: ReadonlySet<Object3D>;
}

/** Writes the chosen objects as glTF nodes. */
export class Hierarchy {
  readonly nodes = new Map<Object3D, Node>();
  /** Written with their meshes, lights and cameras. */
  private readonly shown = new Set<Object3D>();
  /** Written for their poses alone: bones that were not chosen, and the parents that bones and clips move within. */
  private readonly poseOnly = new Set<Object3D>();
  /** Hidden, and written as empty nodes for the sake of their userData. */
  private readonly emptied = new Set<Object3D>();
  private readonly skins = new Map<string, Skin>();

  constructor(
    private readonly output: Output,
    private readonly meshes: Meshes,
    private readonly scope: ExportScope,
  ) {}

  async write(scene: GltfScene): Promise<void> {
    const { root, tops, animated } = this.scope;
    for (const top of tops) {
      this.show(top);
      if (animated.has(top) && top !== root) this.addPoseOnly(top.parent!);
    }
    const skeletons = [...this.shown].map((object) => this.bonesOf(object));
    for (const bone of skeletons.flat()) this.addPoseOnly(bone);

    // The root becomes the glTF scene, unless it has something that only a node can have. A skin's joints need one root node.
    const branchOf = (object: Object3D): Object3D =>
      object === root || object.parent === root ? object : branchOf(object.parent!);
    const holdsJoints = skeletons.some((bones) => bones.includes(root) || new Set(bones.map(branchOf)).size > 1);
    const isPlainRoot = /^(Scene|Group|Object3D)$/.test(root.type) && root.matrix.equals(IDENTITY);
    if (isPlainRoot && !animated.has(root) && !holdsJoints) {
      if (this.shown.delete(root)) scene.setExtras(root.userData);
      this.poseOnly.delete(root);
    }
    this.addNodes(root, scene);
    for (const object of this.emptied) this.nodes.get(object)!.setExtras(withOriginalName(object).userData);
    for (const object of this.shown) await this.fillNode(object, this.nodes.get(object)!);
  }

  private show(object: Object3D): void {
    this.shown.add(object);
    const coarser = object instanceof LOD ? object.levels.slice(1).map((level) => level.object) : [];
    if (coarser.length) this.output.lose('glTF has no levels of detail, so only the finest is kept', labelOf(object));
    for (const child of object.children.filter((each) => !coarser.includes(each))) {
      if (child.visible) this.show(child);
      else this.hide(child);
    }
  }

  private hide(top: Object3D): void {
    const known = this.emptied.size;
    top.traverse((object) => {
      if (!carriesData(object)) return;
      this.emptied.add(object);
      // The parents of `top` are written already, or lie outside a selection.
      for (let above = object; above !== top.parent; above = above.parent!) this.poseOnly.add(above);
    });
    const fate = this.emptied.size > known ? 'with userData are kept as empty nodes' : 'are left out';
    this.output.lose(`Hidden nodes ${fate}`, labelOf(top));
  }

  private addPoseOnly(object: Object3D): void {
    this.poseOnly.add(object);
    if (object !== this.scope.root && !this.poseOnly.has(object.parent!)) this.addPoseOnly(object.parent!);
  }

  /** The bones of a skinned mesh. None for any other object, or if bones or weights are missing. */
  private bonesOf(object: Object3D): Object3D[] {
    const { isSkinnedMesh, skeleton, geometry } = object as Partial<SkinnedMesh>;
    if (object.type !== 'SkinnedMesh') return [];
    const isInScene = (bone: Object3D | null): boolean =>
      bone === this.scope.root || Boolean(bone && isInScene(bone.parent));
    const hasWeights = geometry?.attributes.skinIndex && geometry.attributes.skinWeight;
    if (isSkinnedMesh && hasWeights && skeleton?.bones.every(isInScene)) return skeleton.bones;
    this.output.lose('A mesh that lacks bones or weights is exported unskinned', labelOf(object));
    return [];
  }

  private addNodes(object: Object3D, parent: Node | GltfScene): void {
    if (this.shown.has(object) || this.poseOnly.has(object)) {
      const matrix = object.parent && this.nodes.has(object.parent) ? object.matrix : object.matrixWorld;
      const poses: Pose[] = posesOf(matrix);
      // A clip sets position, rotation and scale, so three.js drops an animated node's shear too.
      if (poses.length > 1 && this.scope.animated.has(object)) {
        poses.pop();
        matrix.decompose(poses[0]!.position, poses[0]!.rotation, poses[0]!.scale);
      }
      for (const [i, { position, rotation, scale }] of poses.entries()) {
        const name = i < poses.length - 1 ? `${labelOf(object)} shear` : withOriginalName(object).name;
        const node = this.output.gltf.createNode(name).setTranslation(position.toArray()).setScale(scale.toArray());
        parent.addChild(node.setRotation(rotation.normalize().toArray()));
        this.nodes.set(object, (parent = node));
      }
    }
    for (const child of object.children) this.addNodes(child, parent);
  }

  private async fillNode(object: Object3D, node: Node): Promise<void> {
    const { output } = this;
    node.setExtras(withOriginalName(object).userData);
    if (object.layers.mask !== 1) output.lose('glTF has no layers, so every camera sees', labelOf(object));
    if (object.renderOrder) output.lose('glTF has no render order, so it is left out of', labelOf(object));
    if (object instanceof Light) attachLight(output, node, object);
    else if (object instanceof PerspectiveCamera || object instanceof OrthographicCamera)
      attachCamera(output, node, object);
    else if ('isSprite' in object || 'isBatchedMesh' in object) {
      output.lose(`glTF has no ${'isSprite' in object ? 'Sprite' : 'BatchedMesh'}, so it is left out`, labelOf(object));
    } else if (object instanceof Mesh || object instanceof Line || object instanceof Points)
      await this.addMesh(object as Drawable, node);
  }

  private async addMesh(object: Drawable, node: Node): Promise<void> {
    const instanced = object instanceof InstancedMesh ? (object as InstancedMesh) : undefined;
    if (instanced && !(instanceCountOf(instanced) > 0)) return;
    const bones = this.bonesOf(object).length;
    const mesh = await this.meshes.meshOf(object, bones);
    if (!mesh) return;
    const targets = mesh.listPrimitives()[0]!.listTargets();
    node.setMesh(mesh).setWeights(targets.map((_, i) => Number(object.morphTargetInfluences?.[i]) || 0));
    if (instanced) attachInstances(this.output, node, instanced);
    if (bones) node.setSkin(this.skinOf(object as SkinnedMesh));
  }

  private skinOf(mesh: SkinnedMesh): Skin {
    const { skeleton, bindMatrix } = mesh;
    const { gltf } = this.output;
    if (mesh.bindMode !== AttachedBindMode && !mesh.matrixWorld.equals(bindMatrix)) {
      this.output.lose("In glTF a skin follows its bones alone, so a detached mesh's own pose is lost", labelOf(mesh));
    }
    // glTF has no bind matrix, so it goes into each joint's inverse.
    const inverses = skeleton.boneInverses.flatMap((inverse) =>
      inverse
        .clone()
        .multiply(bindMatrix)
        .elements.map((value, i) => (i % 4 === 3 ? Number(i === 15) : value || 0)),
    );
    return getOrInsert(this.skins, [skeleton.bones.map(({ id }) => id), inverses].join('/'), () => {
      const skin = gltf.createSkin().setInverseBindMatrices(this.output.accessor(new Float32Array(inverses), 'MAT4'));
      for (const [i, bone] of skeleton.bones.entries()) {
        const node = this.nodes.get(bone)!;
        // A skin may list a joint only once, so a repeat gets a child in the same place.
        const joint = skeleton.bones.indexOf(bone) < i ? gltf.createNode() : node;
        if (joint !== node) node.addChild(joint);
        skin.addJoint(joint);
      }
      return skin;
    });
  }
}
