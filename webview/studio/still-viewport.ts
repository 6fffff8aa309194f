import { UserError } from '../../core/errors';
import type { Size } from '../../protocol/studio';
import { SCENE_ALONE, Viewport } from '../../viewer/viewport';

const DEVICE_LOST = 'The browser lost its graphics device. Try a smaller size.';
const RESTORE_MILLISECONDS = 20_000;
/** A scene that ends the graphics process this often is too much for it. */
const MAX_LOSSES = 3;

/** WebGL's rows run upward, and its colors are multiplied by their alpha. */
function imageOf(pixels: Uint8Array, width: number, height: number): ImageData {
  const image = new ImageData(width, height);
  const { data } = image;
  for (let row = 0; row < height; row++)
    data.set(pixels.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3]!;
    if (alpha && alpha < 255) for (let i = at; i < at + 3; i++) data[i] = (data[i]! * 255) / alpha;
  }
  return image;
}

/** The editor's viewport on a clock of the caller's: it moves and draws only when it is told to. */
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
    for (const pilot of this.pilots) pilot(seconds);
    this.orbit.advance(seconds);
  }

  /** Returns once the device has finished, which only reading a pixel makes sure of. */
  drawNow(): void {
    this.paint(SCENE_ALONE);
    if (!this.finish()) throw new UserError(DEVICE_LOST);
    this.requireDrawing();
  }

  /** The canvas's own `toBlob` gives a blank picture once the graphics process has been started anew. */
  override async photograph(): Promise<Uint8Array> {
    const image = await this.onDevice(() => {
      const { gl, canvas } = this;
      this.paint(SCENE_ALONE);
      const pixels = new Uint8Array(4 * canvas.width * canvas.height);
      gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return imageOf(pixels, canvas.width, canvas.height);
    });
    this.requireDrawing();
    const inMemory = new OffscreenCanvas(image.width, image.height);
    inMemory.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
    return new Uint8Array(await (await inMemory.convertToBlob()).arrayBuffer());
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
