import { findComponent } from './components';
import { entriesOf, type Component, type EntryChanges } from './components/component';
import type { FieldValue } from './components/fields';
import type { Draft } from './document/draft';
import type { Edit } from './document/edit';
import { requireFinite, type Json } from './document/json';
import type { Handle } from './document/record-tree';
import { UserError } from './errors';
import { labelOf, type Ability, type Format, type Node } from './formats/format';
import type { OpenFile } from './formats/open';
import { TRANSFORM_PARTS, type TransformChange, type Vec3 } from './formats/transform';

/**
 * What a user asked for. An intent names only what it changes and is worked out against the document as it is
 * on arrival, so one from a view that is a few edits behind overwrites nothing else.
 */
export type Intent = NodeIntent | { kind: 'add'; addable: string; at: Vec3 };

export type NodeIntent = { node: Handle } & (
  | { kind: 'rename'; name: string }
  | { kind: 'flag'; flag: string; value: boolean }
  | { kind: 'transform'; change: TransformChange }
  | { kind: 'entry'; key: string; value: Json | undefined }
  | { kind: 'addComponent'; component: string; file?: string }
  | { kind: 'removeComponent'; component: string }
  | { kind: 'field'; component: string; field: string; value: FieldValue }
  | { kind: 'delete' }
);

export interface Outcome {
  /** Has no changes if the document was already as asked. */
  edit: Edit;
  added?: Handle;
}

const VERBS = { position: 'Move', rotation: 'Rotate', scale: 'Scale' };
const REFUSALS: Record<Ability, string> = {
  position: 'cannot be moved',
  rotation: 'cannot be rotated',
  scale: 'cannot be scaled',
  rename: 'has no name in this format',
  delete: 'cannot be deleted',
  components: 'has no userData in this format',
};

/** Applies intents as one edit, or none of them. */
export function applyIntents({ document, format }: OpenFile, intents: readonly Intent[]): Outcome {
  requireFinite(intents);
  const wasThere = intents.map((intent) => intent.kind !== 'add' && format.tree.find(intent.node) !== undefined);
  const labels: string[] = [];
  let added: Handle | undefined;
  const { changes } = document.edit('', (draft) => {
    for (const [i, intent] of intents.entries()) {
      if (intent.kind === 'add') {
        const addable = format.addables.find(({ id }) => id === intent.addable);
        if (!addable) throw new UserError(`A ${format.kind} cannot hold a ${intent.addable}.`);
        added = format.add(draft, addable, intent.at).handle;
        labels.push(`Add ${addable.label}`);
      } else {
        const node = format.tree.find(intent.node);
        // It went with a parent that the same gesture deleted.
        if (!node && wasThere[i] && intent.kind === 'delete') continue;
        if (!node || !format.isNode(node)) throw new UserError('That node has been deleted, so nothing was changed.');
        const name = labelOf(format, node);
        labels.push(`${applyToNode(format, draft, node, intent)} ${name}`);
      }
    }
  });
  return { edit: { label: labels.length === 1 ? labels[0]! : `${labels.length} Changes`, changes }, added };
}

/** @returns The start of the undo label. */
function applyToNode(format: Format, draft: Draft, node: Node, intent: NodeIntent): string {
  const needs = (ability: Ability): void => {
    if (!format.can(node, ability)) throw new UserError(`"${labelOf(format, node)}" ${REFUSALS[ability]}.`);
  };
  const entries = entriesOf(format, node);
  const store = (changes: EntryChanges): void => {
    needs('components');
    for (const [key, value] of Object.entries(changes)) format.setEntry(draft, node, key, value);
  };

  switch (intent.kind) {
    case 'rename':
      needs('rename');
      format.rename(draft, node, intent.name);
      return 'Rename';
    case 'flag':
      format.setFlag(draft, node, intent.flag, intent.value);
      return 'Change';
    case 'transform': {
      const parts = TRANSFORM_PARTS.filter((part) => intent.change[part]);
      parts.forEach(needs);
      format.setTransform(draft, node, intent.change);
      return parts.length === 1 ? VERBS[parts[0]!] : 'Transform';
    }
    case 'entry':
      store({ [intent.key]: intent.value });
      return 'Change';
    case 'addComponent':
      store(componentFor(intent).add(entries, intent.file));
      return `Add ${componentFor(intent).label} to`;
    case 'removeComponent':
      store(componentFor(intent).remove(entries));
      return `Remove ${componentFor(intent).label} from`;
    case 'field':
      store(componentFor(intent).setField(entries, intent.field, intent.value));
      return `Change ${componentFor(intent).label} of`;
    case 'delete':
      needs('delete');
      format.delete(draft, node);
      return 'Delete';
  }
}

function componentFor({ component }: { component: string }): Component {
  const found = findComponent(component);
  if (!found) throw new UserError(`There is no component called "${component}".`);
  return found;
}
