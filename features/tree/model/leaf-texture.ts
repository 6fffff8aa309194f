// An atlas of leafy sprigs or needle fronds, each with its stalk at the bottom of its cell.
import { TEXTURE_SIZE } from './bark-texture';
import { SeededRandom } from './seeded-random';
import { bytesOf, type TreeSettings } from './settings';

export type LeafLook = Pick<TreeSettings, 'leafShape' | 'leafColor' | 'leafAtlasCells'> & {
  kind: 'sprigs' | 'needles' | 'solid';
};

/** Half the width at a place along a blade, both as shares of its length. */
type Outline = (along: number) => number;
type Point = [x: number, y: number];

const bulge = (along: number, widestEarly: number): number => Math.sin(Math.PI * along ** widestEarly);
const OUTLINES: Record<TreeSettings['leafShape'], Outline> = {
  ovate: (t) => 0.3 * bulge(t, 0.75),
  lobed: (t) => 0.36 * bulge(t, 1.3) ** 0.7 * (0.55 + 0.45 * Math.abs(Math.sin(4.5 * Math.PI * t))),
  serrate: (t) => 0.38 * bulge(t, 0.55) * (1 - 0.18 * ((8 * t) % 1)),
  lanceolate: (t) => 0.085 * bulge(t, 0.8),
};
/** For each shape: a leaf's length, its angle to the shoot, the leaves on a shoot, and how the side shoots stand off. */
const HABITS = {
  ovate: { length: 0.16, angle: 0.9, leaves: 7, fan: 0.65, apart: 0 },
  lobed: { length: 0.19, angle: 0.9, leaves: 6, fan: 0.65, apart: 0 },
  serrate: { length: 0.105, angle: 0.8, leaves: 9, fan: 0.1, apart: 0.25 },
  lanceolate: { length: 0.17, angle: 0.3, leaves: 15, fan: 0, apart: 0.33 },
};
const STALK = [84, 70, 40];

class LeafCanvas {
  readonly pixels = new Uint8ClampedArray(4 * TEXTURE_SIZE ** 2);
  /** The cell that is being drawn, in pixels. */
  cell = { left: 0, bottom: 0, size: TEXTURE_SIZE };

  /** Clear pixels have the leaves' color too, or mipmaps would give every leaf a dark rim. */
  constructor(color: readonly number[], alpha: number) {
    for (let at = 0; at < this.pixels.length; at += 4) this.pixels.set([...color, alpha], at);
  }

  /** Places and lengths are shares of the cell. An angle of 0 points up. */
  blade([x, y]: Point, angle: number, length: number, outline: Outline, color: readonly number[]): void {
    const { left, bottom, size } = this.cell;
    const [sin, cos, span] = [Math.sin(angle), Math.cos(angle), length * size];
    const within = (middle: number): Point => [
      Math.max(Math.floor(middle * size - 0.65 * span), 1),
      Math.min(middle * size + 0.65 * span, size - 2),
    ];
    const [columns, rows] = [within(x + (sin * length) / 2), within(y + (cos * length) / 2)];
    for (let row = rows[0]; row <= rows[1]; row++) {
      for (let column = columns[0]; column <= columns[1]; column++) {
        const [dx, dy] = [column - x * size, row - y * size];
        const [along, across] = [(dx * sin + dy * cos) / span, dx * cos - dy * sin];
        const cover = along > 0 && along < 1 ? Math.min(outline(along) * span - Math.abs(across) + 0.15, 1) : 0;
        if (cover <= 0) continue;
        // One half catches more light, and the midrib is pale.
        const light = (across > 0 ? 1.06 : 0.92) + 0.12 * along + (Math.abs(across) < 0.5 ? 0.1 : 0);
        const at = 4 * ((bottom + row) * TEXTURE_SIZE + left + column);
        color.forEach((byte, i) => (this.pixels[at + i]! += (byte * light - this.pixels[at + i]!) * cover));
        this.pixels[at + 3] = Math.max(this.pixels[at + 3]!, 255 * cover);
      }
    }
  }

  line(from: Point, angle: number, length: number, width: number, color: readonly number[]): void {
    this.blade(from, angle, length, () => width / length / 2, color);
  }
}

const advance = ([x, y]: Point, angle: number, length: number): Point => [
  x + length * Math.sin(angle),
  y + length * Math.cos(angle),
];

export function drawLeaves({ kind, leafShape, leafColor, leafAtlasCells }: LeafLook): Uint8Array {
  const green = bytesOf(leafColor);
  const [canvas, random] = [new LeafCanvas(green, kind === 'solid' ? 255 : 0), new SeededRandom(1, 6)];
  const tinted = (light: number): number[] => green.map((byte, i) => 1.15 * byte * light * (i ? 1 : light ** 0.5));

  function sprig(): void {
    const { length, angle, leaves, fan, apart } = HABITS[leafShape];
    for (const side of [-1, 1, 0]) {
      const from: Point = [0.5 + side * apart, side ? 0.1 * random.next() : 0];
      const heading = side * fan + 0.07 * random.signed();
      const reach = (0.96 - length) * (side ? random.between(0.85, 0.95) - 0.3 * fan : 1);
      canvas.line(from, heading, reach, 0.003, STALK);
      for (let i = 1; i <= leaves; i++) {
        const turn = i === leaves ? 0 : (i % 2 ? angle : -angle) * random.between(0.7, 1.3);
        const base = advance(from, heading, reach * (0.35 * fan + ((1 - 0.35 * fan) * i) / leaves));
        const color = tinted(random.between(0.85, 1.35));
        canvas.blade(base, heading + turn, length * random.between(0.8, 1.05), OUTLINES[leafShape], color);
      }
    }
  }

  function needledShoot(from: Point, heading: number, reach: number): void {
    canvas.line(from, heading, reach, 0.01, STALK);
    for (let along = 0.02, side = 1; along < reach; along += 0.011, side = -side) {
      const color = tinted(random.between(0.95, 1.3) + (0.4 * along) / reach);
      canvas.line(advance(from, heading, along), heading + side * random.between(0.4, 0.8), 0.075, 0.009, color);
    }
  }

  function frond(): void {
    for (let y = 0.08, side = 1; y < 0.8; y += 0.065, side = -side)
      needledShoot([0.5, y], side * random.between(0.8, 1), 0.52 * (0.92 - y) * Math.min(0.6 + 2 * y, 1));
    needledShoot([0.5, 0], 0, 0.91);
  }

  const cells = kind === 'solid' ? 1 : leafAtlasCells;
  const size = Math.floor(TEXTURE_SIZE / cells);
  for (let cell = 0; cell < cells * cells; cell++) {
    canvas.cell = { left: (cell % cells) * size, bottom: Math.floor(cell / cells) * size, size };
    if (kind === 'sprigs') sprig();
    else if (kind === 'needles') frond();
  }
  for (let i = 0; kind === 'solid' && i < 220; i++) {
    const color = tinted(random.between(0.75, 1.3));
    canvas.blade([random.next(), random.next()], 7 * random.next(), 0.2, OUTLINES[leafShape], color);
  }
  return new Uint8Array(canvas.pixels.buffer);
}
