import * as THREE from 'three';
import { Grid } from './grid';
import type { Orbit } from './orbit';
import { Outline } from './outline';
import type { Picture } from './picture';

const TONE_MAPPINGS = new Map<string, THREE.ToneMapping>([
  ['none', THREE.NoToneMapping],
  ['linear', THREE.LinearToneMapping],
  ['reinhard', THREE.ReinhardToneMapping],
  ['cineon', THREE.CineonToneMapping],
  ['aces', THREE.ACESFilmicToneMapping],
  ['agx', THREE.AgXToneMapping],
  ['neutral', THREE.NeutralToneMapping],
]);

export interface Frame {
  picture: Picture;
  orbit: Orbit;
  /** Drawn over everything else. */
  tools: THREE.Scene;
  showsHelpers: boolean;
  shadowsChanged: boolean;
}

/** Draws one frame: the scene as a page would, then the editor's own marks over it. */
export class Painter {
  private readonly renderer: THREE.WebGLRenderer;
  private readonly grid = new Grid();
  private readonly helpers = new THREE.Scene().add(this.grid);
  private readonly outline = new Outline();
  private readonly workLight = workLight();

  /** Throws where there is no WebGL 2. */
  constructor(canvas: HTMLCanvasElement) {
    // With alpha, a scene that has no background shows the theme's.
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.autoClear = false;
    this.renderer.shadowMap.autoUpdate = false;
  }

  resize({ x, y }: THREE.Vector2): void {
    this.renderer.setDrawingBufferSize(x, y, Math.min(devicePixelRatio, 2));
  }

  paint({ picture, orbit: { camera, target }, tools, showsHelpers, shadowsChanged }: Frame): void {
    const { renderer } = this;
    renderer.setRenderTarget(null);
    renderer.setClearColor(0, 0);
    renderer.clear();
    if (!picture.drawing) return;
    const { graph, instancer, markers, lights } = picture.drawing;
    renderer.toneMapping = TONE_MAPPINGS.get(graph.look.toneMapping) ?? THREE.ACESFilmicToneMapping;
    renderer.toneMappingExposure = graph.look.exposure;
    renderer.shadowMap.enabled = graph.look.shadows;
    renderer.shadowMap.needsUpdate ||= shadowsChanged;

    instancer.flush();
    if (showsHelpers && !lights && !graph.scene.environment) graph.scene.add(this.workLight);
    renderer.render(graph.scene, camera);
    this.workLight.removeFromParent();
    // A scene without a casting light leaves the request open, and the outline's pass must not answer it.
    renderer.shadowMap.needsUpdate = false;

    renderer.toneMapping = THREE.NoToneMapping;
    markers.group.visible = showsHelpers;
    if (showsHelpers) {
      markers.flush();
      this.grid.follow(camera.position, target);
      renderer.render(this.helpers.add(markers.group), camera);
      markers.group.removeFromParent();
    }
    if (picture.highlightedObject) this.outline.draw(renderer, camera, picture.highlightedObject);
    renderer.render(tools, camera);
  }
}

/** For a scene that has no light of its own, which would otherwise be black. */
function workLight(): THREE.Group {
  const key = new THREE.DirectionalLight(0xffffff, 1.8);
  key.position.set(3, 5, 4);
  const lights = new THREE.Group().add(key, new THREE.HemisphereLight(0xffffff, 0x555555, 1.2));
  lights.updateMatrixWorld(true);
  return lights;
}
