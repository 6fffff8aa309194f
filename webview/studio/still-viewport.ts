import { UserError } from '../../core/errors';
import type { Size } from '../../protocol/studio';
import { pngOf, readCanvas } from '../../viewer/read-canvas';
import { SCENE_ALONE, Viewport } from '../../viewer/viewport';

const DEVICE_LOST = 'The browser lost its graphics device. Try a smaller size.';
const RESTORE_MILLISECONDS = 20_000;
/** After this many context losses, the scene is taken to be too heavy for the device. */
const MAX_LOSSES = 3;

/** A viewport without an animation loop: it moves and draws only when it is told to. */
export class StillViewport extends Viewport {
  override requestFrame(shadowsChanged = false): void {
    this.shadowsChanged ||= shadowsChanged;
  }

  async setSize({ width, height }: Size): Promise<void> {
    if (!this.canvas.getContext('webgl2'))
      throw new UserError('This browser has no WebGL 2. Name another with --browser.');
    const { drawingBufferWidth, drawingBufferHeight } = await this.onDevice(() => {
      if (!this.size.peek().equals({ x: width, y: height })) this.resize(width, height);
      return { drawingBufferWidth: this.gl.drawingBufferWidth, drawingBufferHeight: this.gl.drawingBufferHeight };
    });
    if (drawingBufferWidth < width || drawingBufferHeight < height)
      throw new UserError(
        `The browser draws at most ${drawingBufferWidth}x${drawingBufferHeight}. Choose a smaller size.`,
      );
  }

  moveCamera(seconds: number): void {
    for (const callback of this.beforeFrame) callback(seconds);
    this.orbit.advance(seconds);
  }

  /** Returns once the device has finished, which only reading a pixel makes sure of. */
  drawNow(): void {
    this.paint(SCENE_ALONE);
    if (!this.finish()) throw new UserError(DEVICE_LOST);
    this.requireDrawing();
  }

  override async photograph(): Promise<Uint8Array> {
    const image = await this.onDevice(() => (this.paint(SCENE_ALONE), readCanvas(this.canvas)));
    this.requireDrawing();
    return pngOf(image);
  }

  device(): string {
    const names = this.gl.getExtension('WEBGL_debug_renderer_info');
    return String(this.gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? this.gl.RENDERER));
  }

  private get gl(): WebGL2RenderingContext {
    return this.canvas.getContext('webgl2')!;
  }

  /**
   * Waits for the device, and says whether it is still there. `isContextLost` learns of a dead graphics process only
   * later, but a read then leaves its target as it was.
   */
  private finish(): boolean {
    const { gl } = this;
    const [a, b] = [0, 255].map((fill) => {
      const pixel = new Uint8Array(4).fill(fill);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return pixel[0];
    });
    return a === b && gl.drawingBufferWidth > 0;
  }

  /**
   * Does the work again if the context was lost on the way. A browser that finds no GPU starts its graphics process
   * anew in software, and on a busy machine that can happen at any moment.
   */
  private async onDevice<T>(work: () => T): Promise<T> {
    for (let losses = 0; losses <= MAX_LOSSES; losses++) {
      const restored = new Promise((resolve) =>
        this.canvas.addEventListener('webglcontextrestored', resolve, { once: true }),
      );
      const result = work();
      if (this.finish()) return result;
      const timedOut = new Promise((resolve) => setTimeout(resolve, RESTORE_MILLISECONDS));
      if (!(await Promise.race([restored, timedOut]))) break;
    }
    throw new UserError(DEVICE_LOST);
  }

  private requireDrawing(): void {
    const failure = this.failure.peek();
    if (failure) throw new UserError(failure.replace(' You can still edit it in the panels.', ''));
  }
}
