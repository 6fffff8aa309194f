// How features reach code that must not name them. A module declares a facet and reads it, a feature contributes values
// to it, and a front end installs the features by importing a file of registry/.

/** The entry files that a feature may have. Each is loaded only by the bundles that need it. */
export type Side = 'model' | 'io' | 'runtime' | 'view' | 'web' | 'editor' | 'host' | 'cli';

export interface Contribution {
  facet: Facet<unknown>;
  values: readonly unknown[];
  order: number;
}

/** The default export of an entry file. */
export type Feature = readonly Contribution[];

export const defineFeature = (...contributions: Contribution[]): Feature => contributions;

const installed = new Map<Side, readonly Contribution[]>();

export class Facet<T> {
  private values: readonly T[] | undefined;

  constructor(readonly side: Side) {}

  /** @param order Lower comes first. Without it, values come last, by the name of their feature's folder. */
  of(values: readonly T[], order = Number.MAX_VALUE): Contribution {
    return { facet: this, values, order };
  }

  /** Do not read it while a module loads, since the features may not be installed yet. */
  get all(): readonly T[] {
    if (this.values) return this.values;
    const contributions = installed.get(this.side);
    if (!contributions) throw new Error(`This bundle has not imported registry/${this.side}.ts.`);
    const own = contributions.filter(({ facet }) => facet === this).sort((a, b) => a.order - b.order);
    return (this.values = own.flatMap(({ values }) => values as readonly T[]));
  }
}

export function installFeatures(side: Side, features: readonly Feature[]): void {
  const contributions = features.flat();
  const stray = contributions.find(({ facet }) => facet.side !== side);
  if (stray)
    throw new Error(`A feature's ${side} entry has a contribution that belongs in its ${stray.facet.side} entry.`);
  installed.set(side, contributions);
}
