// A WebGL canvas's own `toBlob` gives a blank picture once the browser has started its graphics process anew.

/** What was just drawn. WebGL's rows run upward, and its colors are multiplied by their alpha. */
export function readCanvas(canvas: HTMLCanvasElement): ImageData {
  const [{ width, height }, gl] = [canvas, canvas.getContext('webgl2')!];
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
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

export async function pngOf(image: ImageData): Promise<Uint8Array> {
  const inMemory = new OffscreenCanvas(image.width, image.height);
  inMemory.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
  return new Uint8Array(await (await inMemory.convertToBlob()).arrayBuffer());
}
