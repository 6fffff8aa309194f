import { Scene, WebGLRenderer, type Light } from 'three';
import { clipPlanesAt, drawWithFogFromAfar } from '../../viewer/camera-rules';
import { workLight } from '../../viewer/work-light';
import type { WebLevel } from '../level';
import { OrbitCamera } from './orbit-camera';

/** The walker's clip planes and fog are those of an orbit at this distance, in meters. */
const WALKER_DISTANCE = 10;

/** The canvas that fills the window. It draws only when something has changed. */
export class SiteViewport {
  readonly canvas = document.querySelector('canvas')!;
  readonly renderer = rendererOn(this.canvas);
  readonly orbit = new OrbitCamera(this.canvas);
  /** Play's work for a frame. With it, frames follow each other. */
  beforeFrame: ((seconds: number) => void) | undefined;
  private readonly workLight = workLight();
  private readonly scene = new Scene().add(this.workLight);
  private level!: WebLevel;
  private hasOwnLight = false;
  private isFrameRequested = false;
  private lastFrame: number | undefined;

  constructor(private readonly fail: (error: unknown) => void) {}

  open(level: WebLevel): void {
    const { canvas, orbit } = this;
    this.level = level;
    this.scene.add(level.root);
    this.hasOwnLight = level.loaded.content.parts.some((part) => (part as Light).isLight);
    this.fit();
    orbit.open(level);
    orbit.controls.addEventListener('change', this.requestFrame);
    level.root.addEventListener('change' as never, this.requestFrame);
    // A move to a screen of another density is a resize too.
    window.addEventListener('resize', this.requestFrame);
    canvas.addEventListener('webglcontextrestored', this.requestFrame);
    canvas.addEventListener('keydown', (event) => level.keysRead.length || orbit.steer(event));
    // The time for which a tab was hidden is no part of Play.
    document.addEventListener('visibilitychange', () => (this.lastFrame = undefined));
  }

  readonly requestFrame = (): void => {
    if (this.isFrameRequested) return;
    this.isFrameRequested = true;
    requestAnimationFrame((now) => {
      try {
        this.beforeFrame?.(Math.max(0, now - (this.lastFrame ?? now)) / 1000);
        this.draw();
      } catch (error) {
        this.level.stop();
        return this.fail(error);
      }
      [this.lastFrame, this.isFrameRequested] = [now, false];
      if (this.beforeFrame) this.requestFrame();
    });
  };

  draw(): void {
    const { level, scene } = this;
    const { camera, controls } = this.orbit;
    const distance = level.hasCamera ? WALKER_DISTANCE : controls.getDistance();
    this.fit();
    Object.assign(camera, clipPlanesAt(distance)).updateProjectionMatrix();
    // A script may add a light at any time.
    const isLit = this.hasOwnLight || (this.beforeFrame && level.root.getObjectByProperty('isLight', true));
    this.workLight.visible = !isLit && !scene.environment;
    const fog = level.loaded.content.graph.format.kind === 'world' ? scene.fog : null;
    drawWithFogFromAfar(fog, distance, () => level.render(scene, camera));
  }

  private fit(): void {
    const { canvas, renderer } = this;
    const [width, height, ratio] = [canvas.clientWidth || 1, canvas.clientHeight || 1, Math.min(devicePixelRatio, 2)];
    this.orbit.camera.aspect = width / height;
    if (canvas.width !== Math.floor(width * ratio) || canvas.height !== Math.floor(height * ratio))
      renderer.setDrawingBufferSize(width, height, ratio);
  }
}

function rendererOn(canvas: HTMLCanvasElement): WebGLRenderer {
  try {
    // With alpha, a scene that has no background shows the page's.
    return new WebGLRenderer({ canvas, antialias: true, alpha: true });
  } catch {
    throw new Error('This page needs WebGL 2. Turn on hardware acceleration in the browser, or try another.');
  }
}
