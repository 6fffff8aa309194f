import { asString } from '../../document/json';
import type { Format, Node } from '../nodes/format';
import { defaultName } from './entities';
import { isGeneratedId } from './member-ids';

/** The keys of a prefab's child that its name comes from. */
export const NAMING_KEYS: readonly unknown[] = ['name', 'id', 'modelRef', 'prefabRef'];

/**
 * Bloom stores no name for a prefab's child. One with an id that a person chose goes by that, and any other by its model
 * or prefab: `Box`, `oak`, `oak 2`.
 */
export class PartNames {
  private names: Map<Node, string> | undefined;

  constructor(private readonly format: Format) {
    format.tree.observe(({ path, added, removed }) => {
      if (added.length || removed.length || NAMING_KEYS.includes(path[0])) this.names = undefined;
    });
  }

  /** A child that has been removed has no number. */
  of(node: Node): string {
    return (this.names ??= this.list()).get(node) ?? (chosenName(node) || stemOf(node));
  }

  private list(): Map<Node, string> {
    const parts = this.format.childrenOf(this.format.root);
    const [taken, counts] = [new Set(parts.map(chosenName)), new Map<string, number>()];
    const unused = (stem: string): string => {
      let [name, count] = [stem, counts.get(stem) ?? 1];
      while (taken.has(name)) name = `${stem} ${++count}`;
      counts.set(stem, count);
      taken.add(name);
      return name;
    };
    return new Map(parts.map((part) => [part, chosenName(part) || unused(stemOf(part))]));
  }
}

const stemOf = ({ value }: Node): string => defaultName(value) || 'Part';

function chosenName({ value }: Node): string {
  const id = asString(value.id);
  // A merge adds to an id that both branches gave out.
  return asString(value.name) || (isGeneratedId(id.replace(/(_m[\da-f]{8})+$/, '')) ? '' : id);
}
