// Folds consequences, such as a rebuilt mesh, under the change that caused them. One with no cause stays listed.
import { addTo, groupBy } from '../../collections';
import { asString } from '../../document/json';
import { COMPONENTS } from '../../model/components/registry';
import { derivingOn } from '../../model/derive/derive';
import type { Format, Node } from '../../model/nodes/format';
import { ancestry } from '../../model/nodes/placement';
import { counterOf } from '../../model/world-format/member-ids';
import type { Change } from '../records/change';
import type { Matching } from '../records/match';
import { RENUMBERED } from '../records/renumbering';
import { isPrimaryCopy, repeatedValueAt } from '../records/repeated-values';
import { sameValue } from '../records/same';
import { DerivedIndex, inputsOf, isOutput } from './made';

export function foldConsequences(matching: Matching, changes: Change[]): Change[] {
  const folded = new Set<Change>();
  const fold = (consequences: Change[], causes: Change[]): void => {
    const [first] = causes;
    if (!first) return;
    first.folded = [...first.folded, ...consequences];
    first.isSoleCause = causes.length === 1 && matching.after.kind !== 'world';
    for (const change of consequences) folded.add(change);
  };
  const unfolded = () => changes.filter((change) => !folded.has(change));
  const passes = { scene: [foldGenerated, foldCopies, foldDerived], prefab: [foldBounds], world: [foldCounters] };
  for (const pass of passes[matching.after.kind]) pass(unfolded(), fold, matching);
  return unfolded();
}

type Fold = (consequences: Change[], causes: Change[]) => void;

/** A change's first node and those above it, in the version that has them. */
function placeOf({ before, after }: Matching, change: Change): [Format, Node[]] {
  const format = change.after ? after : before;
  return [format, ancestry(format, change.nodes[0])];
}

function foldGenerated(changes: Change[], fold: Fold, matching: Matching): void {
  const labels = COMPONENTS.all.flatMap(({ madeBy, label }) => (madeBy ? label : []));
  const causes = groupBy(changes, ({ section, after }) => (section && labels.includes(section) ? after : undefined));
  if (!causes.size) return;
  const outputs = groupBy(changes, (change) => {
    const [format, above] = placeOf(matching, change);
    const owners = above
      .filter((node) => isOutput(format, node))
      .map(({ parent }) => (change.after ? parent : matching.newOf(parent)));
    return owners.findLast((node) => node && causes.has(node));
  });
  for (const [owner, output] of outputs) fold(output, causes.get(owner)!);
}

function foldCopies(changes: Change[], fold: Fold, { before, after }: Matching): void {
  const causes = changes.filter(({ fields }) => isPrimaryCopy(fields[0]?.path));
  if (!causes.length) return;
  const places = changes.map(({ before: old, after: record, kind, fields }) => {
    const path = fields.length === 1 && kind !== 'reparented' ? fields[0]!.path : undefined;
    return repeatedValueAt(before, old, path) && repeatedValueAt(after, record, path);
  });
  for (const cause of causes) {
    const index = cause.fields[0]!.path[2];
    const copies = changes.filter(
      (change, i) => change !== cause && places[i]?.root === cause.after && places[i]?.index === index,
    );
    fold(copies, [cause]);
  }
}

function foldDerived(changes: Change[], fold: Fold, matching: Matching): void {
  const { before, after } = matching;
  const [was, is] = [new DerivedIndex(before), new DerivedIndex(after)];
  const derives = (node: Node | undefined): boolean =>
    Boolean(
      node &&
      (derivingOn(after, node).length || (matching.oldOf(node) && derivingOn(before, matching.oldOf(node)!).length)),
    );
  const [consequences, causes] = [new Map<Node, Change[]>(), new Map<Node, Change[]>()];
  for (const change of changes) {
    const above = placeOf(matching, change)[1].map((node) => (change.after ? node : matching.newOf(node)));
    // A point may have left its path.
    if (change.kind === 'reparented') above.push(matching.newOf(change.before!.parent));
    const owners = above.filter((node): node is Node => derives(node));
    if (!owners.length) continue;
    const [field] = change.kind === 'reparented' ? [] : change.fields;
    const origin = is.originOf(change.after, field && { ...field, value: field.after });
    const oldOrigin = was.originOf(change.before, field && { ...field, value: field.before });
    const cause = origin?.owner ?? matching.newOf(oldOrigin?.owner);
    if (cause) addTo(consequences, cause, change);
    else for (const owner of owners) if (mayBeCause(change, owner)) addTo(causes, owner, change);
  }
  for (const [owner, list] of consequences) {
    if (!sameValue(inputsOf(before, matching.oldOf(owner)), inputsOf(after, owner)))
      fold(list, causes.get(owner) ?? []);
  }
}

/** Content follows from a node's settings and from the points below it, and not from its name or its own pose. */
function mayBeCause({ kind, after, before, fields }: Change, owner: Node): boolean {
  if ((after ?? before)!.kind !== 'node') return false;
  return fields[0]?.path[0] === 'userData' || (after !== owner && kind !== 'changed' && kind !== 'renamed');
}

function foldCounters(changes: Change[], fold: Fold): void {
  for (const change of changes) {
    const [holder, key] = change.fields[0]?.path ?? [];
    if (holder !== 'metadata' || change.after?.parent) continue;
    fold(
      [change],
      changes.filter(
        ({ kind, after }) =>
          after &&
          ((kind === 'added' && counterOf(after.kind) === key) || RENUMBERED + asString(after.value.id) === key),
      ),
    );
  }
}

/** A prefab's bounds are measured from its children. */
function foldBounds(changes: Change[], fold: Fold): void {
  const isOfChild = ({ before, after, kind, fields }: Change): boolean =>
    Boolean((after ?? before)?.parent) && kind !== 'reordered' && !/^(tags|tint|id)$/.test(String(fields[0]?.path[0]));
  fold(
    changes.filter(({ after, fields }) => !after?.parent && fields[0]?.path[0] === 'bounds'),
    changes.filter(isOfChild),
  );
}
