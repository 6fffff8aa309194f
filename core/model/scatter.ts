// Finds places for a scatter brush, at random but never closer together than a spacing.
export type Spot = readonly [x: number, z: number];

/** Random attempts per spot that could fit. More would pack the disc so evenly that it looks artificial. */
const TRIES_PER_PLACE = 1.5;
const MAX_TRIES = 200;

export class Scatter {
  /** A spatial hash whose cells are as wide as the spacing, so a test reads only nine cells. */
  private readonly cells = new Map<string, Spot[]>();

  /** @param taken The positions that are occupied already. */
  constructor(
    private readonly spacing: number,
    taken: Iterable<Spot> = [],
    private readonly random = Math.random,
  ) {
    for (const spot of taken) this.take(spot);
  }

  /** Offers free spots in a disc. Each that `accept` agrees to is taken. */
  sow([x, z]: Spot, radius: number, accept: (spot: Spot) => boolean): void {
    const tries = Math.min(MAX_TRIES, Math.ceil(TRIES_PER_PLACE * Math.PI * (radius / this.spacing) ** 2));
    for (let i = 0; i < tries; i++) {
      const [distance, angle] = [radius * Math.sqrt(this.random()), 2 * Math.PI * this.random()];
      const spot: Spot = [x + distance * Math.cos(angle), z + distance * Math.sin(angle)];
      if (this.isFree(spot) && accept(spot)) this.take(spot);
    }
  }

  private isFree([x, z]: Spot): boolean {
    const { spacing } = this;
    const isClear = (spots: Spot[] = []) => spots.every((other) => Math.hypot(other[0] - x, other[1] - z) >= spacing);
    return [-1, 0, 1].every((i) => [-1, 0, 1].every((j) => isClear(this.cells.get(this.cellOf([x, z], i, j)))));
  }

  private take(spot: Spot): void {
    if (!this.cells.get(this.cellOf(spot))?.push(spot)) this.cells.set(this.cellOf(spot), [spot]);
  }

  private cellOf([x, z]: Spot, across = 0, along = 0): string {
    return `${Math.floor(x / this.spacing) + across} ${Math.floor(z / this.spacing) + along}`;
  }
}
