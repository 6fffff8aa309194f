// Brings a node's derived children in line with the parts that its component wants.
import type { Draft } from '../../document/draft';
import type { JsonObject } from '../../document/json';
import type { Derived, Part } from '../components/derivation';
import { nodesUnder, type Format, type Node } from '../nodes/format';
import { withoutNoise } from '../nodes/transform';
import { OBJECT_KEYS } from '../scene-format/key-order';
import { placement } from '../scene-format/primitives';
import type { SceneFormat } from '../scene-format/scene-format';
import { DerivedEntries, freeUuid, sameAsFloats } from './entries';

export function taggedChildren(format: Format, node: Node, tag: string | undefined): Node[] {
  return tag === undefined ? [] : format.childrenOf(node).filter((child) => format.entryOf(child, tag) !== undefined);
}

/** @returns The node for each part that has one, and the tagged nodes that no part wants. */
export function matchParts(format: Format, parent: Node, tag: string | undefined, parts: readonly Part[]) {
  const spare = taggedChildren(format, parent, tag);
  const nodes = parts.map(({ role, surface }) => {
    const index = spare.findIndex(
      (node) =>
        (role === undefined || format.entryOf(node, tag!) === role) &&
        (format.typeOf(node).role === 'mesh') === Boolean(surface),
    );
    return index < 0 ? undefined : spare.splice(index, 1)[0];
  });
  return { nodes, spare };
}

export function writeDerived(
  format: SceneFormat,
  draft: Draft,
  owner: Node,
  tag: string | undefined,
  derived: Derived,
) {
  const entries = new DerivedEntries(format, draft);
  let uuids: Set<string> | undefined;

  /** @param alike A node of the same role, whose material it shares. */
  function newNode(parent: string, tag: string, part: Part, alike?: Node): JsonObject {
    const { name, role = '1', surface, matrix = placement([0, 0, 0]) } = part;
    uuids ??= new Set(nodesUnder(format).map((node) => format.idOf(node)));
    const uuid = freeUuid(`${parent}/${tag}/${role}/${name}`, uuids);
    uuids.add(uuid);
    return {
      ...{ uuid, type: surface ? 'Mesh' : 'Group', name },
      ...(surface && { castShadow: true, receiveShadow: true }),
      ...{ userData: { [tag]: role }, layers: 1, matrix: matrix.map(withoutNoise) },
      ...(surface && {
        geometry: entries.newGeometry(uuid, surface),
        material: alike?.value.material ?? entries.newMaterial(parent, part),
      }),
    };
  }

  function writeParts(parent: Node, tag: string, parts: readonly Part[]): void {
    const { nodes, spare } = matchParts(format, parent, tag, parts);
    const remapped = new Set<Node>();
    parts.forEach((part, i) => {
      const { surface, matrix, maps, children, role } = part;
      const kept = nodes[i];
      const first = role === undefined ? undefined : nodes[parts.findIndex((other) => other.role === role)];
      const node =
        kept ??
        draft.insertRecord(parent, 'children', undefined, newNode(format.idOf(parent), tag, part, first), [
          OBJECT_KEYS,
        ]);
      if (kept && surface) entries.setSurface(kept, surface);
      if (kept && matrix && !sameAsFloats([...format.matrixOf(kept)], matrix.map(withoutNoise)))
        format.setMatrix(draft, kept, matrix.map(withoutNoise));
      if (kept && maps && !remapped.has(kept)) {
        const alike = nodes.flatMap((other, j) =>
          other && parts[j]!.role === role && other.value.material === kept.value.material ? [other] : [],
        );
        for (const other of alike) remapped.add(other);
        entries.setMaps(alike, maps);
      }
      if (children) writeParts(node, children.tag, children.parts);
    });
    if (spare.length) format.delete(draft, spare);
  }

  if (derived.surface && format.typeOf(owner).role === 'mesh') entries.setSurface(owner, derived.surface);
  if (tag !== undefined) writeParts(owner, tag, derived.parts ?? []);
  entries.tidy();
}
