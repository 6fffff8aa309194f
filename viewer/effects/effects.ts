import * as THREE from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import type { RenderSettings } from '../../core/model/render';
import { DEPTH_OF_FIELD, FINISH, OCCLUSION, SCREEN_VERTEX, SHADING } from './depth-shaders';

const MIST = new THREE.Color(0xc4ccd6);
/** The blur radius at f/1, as a share of the image's height. A real lens's would hardly show at a scene's distances. */
const BLUR_WIDE_OPEN = 0.03;

/** Draws a scene through its `render` settings. */
export class Effects {
  private readonly scene = target({ depthBuffer: true, depthTexture: new THREE.DepthTexture(1, 1) });
  private readonly spares = [target(), target()] as const;
  private readonly uniforms = {
    color: new THREE.Uniform<THREE.Texture | null>(null),
    depth: new THREE.Uniform(this.scene.depthTexture),
    occlusion: new THREE.Uniform(this.spares[1].texture),
    toScreen: new THREE.Uniform(new THREE.Matrix4()),
    fromScreen: new THREE.Uniform(new THREE.Matrix4()),
    toWorld: new THREE.Uniform(new THREE.Matrix4()),
    pixel: new THREE.Uniform(new THREE.Vector2()),
    isOccluded: new THREE.Uniform(false),
    mist: new THREE.Uniform(new THREE.Vector3()),
    mistColor: new THREE.Uniform(MIST),
    focus: new THREE.Uniform(0),
    background: new THREE.Uniform(new THREE.Vector4()),
    blur: new THREE.Uniform(0),
  };
  private readonly occlusion = this.pass(OCCLUSION);
  private readonly shading = this.pass(SHADING);
  private readonly depthOfField = this.pass(DEPTH_OF_FIELD);
  private readonly finish = this.pass(FINISH);
  private readonly bloom = new UnrealBloomPass(new THREE.Vector2(2, 2), 0, 0.3, 1);

  draw(renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera, settings: RenderSettings): void {
    const { uniforms, spares } = this;
    this.resize(renderer, settings);
    renderer.setRenderTarget(this.scene);
    renderer.clear();
    const { background } = scene;
    const isPlain = background instanceof THREE.Color;
    uniforms.background.value.fromArray(isPlain ? [...background.toArray(), 1] : [0, 0, 0, 0]);
    if (isPlain) scene.background = null;
    try {
      renderer.render(scene, camera);
    } finally {
      scene.background = background;
    }

    // An orthographic camera stands far back, where distance means nothing.
    const hasDistance = 'isPerspectiveCamera' in camera;
    const mistDensity = settings.heightfog && hasDistance ? settings.fogdensity : 0;
    uniforms.toScreen.value = camera.projectionMatrix;
    uniforms.fromScreen.value = camera.projectionMatrixInverse;
    uniforms.toWorld.value = camera.matrixWorld;
    uniforms.isOccluded.value = settings.ao;
    uniforms.mist.value.set(mistDensity, settings.fogbase, settings.fogfalloff);
    uniforms.mistColor.value = scene.fog?.color ?? MIST;
    uniforms.focus.value = settings.focus;
    uniforms.blur.value = BLUR_WIDE_OPEN / settings.aperture;

    let latest = this.scene;
    const run = (pass: FullScreenQuad, into: THREE.WebGLRenderTarget | null): void => {
      uniforms.color.value = latest.texture;
      renderer.setRenderTarget(into);
      pass.render(renderer);
    };
    if (settings.ao) run(this.occlusion, spares[1]);
    // Bloom draws over its input, which must not be the target that holds the depth.
    if (settings.ao || mistDensity || settings.bloom) {
      run(this.shading, spares[0]);
      latest = spares[0];
    }
    if (settings.dof && hasDistance) {
      run(this.depthOfField, spares[1]);
      latest = spares[1];
    }
    if (settings.bloom) {
      Object.assign(this.bloom, { strength: settings.bloom, threshold: settings.bloomthreshold });
      this.bloom.render(renderer, latest, latest, 0, false);
    }
    run(this.finish, null);
  }

  dispose(): void {
    const passes = [this.occlusion, this.shading, this.depthOfField, this.finish];
    for (const each of [this.scene, ...this.spares, this.bloom, ...passes.map(({ material }) => material)])
      each.dispose();
  }

  private resize(renderer: THREE.WebGLRenderer, { renderscale, msaa }: RenderSettings): void {
    const size = renderer.getDrawingBufferSize(new THREE.Vector2()).multiplyScalar(renderscale).ceil();
    const { x, y } = size.clampScalar(1, renderer.capabilities.maxTextureSize);
    const samples = msaa > 1 ? msaa : 0;
    if (this.scene.samples !== samples) Object.assign(this.scene, { samples }).dispose();
    if (x === this.scene.width && y === this.scene.height) return;
    for (const each of [this.scene, ...this.spares, this.bloom]) each.setSize(x, y);
    this.uniforms.pixel.value.set(1 / x, 1 / y);
  }

  private pass(fragmentShader: string): FullScreenQuad {
    const { uniforms } = this;
    const overwrites = { blending: THREE.NoBlending, depthFunc: THREE.AlwaysDepth };
    return new FullScreenQuad(
      new THREE.ShaderMaterial({ uniforms, vertexShader: SCREEN_VERTEX, fragmentShader, ...overwrites }),
    );
  }
}

function target(options: THREE.RenderTargetOptions = {}): THREE.WebGLRenderTarget {
  return new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, depthBuffer: false, ...options });
}
