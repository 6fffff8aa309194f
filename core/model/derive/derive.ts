// Derived content changes in the same edit as its inputs, and at no other time.
import type { Draft } from '../../document/draft';
import type { Edit } from '../../document/edit';
import { sameJson, type Json } from '../../document/json';
import type { Handle, JsonRecord } from '../../document/record-tree';
import { entriesOf, type Component } from '../components/component';
import type { Derivation } from '../components/derivation';
import { COMPONENTS } from '../components/registry';
import type { OpenFile } from '../formats/open';
import { labelOf, nodesUnder, type Format, type Node } from '../nodes/format';
import { entryFor } from '../properties/entries';
import { SceneFormat } from '../scene-format/scene-format';
import { referencesIn } from '../scene-format/shared-tables';
import { isDrawnTexture } from './entries';
import { taggedChildren, writeDerived } from './parts';

export type Deriving = Component & { derive: Derivation };

const derives = (component: Component): component is Deriving => component.derive !== undefined;

/** The components of a node that derive something. A world has no meshes of its own, so there it has none. */
export function derivingOn(format: Format, node: Node): Deriving[] {
  if (format.kind !== 'scene' || node.value.userData === undefined || !format.can(node, 'children')) return [];
  return COMPONENTS.all.filter(derives).filter((component) => component.isOn(entriesOf(format, node)));
}

/** Builds a node's content from its current inputs, and writes what differs. */
export function derive(format: Format, draft: Draft, node: Node, components = derivingOn(format, node)): void {
  if (!(format instanceof SceneFormat)) return;
  for (const { derive: derivation } of components)
    writeDerived(format, draft, node, derivation.tag, derivation.build(derivation.inputsOf(format, node), false));
}

/** For inputs that have changed outside `applyIntents`, as in a merge. The edit has been applied. */
export function deriveAgain({ document, format }: OpenFile, nodes: readonly Node[]): Edit {
  return document.edit('Rebuild', (draft) => {
    for (const node of nodes) derive(format, draft, node);
  });
}

export interface Origin {
  owner: Node;
  component: Deriving;
}

/**
 * The derived nodes, geometries, textures and images. A derived node's name, material and userData are still the user's.
 * An entry that several owners share is listed under the first.
 */
export function derivedContent(format: Format): Map<JsonRecord, Origin> {
  const origins = new Map<JsonRecord, Origin>();
  if (!(format instanceof SceneFormat)) return origins;
  for (const owner of nodesUnder(format)) {
    for (const component of derivingOn(format, owner)) {
      const { tag } = component.derive;
      const nodes = derivedNodes(format, owner, tag);
      const meshes = tag === undefined ? [owner] : nodes;
      const drawn = meshes
        .flatMap(({ value }) => [...referencesIn(entryFor(format, 'materials', value.material)?.value)])
        .flatMap((uuid) => entryFor(format, 'textures', uuid) ?? [])
        .filter(({ value }) => isDrawnTexture(value));
      const entries = [
        ...meshes.map(({ value }) => entryFor(format, 'geometries', value.geometry)),
        ...drawn.flatMap((texture) => [texture, entryFor(format, 'images', texture.value.image)]),
      ];
      for (const record of [...nodes, ...entries])
        if (record && !origins.has(record)) origins.set(record, { owner, component });
    }
  }
  return origins;
}

/** Leaves out the children of a derived mesh, which the user has put there. */
function derivedNodes(format: Format, owner: Node, tag: string | undefined): Node[] {
  return taggedChildren(format, owner, tag).flatMap((child) =>
    format.typeOf(child).role === 'mesh' ? [child] : nodesUnder(format, child),
  );
}

interface Before {
  inputs: Json;
  parts: number;
}

/** Watches one edit, and rebuilds the derived content whose inputs it changed. */
export class InputWatch {
  private readonly before = new Map<Handle, Map<Deriving, Before>>();

  constructor(private readonly format: Format) {}

  /** Call it before each write to a record. */
  willChange = (record: JsonRecord): void => {
    const { format, before } = this;
    if (!format.isNode(record)) return;
    for (let node: Node | undefined = record; node && !before.has(node.handle); node = format.parentOf(node)) {
      const states = derivingOn(format, node).map((component) => [component, this.stateOf(node, component)] as const);
      before.set(node.handle, new Map(states));
    }
  };

  /** The nodes whose inputs have changed so far. */
  outdated(): Node[] {
    return [...this.before].flatMap(([handle, states]) => {
      const node = this.format.tree.find(handle)!;
      const hasChanged = [...states].some(
        ([{ derive }, { inputs }]) => !sameJson(inputs, derive.inputsOf(this.format, node)),
      );
      return hasChanged ? [node] : [];
    });
  }

  /** @param added Nodes that are new. One that came with its content keeps it. */
  finish(draft: Draft, added: readonly Handle[], note: (text: string) => void): void {
    const { format } = this;
    for (const [handle, states] of [...this.before]) {
      const node = format.tree.find(handle);
      if (!node) continue;
      const components = derivingOn(format, node);
      const outdated = components.filter((component) => {
        const [was, is] = [states.get(component), this.stateOf(node, component)];
        if (!was || !sameJson(was.inputs, is.inputs)) return true;
        if (is.parts >= was.parts) return false;
        note(
          `"${labelOf(format, node)}" makes its own meshes, so what was taken from it is back. ` +
            `Hide that part, or remove the ${component.label} component to edit the meshes freely.`,
        );
        return true;
      });
      derive(format, draft, node, outdated);
      // When the component is removed, its content stays as ordinary nodes.
      for (const { derive: ended } of [...states.keys()].filter((component) => !components.includes(component)))
        for (const child of taggedChildren(format, node, ended.tag))
          format.setEntry(draft, child, ended.tag!, undefined);
    }
    for (const node of added.flatMap((handle) => format.tree.find(handle) ?? [])) {
      const isBare = ({ derive: { tag } }: Deriving): boolean =>
        tag === undefined ? node.value.geometry === undefined : !taggedChildren(format, node, tag).length;
      derive(format, draft, node, derivingOn(format, node).filter(isBare));
    }
  }

  private stateOf(node: Node, { derive: derivation }: Deriving): Before {
    const { format } = this;
    return { inputs: derivation.inputsOf(format, node), parts: derivedNodes(format, node, derivation.tag).length };
  }
}
