import { useLayoutEffect, useRef } from 'preact/hooks';
import { shortNumber } from './plot';
import { colorsOf } from './range-colors';
import type { Trace } from './readings';

/** The six faces of a dense lidar stand side by side, and a spinning one's sweep is unrolled with -Z in the middle. */
function imageOf(trace: Trace): ImageData {
  const { ranges, width, height, isImage } = trace.scan!;
  const faces = isImage && trace.type === 'lidar' ? height / width : 1;
  const [columns, rows] = isImage ? [width * faces, height / faces] : [height, width];
  const [colors, image] = [colorsOf(ranges, trace), new ImageData(columns, rows)];
  const pixels = new Uint32Array(image.data.buffer);
  for (let ray = 0; ray < colors.length; ray++) {
    const [run, along] = [Math.floor(ray / width), ray % width];
    const [x, y] = isImage ? [along + width * Math.floor(run / rows), run % rows] : [run, along];
    pixels[(rows - 1 - y) * columns + x] = colors[ray]!;
  }
  return image;
}

/** The newest scan, in the colors of its point cloud. */
export function RangeImage({ trace }: { trace: Trace }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = imageOf(trace);
    Object.assign(canvas.current!, { width: image.width, height: image.height });
    canvas.current!.getContext('2d')!.putImageData(image, 0, 0);
  }, [trace.scan]);
  const name = trace.type === 'depth' ? 'Depth image' : 'Range image';
  const scale = `Yellow is ${shortNumber(trace.nearest)} m away and violet ${shortNumber(trace.farthest)} m. Black is no return.`;
  return (
    <canvas
      ref={canvas}
      class={`sensor-image ${trace.type}`}
      role="img"
      aria-label={name}
      title={trace.farthest ? scale : name}
    />
  );
}
