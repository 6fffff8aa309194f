import {
  Color,
  DoubleSide,
  MeshBasicMaterial,
  Scene,
  ShaderMaterial,
  Vector2,
  WebGLRenderTarget,
  type Camera,
  type Object3D,
  type WebGLRenderer,
} from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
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
 * three.js's OutlinePass needs the whole picture to go through a composer, which would change its colours.
 */
export class Outline {
  private readonly mask = new WebGLRenderTarget(1, 1, { depthBuffer: false, samples: 4 });
  private readonly reach = new Vector2();
  private readonly scene = new Scene();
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

  draw(renderer: WebGLRenderer, camera: Camera, objects: Object3D[]): void {
    if (!objects.length) return;
    const { x: width, y: height } = renderer.getDrawingBufferSize(this.reach);
    this.mask.setSize(width, height);
    this.reach.set(1 / width, 1 / height).multiplyScalar(WIDTH * renderer.getPixelRatio());

    // Not `add`, which would take the objects from their parents.
    this.scene.children = objects;
    camera.layers.enable(BATCHED_LAYER);
    renderer.setRenderTarget(this.mask);
    renderer.setClearColor(0, 0);
    renderer.clear();
    renderer.render(this.scene, camera);
    renderer.setRenderTarget(null);
    camera.layers.disable(BATCHED_LAYER);
    this.scene.children = [];
    this.quad.render(renderer);
  }
}
