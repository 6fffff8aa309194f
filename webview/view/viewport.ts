import { signal, type ReadonlySignal } from '@preact/signals';
import { Scene, Vector2 } from 'three';
import type { BuildServices } from '../../core/build/builder';
import { asString } from '../../core/document/json';
import { messageOf } from '../../core/errors';
import type { Format } from '../../core/formats/format';
import { recall, remember } from '../host';
import type { Mirror } from '../state/mirror';
import { Orbit, parseViewpoint, type Viewpoint } from './orbit';
import { Painter } from './painter';
import { Picture } from './picture';
import type { Aim, View } from './view';

const LONGEST_FRAME_SECONDS = 0.25;

/** The canvas and its camera. It draws a frame only when something has changed. */
export class Viewport {
  readonly canvas = document.createElement('canvas');
  readonly orbit = new Orbit(this.canvas, () => this.requestFrame());
  /** Where a tool puts what it draws. */
  readonly tools = new Scene();
  readonly view: View;
  /** Why nothing is drawn. */
  readonly failure = signal<string | undefined>(undefined);
  /** While images and models are on their way. */
  readonly isLoading = signal(true);
  private readonly picture: Picture;
  private readonly size = new Vector2();
  private readonly painter: Painter | undefined;
  private isFrameRequested = false;
  private lastFrame: number | undefined;
  private shadowsChanged = true;
  private hasViewpoint = false;
  /** Until the user moves the camera, a file without a viewpoint of its own is kept in view as it loads. */
  private framesEverything = false;

  constructor(
    mirror: Mirror,
    services: BuildServices,
    private readonly showsHelpers: ReadonlySignal<boolean>,
  ) {
    this.view = this.picture = new Picture(services, (affectsShadows) => this.requestFrame(affectsShadows));
    try {
      this.painter = new Painter(this.canvas);
    } catch {
      this.failure.value = 'WebGL 2 is not available, so the scene is not drawn. You can still edit it in the panels.';
    }
    mirror.observe(this.picture);
    mirror.observe({ replaced: (format) => format && void this.open(format) });
    showsHelpers.subscribe(() => this.requestFrame());
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    this.canvas.addEventListener('webglcontextrestored', () => this.requestFrame(true));
    this.orbit.controls.addEventListener('control', () => (this.framesEverything = false));
    this.orbit.controls.addEventListener('sleep', () => {
      if (this.hasViewpoint) remember('viewpoint', this.orbit.viewpoint);
    });
  }

  aimOf({ clientX, clientY }: MouseEvent): Aim {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const pointer = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    return { camera: this.orbit.camera, pointer, size: this.size };
  }

  requestFrame(shadowsChanged = false): void {
    this.shadowsChanged ||= shadowsChanged;
    if (this.isFrameRequested) return;
    this.isFrameRequested = true;
    requestAnimationFrame((now) => {
      this.isFrameRequested = false;
      const seconds = Math.min((now - (this.lastFrame ?? now - 16)) / 1000, LONGEST_FRAME_SECONDS);
      const isMoving = this.orbit.advance(seconds);
      this.lastFrame = isMoving ? now : undefined;
      if (isMoving) this.requestFrame();
      this.paint();
    });
  }

  private async open(format: Format): Promise<void> {
    const { drawing } = this.picture;
    if (!this.hasViewpoint) {
      const { eye, target } = recall<Viewpoint>('viewpoint');
      const chosen =
        eye && target ? { eye, target } : parseViewpoint(asString(format.entryOf(format.root, 'editorView')));
      if (chosen) this.orbit.viewpoint = chosen;
      this.hasViewpoint = true;
      this.framesEverything = !chosen;
      this.keepInView();
    }
    this.isLoading.value = true;
    await drawing?.graph.settled();
    if (drawing !== this.picture.drawing) return;
    this.keepInView();
    this.isLoading.value = false;
    if (this.size.x) this.framesEverything = false;
  }

  private keepInView(): void {
    if (this.framesEverything) this.orbit.frame(this.view.boundsOf(), false);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (!clientWidth || !clientHeight) return;
    this.size.set(clientWidth, clientHeight);
    this.orbit.camera.aspect = clientWidth / clientHeight;
    this.painter?.resize(this.size);
    this.keepInView();
    this.framesEverything &&= this.isLoading.peek();
    // Resizing clears the canvas, and waiting for the next frame would show that.
    if (this.orbit.advance(0)) this.requestFrame();
    this.paint();
  }

  private paint(): void {
    if (!this.painter || !this.size.x) return;
    const { picture, orbit, tools, shadowsChanged } = this;
    this.shadowsChanged = false;
    try {
      this.painter.paint({ picture, orbit, tools, shadowsChanged, showsHelpers: this.showsHelpers.peek() });
      this.failure.value = undefined;
    } catch (error) {
      this.failure.value = `three.js could not draw this scene. You can still edit it in the panels. ${messageOf(error)}`;
    }
  }
}
