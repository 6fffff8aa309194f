import type { Path } from '../../document/json';
import type { Ambiguity } from '../records/renumbering';
import type { Value } from '../records/same';
import type { Item, Side } from './items';

/** Which side to take, by a conflict's key. Ours wins where there is no entry. */
export type Choices = Readonly<Record<string, Side>>;

/** A conflict as raw data. `explain` turns it into a `Conflict` for the user. */
export type Dispute = { item: Item } & (
  | {
      kind: 'field';
      /** Several, where they make sense only together. */
      paths: Path[];
      values: Record<Side, Value>;
      /** Which lines of a text, or which cells of a terrain. */
      line?: number;
      cells?: number[];
    }
  /** The node was put under two parents, or under one and moved, or under a node that went under it. */
  | { kind: 'place' | 'cycle' }
  | { kind: 'order'; key: string }
  /** `deleter` has deleted the item, and the other side has changed `changed` or begun to use it in `users`. */
  | { kind: 'deletion'; deleter: Side; changed: Item[]; users: Item[] }
  /** The item has begun to use entries that `deleter` has deleted. */
  | { kind: 'use'; deleter: Side; used: Item[] }
  /** Their item and our `rival` have been given one id. */
  | { kind: 'id'; rival: Item; id: string }
  /** One of two records of `side` is the item, to which the other side has done something. */
  | { kind: 'identity'; side: Side; ambiguity: Ambiguity }
  /** `side` has given the item an entry that holds the id which `target` has lost. */
  | { kind: 'mention'; side: Side; path: Path; target: Item }
  /** The item is a generator's node. */
  | { kind: 'output' }
);

/** What tells apart one item's disputes of a kind. */
function placeOf(dispute: Dispute): unknown {
  if (dispute.kind === 'field') return [dispute.paths, dispute.line];
  if (dispute.kind === 'mention') return [dispute.side, dispute.path];
  return dispute.kind === 'order' ? dispute.key : dispute.kind === 'identity' ? dispute.side : '';
}

/** Notes each dispute, and answers it with the user's choice. */
export class ConflictLog {
  readonly disputes = new Map<string, Dispute>();

  constructor(private readonly choices: Choices) {}

  /** Nothing while the user has not chosen. */
  choice(dispute: Dispute): Side | undefined {
    const key = JSON.stringify([dispute.item.index, dispute.kind, placeOf(dispute)]);
    this.disputes.set(key, dispute);
    return this.choices[key];
  }

  decide = (dispute: Dispute): Side => this.choice(dispute) ?? 'ours';
}
