import { Group, LOD, type Camera, type Object3D } from 'three';

/**
 * The first child of a level's root. A renderer calls an LOD's `update` before it looks at the later objects, and that
 * is the only call that a child of the user's scene gets in each render. Its own children are for the renderer alone.
 */
export class RenderHook extends LOD {
  constructor(private readonly onRender: (camera: Camera) => Object3D[]) {
    super();
    this.layers.enableAll();
  }

  override update(camera: Camera): void {
    this.children = this.onRender(camera);
  }

  /** Its children have world matrices of their own. */
  override updateMatrixWorld(): void {}

  override updateWorldMatrix(): boolean {
    return false;
  }

  override traverse(): void {}

  override traverseVisible(): void {}

  /** `false` keeps a `Raycaster` from its children. */
  override raycast(): false {
    return false;
  }

  /** A copy of the root gets the level's objects, which then draw themselves. */
  override clone(): this {
    return new Group() as unknown as this;
  }

  override toJSON(...args: Parameters<Object3D['toJSON']>) {
    return new Group().toJSON(...args) as ReturnType<LOD['toJSON']>;
  }
}
