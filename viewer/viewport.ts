import { effect, signal, type ReadonlySignal } from '@preact/signals-core';
import { Scene, Vector2, Vector4, type Vector3 } from 'three';
import { messageOf, UserError } from '../core/errors';
import type { SceneGraph } from '../core/scene/scene-graph';
import { pointerOf } from './clicks';
import type { RenderPlugin } from './extension-points';
import { FrameRenderer, type Frame, type Inset } from './frame-renderer';
import { isCamera } from './guides';
import { HullOutlines } from './hull-outlines';
import type { Mirror } from './mirror';
import { Orbit } from './orbit';
import { pngOf, readCanvas } from './read-canvas';
import type { RenderSceneServices } from './render-scene';
import type { Aim, View } from './view';
import { ViewportScene } from './viewport-scene';

const MAX_FRAME_SECONDS = 0.25;
const INSET_MARGIN = 8;
const CONTEXT_LOST = 'The graphics driver was reset. The picture comes back by itself, and your edits are safe.';

/** Leaves all of the editor's own marks out of a frame. */
export const SCENE_ALONE: Partial<Frame> = {
  showsGrid: false,
  showsSelection: false,
  tools: undefined,
  inset: undefined,
};

/** Runs before each frame, to move the camera or an animation. @returns Whether it needs another frame. */
export type FrameCallback = (seconds: number) => boolean;

/** The canvas and its camera. It renders on demand, only when something has changed. */
export class Viewport {
  readonly canvas = document.createElement('canvas');
  readonly orbit = new Orbit(this.canvas, () => this.requestFrame());
  /** The scene for gizmos and ghosts. It is drawn last. */
  readonly tools = new Scene();
  readonly beforeFrame: FrameCallback[] = [];
  readonly view: View;
  /** In CSS pixels. */
  readonly size = signal(new Vector2());
  /** Counts frames, for what the page lays over the canvas. */
  readonly frames = signal(0);
  /** Why nothing is drawn, as a message for the user. */
  readonly failure = signal<string | undefined>(undefined);
  readonly isLoading = signal(true);
  /** Background work to show in the status line, other than loading files. */
  readonly tasks = signal<readonly { text: string; cancel?: () => void }[]>([]);
  /** Hides the marks that are only for editing. */
  readonly isPlaying = signal(false);
  /** A first-person camera is in use, so the grid is hidden too. */
  readonly isImmersed = signal(false);
  private readonly scene: ViewportScene;
  private readonly frameRenderer: FrameRenderer | undefined;
  private isFrameRequested = false;
  private lastFrame: number | undefined;
  protected shadowsChanged = true;

  constructor(
    mirror: Mirror,
    services: RenderSceneServices,
    private readonly showsHelpers: ReadonlySignal<boolean> = signal(true),
  ) {
    this.view = this.scene = new ViewportScene(services, (affectsShadows) => this.requestFrame(affectsShadows));
    const hulls = new HullOutlines(services.spawnWorker, (text, work) => this.whileBusy(text, work));
    try {
      this.frameRenderer = new FrameRenderer(this.canvas, hulls);
    } catch {
      this.failure.value = 'WebGL 2 is not available, so the scene is not drawn. You can still edit it in the panels.';
    }
    mirror.observe(this.scene);
    mirror.observe({ replaced: () => void this.load() });
    effect(() => {
      void [showsHelpers.value, this.isPlaying.value];
      this.requestFrame();
    });
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    this.canvas.addEventListener('webglcontextlost', () => (this.failure.value = CONTEXT_LOST));
    this.canvas.addEventListener('webglcontextrestored', () => {
      this.failure.value = undefined;
      this.requestFrame(true);
    });
  }

  /** For loading, linked files and clips. Tools use `view`. */
  get graph(): SceneGraph | undefined {
    return this.scene.renderScene?.graph;
  }

  get plugins(): readonly RenderPlugin[] {
    return this.scene.renderScene?.plugins ?? [];
  }

  /** The selected camera's own picture, if a camera is selected. */
  get inset(): Inset | undefined {
    const [lens, size] = [this.scene.selectedObjects.at(-1), this.size.peek()];
    if (!isCamera(lens) || !this.frameRenderer) return undefined;
    const { elements } = lens.projectionMatrix;
    const aspect = Math.min(Math.max(Math.abs(elements[5] / elements[0]) || 1, 0.2), 5);
    const width = Math.round(Math.min(0.4 * size.x, 0.4 * size.y * aspect));
    return { lens, area: new Vector4(size.x - width - INSET_MARGIN, INSET_MARGIN, width, Math.round(width / aspect)) };
  }

  aimOf(event: Pick<MouseEvent, 'clientX' | 'clientY'>): Aim {
    return { camera: this.orbit.camera, pointer: pointerOf(event, this.canvas), size: this.size.peek() };
  }

  /** From the canvas's top left, in CSS pixels. Nothing, for a point behind the camera. */
  pixelOf(point: Vector3): Vector2 | undefined {
    const { x, y, z } = point.clone().project(this.orbit.camera);
    return Math.abs(z) <= 1 ? new Vector2(x + 1, 1 - y).multiply(this.size.peek()).divideScalar(2) : undefined;
  }

  requestFrame(shadowsChanged = false): void {
    this.shadowsChanged ||= shadowsChanged;
    if (this.isFrameRequested) return;
    this.isFrameRequested = true;
    requestAnimationFrame((now) => {
      this.isFrameRequested = false;
      const seconds = Math.min((now - (this.lastFrame ?? now - 16)) / 1000, MAX_FRAME_SECONDS);
      const wantsFrame = this.beforeFrame.map((callback) => callback(seconds)).includes(true);
      const isMoving = this.orbit.advance(seconds) || wantsFrame;
      this.lastFrame = isMoving ? now : undefined;
      if (isMoving) this.requestFrame();
      this.paint();
    });
  }

  /** Shows `text` over the viewport until the work is done. With `cancel`, it has a button that calls it. */
  async whileBusy<T>(text: string, work: () => Promise<T>, cancel?: () => void): Promise<T> {
    const task = { text, cancel };
    this.tasks.value = [...this.tasks.peek(), task];
    try {
      return await work();
    } finally {
      this.tasks.value = this.tasks.peek().filter((each) => each !== task);
      this.requestFrame();
    }
  }

  /** The scene alone, as a PNG of the viewport's size. */
  async photograph(): Promise<Uint8Array> {
    if (this.failure.peek()) throw new UserError('The viewport is not being drawn, so there is no picture to save.');
    this.paint(SCENE_ALONE);
    const image = readCanvas(this.canvas);
    this.paint();
    return pngOf(image);
  }

  private async load(): Promise<void> {
    const { renderScene } = this.scene;
    this.isLoading.value = true;
    await renderScene?.graph.settled();
    if (renderScene === this.scene.renderScene) this.isLoading.value = false;
  }

  protected resize(clientWidth = this.canvas.clientWidth, clientHeight = this.canvas.clientHeight): void {
    if (!clientWidth || !clientHeight) return;
    this.orbit.aspect = clientWidth / clientHeight;
    this.size.value = new Vector2(clientWidth, clientHeight);
    this.frameRenderer?.resize(this.size.peek());
    // Resizing clears the canvas, and waiting for the next frame would show that.
    if (this.orbit.advance(0)) this.requestFrame();
    this.paint();
  }

  protected paint(overrides: Partial<Frame> = {}): void {
    if (!this.frameRenderer || !this.size.peek().x || this.failure.peek() === CONTEXT_LOST) return;
    const { scene, orbit, tools, inset, plugins } = this;
    const [showsGrid, showsSelection] = [this.showsHelpers.peek() && !this.isImmersed.peek(), !this.isPlaying.peek()];
    const marks = { showsGrid, showsSelection, addsWorkLight: showsGrid };
    let { shadowsChanged } = this;
    this.shadowsChanged = false;
    try {
      for (const plugin of plugins) if (plugin.follow(orbit.camera)) shadowsChanged = true;
      this.frameRenderer.paint({ view: scene, orbit, tools, inset, shadowsChanged, ...marks, ...overrides });
      this.failure.value = undefined;
    } catch (error) {
      this.failure.value = `three.js could not draw this scene. You can still edit it in the panels. ${messageOf(error)}`;
    }
    this.frames.value++;
  }
}
