import * as THREE from 'three';
import { readRender } from '../core/model/render';
import { lightsBeyondBudget } from '../core/scene/world/light-budget';
import { drawWithFogFromAfar } from './camera-rules';
import { ColliderOutlines } from './collider-outlines';
import { ComponentOverlays } from './component-overlays';
import { Effects } from './effects/effects';
import { Grid } from './grid';
import { Guides, type SceneCamera } from './guides';
import type { HullOutlines } from './hull-outlines';
import { applyLook, needsEffects } from './look';
import { isShown } from './objects';
import type { Orbit } from './orbit';
import { Outline } from './outline';
import type { RenderScene } from './render-scene';
import type { ViewportScene } from './viewport-scene';
import { workLight } from './work-light';

/** The corner of the viewport that shows what a camera sees. In CSS pixels, from the bottom left. */
export interface Inset {
  lens: SceneCamera;
  area: THREE.Vector4;
}

export interface Frame {
  view: ViewportScene;
  orbit: Orbit;
  /** Drawn over everything else. */
  tools?: THREE.Scene;
  inset?: Inset;
  showsGrid: boolean;
  showsSelection: boolean;
  /** Lights a scene that has no light of its own. */
  addsWorkLight: boolean;
  shadowsChanged: boolean;
}

/** Draws one frame: the scene as a page would, then the editor's own marks over it. */
export class FrameRenderer {
  private readonly renderer: THREE.WebGLRenderer;
  private readonly grid = new Grid();
  private readonly guides = new Guides();
  private readonly overlays = new ComponentOverlays();
  private readonly helpers = new THREE.Scene().add(this.grid, this.guides, this.overlays);
  private readonly colliders: ColliderOutlines;
  private readonly outline = new Outline();
  private readonly workLight = workLight();
  private effects: Effects | undefined;

  /** Throws where there is no WebGL 2. */
  constructor(canvas: HTMLCanvasElement, hulls: HullOutlines) {
    this.helpers.add((this.colliders = new ColliderOutlines(hulls)));
    // With alpha, a scene that has no background shows the theme's.
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.autoClear = false;
    this.renderer.shadowMap.autoUpdate = false;
  }

  resize({ x, y }: THREE.Vector2): void {
    this.renderer.setDrawingBufferSize(x, y, Math.min(devicePixelRatio, 2));
  }

  paint(frame: Frame): void {
    const { renderer } = this;
    const { view, orbit, tools, inset } = frame;
    const { camera } = orbit;
    renderer.setRenderTarget(null);
    renderer.setClearColor(0, 0);
    renderer.clear();
    if (!view.renderScene) return;
    const { graph, markers, lights } = view.renderScene;
    if (frame.addsWorkLight && !lights && !graph.scene.environment) graph.scene.add(this.workLight);
    this.paintScene(view.renderScene, orbit, frame.shadowsChanged);

    const showsMarkers = frame.showsGrid && frame.showsSelection;
    const selected = frame.showsSelection ? view.selectedObjects : [];
    const { toneMapping } = renderer;
    renderer.toneMapping = THREE.NoToneMapping;
    [this.grid.visible, markers.group.visible] = [frame.showsGrid, showsMarkers];
    markers.flush(selected);
    this.guides.show(selected);
    const height = renderer.getSize(new THREE.Vector2()).y;
    const [chosen, lasting] = showsMarkers ? [view.selectedNodes, view.renderScene.overlaid] : [[], []];
    this.overlays.draw(graph, chosen, lasting, camera, height);
    this.colliders.show(graph, chosen);
    this.grid.follow(camera, orbit.target, orbit.controls.distance);
    renderer.render(this.helpers.add(markers.group, view.debugLines), camera);
    markers.group.removeFromParent();
    this.outline.draw(renderer, camera, frame.showsSelection ? view.outlinedObjects : []);
    if (tools) renderer.render(tools, camera);
    renderer.toneMapping = toneMapping;
    if (inset) view.renderScene.whileRendering(() => this.paintInset(graph.scene, inset));
    this.workLight.removeFromParent();
  }

  private paintScene(renderScene: RenderScene, { camera, controls, target }: Orbit, shadowsChanged: boolean): void {
    const { graph, pointLights } = renderScene;
    const { renderer } = this;
    const { scene } = graph;
    const settings = readRender(graph.format);
    applyLook(renderer, scene, graph.look, settings);
    renderer.shadowMap.needsUpdate ||= shadowsChanged;

    // An orthographic camera stands so far back that fog would hide everything.
    const { fog } = scene;
    if ('isOrthographicCamera' in camera) scene.fog = null;
    const unlit = graph.format.kind === 'scene' ? [] : lightsBeyondBudget([...pointLights].filter(isShown), target);
    for (const light of unlit) light.visible = false;
    const draw = (): void => {
      if (needsEffects(settings)) (this.effects ??= new Effects()).draw(renderer, scene, camera, settings);
      else renderer.render(scene, camera);
    };
    try {
      const worldFog = graph.format.kind === 'world' ? scene.fog : null;
      drawWithFogFromAfar(worldFog, controls.distance, () => renderScene.whileRendering(draw));
    } finally {
      scene.fog = fog;
      for (const light of unlit) light.visible = true;
    }
    // Without a shadow-casting light three.js leaves the flag set, and the outline pass must not render shadow maps.
    renderer.shadowMap.needsUpdate = false;
  }

  private paintInset(scene: THREE.Scene, { lens, area }: Inset): void {
    const { renderer } = this;
    const whole = renderer.getViewport(new THREE.Vector4());
    renderer.setViewport(area);
    renderer.setScissor(area);
    renderer.setScissorTest(true);
    renderer.setClearColor(0, 1);
    renderer.clear();
    renderer.render(scene, lens);
    renderer.setScissorTest(false);
    renderer.setViewport(whole);
  }
}
