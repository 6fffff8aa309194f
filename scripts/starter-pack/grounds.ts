// Textures for terrain layers. Noise and marks both wrap round the edges, so each image tiles without a seam.
import { encode } from 'jpeg-js';
import { count, noise } from './modelling';

/** In pixels, for 8 m of ground. A multiple of JPEG's block, so that no block straddles the edge. */
const SIZE = 512;
const QUALITY = 82;

type Rgb = number[];
/** `u` and `v` run from 0 to 1 across the image. */
type Field = (u: number, v: number) => number;

interface Ground {
  name: string;
  paint(canvas: Canvas): void;
}

const wrap = (value: number, period: number): number => ((value % period) + period) % period;
const rgbOf = (hex: number): Rgb => [hex >> 16, (hex >> 8) & 255, hex & 255];
const shaded = (color: Rgb, light: number): Rgb => color.map((channel) => channel * light);
const mixed = (from: Rgb, to: Rgb, share: number): Rgb =>
  from.map((channel, i) => channel + (to[i]! - channel) * Math.max(0, Math.min(share, 1)));
const between = (from: number, to: number, share: number): Rgb => mixed(rgbOf(from), rgbOf(to), share);

class Canvas {
  readonly random = noise(23);
  readonly pixels: Rgb[] = [];

  /** Gradient noise in octaves, from about -1 to 1. @param cells Across the image, in the coarsest octave. */
  clouds(cells: number, octaves: number): Field {
    const layers = count(octaves).map((octave): Field => {
      const period = cells << octave;
      const angles = count(period ** 2).map(() => Math.PI * this.random());
      const fade = (t: number): number => t ** 3 * (t * (6 * t - 15) + 10);
      return (u, v) => {
        const [x, y] = [u * period, v * period];
        let sum = 0;
        for (const column of [Math.floor(x), Math.floor(x) + 1])
          for (const row of [Math.floor(y), Math.floor(y) + 1]) {
            const angle = angles[wrap(row, period) * period + wrap(column, period)]!;
            const weight = fade(1 - Math.abs(x - column)) * fade(1 - Math.abs(y - row));
            sum += weight * (Math.cos(angle) * (x - column) + Math.sin(angle) * (y - row));
          }
        return 1.4 * 0.6 ** octave * sum;
      };
    });
    return (u, v) => layers.reduce((sum, layer) => sum + layer(u, v), 0);
  }

  /** Voronoi cells that each slope their own way, with a groove between them. */
  slabs(cells: number): Field {
    const sites = count(cells ** 2).map(() => count(4).map(() => this.random()));
    return (u, v) => {
      const [x, y] = [u * cells, v * cells];
      const [nearest, second] = count(9)
        .map((i) => {
          const [column, row] = [Math.floor(x) + (i % 3) - 1, Math.floor(y) + Math.floor(i / 3) - 1];
          const [jitterX, jitterY, slopeX, slopeY] = sites[wrap(row, cells) * cells + wrap(column, cells)]!;
          const [dx, dy] = [x - column - 0.5 - 0.4 * jitterX!, y - row - 0.5 - 0.4 * jitterY!];
          return { distance: Math.hypot(dx, dy), tilt: dx * slopeX! + dy * slopeY! };
        })
        .sort((a, b) => a.distance - b.distance);
      return Math.min(1, (second!.distance - nearest!.distance) / 0.1) * (0.45 + 0.8 * nearest!.tilt);
    };
  }

  /** Lit from the top left. @param relief How strongly `height` shades the color. */
  fill(height: Field, relief: number, colorAt: (u: number, v: number, height: number) => Rgb): void {
    const placeOf = (i: number): [number, number] => [(i % SIZE) / SIZE, Math.floor(i / SIZE) / SIZE];
    const heights = count(SIZE ** 2).map((i) => height(...placeOf(i)));
    heights.forEach((own, i) => {
      const slope = heights[indexOf((i % SIZE) + 1, Math.floor(i / SIZE) + 1)]! - own;
      const light = 1 + 0.3 * Math.tanh(relief * slope) + 0.035 * this.random();
      this.pixels[i] = shaded(colorAt(...placeOf(i), own), light);
    });
  }

  /** Calls `draw` at random places, in pixels. */
  strew(marks: number, draw: (x: number, y: number) => void): void {
    for (let mark = 0; mark < marks; mark++) draw((SIZE * this.random()) / 2, (SIZE * this.random()) / 2);
  }

  /** A disc with a soft edge. */
  dot(x: number, y: number, radius: number, color: Rgb, opacity = 1): void {
    for (let row = Math.floor(y - radius); row <= y + radius + 1; row++)
      for (let column = Math.floor(x - radius); column <= x + radius + 1; column++) {
        const [i, cover] = [indexOf(column, row), Math.min(1, radius + 0.5 - Math.hypot(column - x, row - y))];
        this.pixels[i] = mixed(this.pixels[i]!, color, opacity * cover);
      }
  }

  pebbles(marks: number, largest: number, dark: number, pale: number): void {
    this.strew(marks, (x, y) => {
      const [radius, color] = [0.7 + largest * this.random() ** 4, between(dark, pale, 0.5 + this.random() / 2)];
      this.dot(x + 0.35 * radius, y + 0.35 * radius, radius, rgbOf(0x201810), 0.35);
      this.dot(x, y, radius, color);
      this.dot(x - 0.25 * radius, y - 0.25 * radius, 0.55 * radius, shaded(color, 1.15), 0.7);
    });
  }
}

const indexOf = (column: number, row: number): number => wrap(row, SIZE) * SIZE + wrap(column, SIZE);

// Large patches are kept faint, since they are what shows that an image repeats.
export const GROUNDS: Ground[] = [
  {
    name: 'Grass',
    paint(canvas) {
      const [patches, tufts] = [canvas.clouds(6, 4), canvas.clouds(40, 2)];
      canvas.fill(tufts, 1, (u, v) => between(0x40682a, 0x587a30, 0.5 + patches(u, v)));
      canvas.strew(26_000, (x, y) => {
        const [u, v, angle] = [x / SIZE, y / SIZE, Math.PI * canvas.random()];
        const color = between(0x548a34, 0x8aa845, 0.4 + 0.45 * patches(u, v) + 0.3 * canvas.random());
        const light = 0.9 + 0.2 * tufts(u, v);
        for (const step of count(6))
          canvas.dot(
            x + step * Math.cos(angle),
            y + step * Math.sin(angle),
            0.5,
            shaded(color, light + 0.04 * step),
            0.8,
          );
      });
    },
  },
  {
    name: 'Dirt',
    paint(canvas) {
      const patches = canvas.clouds(6, 4);
      canvas.fill(canvas.clouds(24, 4), 2, (u, v) => between(0x73553a, 0x96744f, 0.5 + 0.7 * patches(u, v)));
      canvas.pebbles(1100, 3, 0x7c6750, 0xaa9a82);
    },
  },
  {
    name: 'Rock',
    paint(canvas) {
      const [bendU, bendV, grain, stains] = [
        canvas.clouds(8, 4),
        canvas.clouds(8, 4),
        canvas.clouds(16, 5),
        canvas.clouds(6, 4),
      ];
      const [large, small] = [canvas.slabs(6), canvas.slabs(17)];
      const height: Field = (u, v) => {
        const bent = [u + 0.02 * bendU(u, v), v + 0.02 * bendV(u, v)] as const;
        return large(...bent) + 0.16 * small(...bent) + 0.2 * grain(u, v);
      };
      canvas.fill(height, 9, (u, v, own) => shaded(between(0x7f8184, 0x999184, 0.5 + stains(u, v)), 0.86 + 0.24 * own));
    },
  },
  {
    name: 'Sand',
    paint(canvas) {
      const [drift, patches] = [canvas.clouds(5, 3), canvas.clouds(7, 3)];
      const ripples: Field = (u, v) =>
        Math.sin(2 * Math.PI * (7 * u + 22 * v + 1.1 * drift(u, v))) * (0.6 + 0.6 * patches(u, v));
      canvas.fill(ripples, 0.7, (u, v) => between(0xcfb686, 0xe0cb9d, 0.5 + 0.7 * patches(v, u)));
      canvas.pebbles(120, 0.8, 0xb59f78, 0xeee2c6);
    },
  },
  {
    name: 'Snow',
    paint(canvas) {
      canvas.fill(canvas.clouds(8, 5), 1.3, (_u, _v, own) => between(0xd8e1ec, 0xeef2f6, 0.6 + 0.7 * own));
    },
  },
];

export function jpegOf(ground: Ground): Uint8Array {
  const canvas = new Canvas();
  ground.paint(canvas);
  const data = Uint8ClampedArray.from(canvas.pixels.flatMap((color) => [...color, 255]));
  return encode({ width: SIZE, height: SIZE, data }, QUALITY).data;
}
