import { UserError } from '../../core/errors';
import type { Size } from '../../protocol/studio';
import { SCENE_ALONE, Viewport } from '../../viewer/viewport';

const DEVICE_LOST = 'The browser lost its graphics device. Try a smaller size.';
const RESTORE_MILLISECONDS = 20_000;

/** The editor's viewport on a clock of the caller's: it moves and draws only when it is told to. */
export class StillViewport extends Viewport {
  override requestFrame(shadowsChanged = false): void {
    this.shadowsChanged ||= shadowsChanged;
  }

  async setSize({ width, height }: Size): Promise<void> {
    if (!this.canvas.getContext('webgl2'))
      throw new UserError('This browser has no WebGL 2. Name another with --browser.');
    if (!this.size.peek().equals({ x: width, y: height })) this.resize(width, height);
    await this.deviceReady();
    const { drawingBufferWidth, drawingBufferHeight } = this.gl;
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
    const { gl } = this;
    this.paint(SCENE_ALONE);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    this.requireDrawing();
  }

  override async photograph(): Promise<Uint8Array> {
    this.drawNow();
    const picture = await new Promise<Blob | null>((resolve) => this.canvas.toBlob(resolve, 'image/png'));
    return new Uint8Array(await picture!.arrayBuffer());
  }

  device(): string {
    const names = this.gl.getExtension('WEBGL_debug_renderer_info');
    return String(this.gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? this.gl.RENDERER));
  }

  private get gl(): WebGL2RenderingContext {
    return this.canvas.getContext('webgl2')!;
  }

  /** A browser that finds no GPU starts its graphics again in software, which takes the context away for a moment. */
  private async deviceReady(): Promise<void> {
    if (!this.gl.isContextLost()) return;
    await new Promise((resolve) => {
      this.canvas.addEventListener('webglcontextrestored', resolve, { once: true });
      setTimeout(resolve, RESTORE_MILLISECONDS);
    });
    if (this.gl.isContextLost()) throw new UserError(DEVICE_LOST);
  }

  private requireDrawing(): void {
    const failure = this.failure.peek();
    if (!failure) return;
    if (this.gl.isContextLost()) throw new UserError(DEVICE_LOST);
    throw new UserError(failure.replace(' You can still edit it in the panels.', ''));
  }
}
