// Finds each part of the last import in the new one. Model files give their nodes no lasting ids.
import { groupBy } from '../../../core/collections';
import type { Digests } from '../../../core/io/import/fingerprints';
import { ROOT, type Snapshot } from '../../../core/io/import/import-record';

type Parts = Snapshot['parts'];

/** One version's parts. `shared` gives the old id of a part that has been matched. */
class Side {
  readonly children;

  constructor(
    readonly parts: Parts,
    readonly shared: (id: string | undefined) => string | undefined,
  ) {
    this.children = groupBy(parts.keys(), (id) => parts.get(id)!.get('parent'));
  }

  /** Nothing if the part lacks a field of `needed`, or if its parent is needed and not matched yet. */
  keyOf(id: string, { needed, also = [] }: Rule): string | undefined {
    const digests = this.parts.get(id)!;
    const values = needed.map((field) => this.valueOf(id, digests, field));
    return values.includes(undefined) ? undefined : [...values, ...also.map((field) => digests.get(field))].join('|');
  }

  private valueOf(id: string, digests: Digests, field: string): string | undefined {
    const parent = digests.get('parent');
    if (field === 'parent') return this.shared(parent);
    if (field === 'unnamed') return digests.has('name') ? undefined : '';
    if (field === 'alone') return this.children.get(parent!)?.length === 1 ? '' : undefined;
    if (field === 'empty') return digests.has('geometry') ? undefined : '';
    if (field !== 'child') return digests.get(field);
    const matched = (this.children.get(id) ?? []).flatMap((child) => this.shared(child) ?? []);
    return matched.sort()[0];
  }
}

interface Rule {
  needed: string[];
  also?: string[];
  /** Whether several parts that fit are paired in order. Otherwise only one on each side will do. */
  inOrder?: boolean;
}

const POSE = ['position', 'rotation', 'scale'];

/** The surest first. A part whose name and shape have both changed is another part, unless its place leaves no doubt. */
const RULES: readonly Rule[] = [
  { needed: ['parent'], also: ['name', 'type', 'geometry', ...POSE], inOrder: true },
  { needed: ['parent', 'name', 'geometry'] },
  { needed: ['parent', 'name'], also: POSE },
  { needed: ['parent', 'name'], inOrder: true },
  { needed: ['name'] },
  { needed: ['parent', 'geometry'], also: POSE, inOrder: true },
  { needed: ['child', 'empty'], also: ['type'] },
  { needed: ['parent', 'geometry'] },
  { needed: ['name', 'geometry'], also: POSE },
  { needed: ['parent', 'empty', 'position'], also: ['type', ...POSE] },
  { needed: ['geometry'] },
  { needed: ['parent', 'unnamed'], also: ['type', ...POSE], inOrder: true },
  { needed: ['parent', 'unnamed'], also: ['type'] },
  { needed: ['parent', 'alone'], also: ['type'] },
];

/** @returns The old id of each new part that has one. */
export function matchParts(before: Parts, after: Parts): Map<string, string> {
  const [oldIds, taken] = [new Map([[ROOT, ROOT]]), new Set([ROOT])];
  const old = new Side(before, (id = '') => (taken.has(id) ? id : undefined));
  const fresh = new Side(after, (id = '') => oldIds.get(id));
  const unmatched = (side: Side, rule: Rule) =>
    groupBy(side.parts.keys(), (id) => (side.shared(id) ? undefined : side.keyOf(id, rule)));

  const apply = (rule: Rule): boolean => {
    const [count, olds] = [taken.size, unmatched(old, rule)];
    for (const [key, ids] of unmatched(fresh, rule)) {
      const candidates = olds.get(key) ?? [];
      if (!rule.inOrder && (ids.length > 1 || candidates.length > 1)) continue;
      candidates.slice(0, ids.length).forEach((id, i) => (oldIds.set(ids[i]!, id), taken.add(id)));
    }
    return taken.size > count;
  };
  // Each match may let a surer rule match the children.
  while (RULES.some(apply));
  return oldIds;
}
