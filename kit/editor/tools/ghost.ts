import { Box3, Group, type Material, type Mesh, type Object3D } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { getOrInsert } from '../../../core/collections';
import type { JsonObject } from '../../../core/document/json';
import type { Pose } from '../../../core/model/nodes/transform';
import type { BuildServices } from '../../../core/scene/objects/builder';
import { workLight } from '../../../viewer/work-light';
import { boundsOfSpecimen, loadSpecimen, measure, type Specimen } from '../../../viewer/specimen';
import type { Viewport } from '../../../viewer/viewport';

const OPACITY = 0.6;

/** A translucent preview of what is about to be placed. */
export class Ghost {
  /** The bounds of the content at the origin. Empty until it has loaded. */
  bounds = new Box3();
  private loading = Promise.resolve(this.bounds);
  private readonly copies = new Group();
  private readonly group = new Group().add(this.copies, workLight());
  private readonly materials = new Map<Material, Material>();
  private content: JsonObject | undefined;
  private specimen: Specimen | undefined;
  private poses: readonly Pose[] = [];

  constructor(
    private readonly viewport: Viewport,
    private readonly services: BuildServices,
  ) {}

  /** @param content As for `loadSpecimen`. It is loaded only if it is not the same object as last time. */
  show(content: JsonObject, poses: readonly Pose[]): void {
    if (content !== this.content) this.loading = this.load(content);
    this.poses = poses;
    this.arrange();
  }

  /** Swaps the content, and keeps the poses. */
  replace(content: JsonObject): void {
    this.show(content, this.poses);
  }

  /** The content's bounds. Content that is shown already is not loaded again. */
  measure(content: JsonObject): Promise<Box3> {
    return content === this.content ? this.loading : measure(content, this.services);
  }

  hide(): void {
    if (!this.poses.length) return;
    this.poses = [];
    this.arrange();
  }

  clear(): void {
    this.hide();
    this.specimen?.dispose();
    for (const material of this.materials.values()) material.dispose();
    this.materials.clear();
    this.content = this.specimen = undefined;
    this.bounds = new Box3();
  }

  private async load(content: JsonObject): Promise<Box3> {
    this.clear();
    this.content = content;
    const specimen = await loadSpecimen(content, this.services);
    const bounds = boundsOfSpecimen(specimen);
    if (content !== this.content || this.specimen) return (specimen.dispose(), bounds);
    specimen.object.traverse((part) => this.fade(part));
    [this.specimen, this.bounds] = [specimen, bounds];
    this.arrange();
    return bounds;
  }

  private fade(part: Object3D): void {
    const faded = (original: Material): Material => {
      const look = { transparent: true, opacity: OPACITY * original.opacity };
      return getOrInsert(this.materials, original, () => Object.assign(original.clone(), look));
    };
    const mesh = part as Partial<Mesh>;
    if (mesh.material) mesh.material = Array.isArray(mesh.material) ? mesh.material.map(faded) : faded(mesh.material);
    if ('isLight' in part) part.visible = false;
  }

  private arrange(): void {
    const { copies, specimen, viewport } = this;
    const poses = specimen ? this.poses : [];
    for (const spare of copies.children.slice(poses.length)) spare.removeFromParent();
    poses.forEach(({ position, quaternion, scale }, i) => {
      const copy = copies.children[i] ?? copies.add(clone(specimen!.object)).children[i]!;
      copy.position.fromArray(position);
      copy.quaternion.fromArray(quaternion);
      copy.scale.fromArray(scale);
    });
    if (poses.length) viewport.tools.add(this.group);
    else this.group.removeFromParent();
    viewport.requestFrame();
  }
}
