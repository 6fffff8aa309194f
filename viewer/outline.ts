import {
  Color,
  DoubleSide,
  Group,
  MeshBasicMaterial,
  Scene,
  ShaderMaterial,
  Vector2,
  WebGLRenderTarget,
  type BufferGeometry,
  type Camera,
  type Material,
  type Mesh,
  type Object3D,
  type WebGLRenderer,
} from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { getOrInsert } from '../core/collections';
import { Batch } from './batch';
import { SCREEN_VERTEX } from './effects/depth-shaders';
import { BATCHED_LAYER } from './objects';

export const SELECTION_COLOR = 0xff9e29;

const WIDTH = 1.5;

const FRAGMENT = `
  uniform sampler2D mask;
  uniform vec2 reach;
  varying vec2 at;
  float covered(float x, float y) { return texture2D(mask, at + reach * vec2(x, y)).a; }
  void main() {
    float near = covered(1.0, 1.0) + covered(1.0, -1.0) + covered(-1.0, 1.0) + covered(-1.0, -1.0);
    gl_FragColor = vec4(${new Color(SELECTION_COLOR).convertLinearToSRGB().toArray().join()}, min(near, 1.0) * (1.0 - covered(0.0, 0.0)));
  }`;

/**
 * Draws a line round the silhouette of some objects, through whatever is in front.
 * three.js's OutlinePass needs the whole picture to go through a composer, which would change its colors.
 */
export class Outline {
  private readonly mask = new WebGLRenderTarget(1, 1, { depthBuffer: false, samples: 4 });
  private readonly reach = new Vector2();
  private readonly scene = new Scene();
  private readonly silhouettes = new Group();
  private readonly batches = new Map<BufferGeometry, Batch>();
  private objects: readonly Object3D[] = [];
  /** Those of `objects` that have unbatched parts. */
  private loose: Object3D[] = [];
  private readonly quad = new FullScreenQuad(
    new ShaderMaterial({
      uniforms: { mask: { value: this.mask.texture }, reach: { value: this.reach } },
      vertexShader: SCREEN_VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthTest: false,
    }),
  );

  constructor() {
    this.scene.overrideMaterial = new MeshBasicMaterial({ side: DoubleSide, toneMapped: false });
    this.scene.matrixWorldAutoUpdate = false;
  }

  /** @param objects Pass the same array while none of them has changed, so that the batches are reused. */
  draw(renderer: WebGLRenderer, camera: Camera, objects: readonly Object3D[]): void {
    if (objects !== this.objects) this.gather(objects);
    if (!objects.length) return;
    const { x: width, y: height } = renderer.getDrawingBufferSize(this.reach);
    this.mask.setSize(width, height);
    this.reach.set(1 / width, 1 / height).multiplyScalar(WIDTH * renderer.getPixelRatio());

    // Not `add`, which would take the objects from their parents.
    this.scene.children = [this.silhouettes, ...this.loose];
    renderer.setRenderTarget(this.mask);
    renderer.setClearColor(0, 0);
    renderer.clear();
    renderer.render(this.scene, camera);
    renderer.setRenderTarget(null);
    this.scene.children = [];
    this.quad.render(renderer);
  }

  /** What the scene's batches draw is drawn in batches here too. */
  private gather(objects: readonly Object3D[]): void {
    const { batches } = this;
    const seen = new Set<Object3D>();
    for (const { instances } of batches.values()) instances.length = 0;
    let isLoose = false;
    const visit = (part: Object3D): void => {
      if (!part.visible || seen.has(part)) return;
      if (part.children.length) seen.add(part);
      if (part.layers.isEnabled(BATCHED_LAYER)) {
        const { geometry } = part as Mesh;
        const batch = getOrInsert(batches, geometry, () => new Batch(geometry));
        if (((part as Mesh).material as Material).visible) batch.add({ mesh: part as Mesh, blue: 1, slot: -1 });
      } else isLoose ||= 'material' in part;
      for (const child of part.children) visit(child);
    };
    this.objects = objects;
    this.loose = objects.filter((object) => {
      isLoose = false;
      visit(object);
      return isLoose;
    });
    for (const [geometry, batch] of batches) {
      if (batch.instances.length) batch.flush(this.silhouettes, this.scene.overrideMaterial!, false);
      else {
        batch.dispose();
        batches.delete(geometry);
      }
    }
  }
}
