import type { Draft } from '../document/draft';
import type { Edit } from '../document/edit';
import { requireFinite, type Json, type Path } from '../document/json';
import type { JsonDocument } from '../document/json-document';
import type { Handle } from '../document/record-tree';
import { UserError } from '../errors';
import { entriesOf, type Component, type EntryChanges } from './components/component';
import type { FieldValue } from './components/fields';
import { findComponent } from './components/registry';
import { storeEntries } from './components/store-entries';
import { InputWatch } from './derive/derive';
import { INTENTS, type FeatureIntents } from './feature-intents';
import { keepingNodeRefs } from './node-refs';
import { labelOf, nodeFor, requireAbility, type Ability, type Format, type Node } from './nodes/format';
import { TRANSFORM_PARTS, type TransformChange } from './nodes/transform';
import type { Step, Work } from './nodes/work';
import { changeProperties, type PropertyIntent } from './properties/edits';
import { Preview } from './properties/preview';
import { withRenderSetting } from './render';
import { overridePart, type Part, type PartChange } from './scene-format/overrides';
import { isStructural, restructure, type StructureIntent } from './structure';
import { changeEntities, isAboutEntities, type EntityIntent } from './world-format/entity-edits';
import type { Library, WorldWork } from './world-format/library';
import { watchPrefab } from './world-format/prefab-edits';

/**
 * What a user asked for. An intent names only what it changes and is worked out against the document as it is
 * on arrival, so one from a view that is a few edits behind overwrites nothing else.
 */
export type Intent = CoreIntent | FeatureIntents[keyof FeatureIntents];

type CoreIntent = NodeIntent | StructureIntent | PropertyIntent | EntityIntent;

export type NodeIntent = { node: Handle } & (
  | { kind: 'rename'; name: string }
  | { kind: 'flag'; flag: string; value: boolean }
  | { kind: 'transform'; change: TransformChange }
  | { kind: 'override'; part: Part; change: PartChange }
  /** `path` leads into an entry that is an object or a list. */
  | { kind: 'entry'; key: string; path?: Path; value: Json | undefined }
  | { kind: 'addComponent'; component: string; file?: string }
  | { kind: 'removeComponent'; component: string }
  | { kind: 'field'; component: string; field: string; value: FieldValue }
  /** The node is the scene's root. */
  | { kind: 'render'; setting: string; value: FieldValue }
);

export interface Outcome {
  /** Has no changes if the document was already as asked. */
  edit: Edit;
  /** The nodes that were made or rearranged. */
  added: Handle[];
  /** Consequences that the user may not expect. */
  notes: string[];
}

const VERBS = { position: 'Move', rotation: 'Rotate', scale: 'Scale' };

/** Applies intents as one edit, or none of them. */
export function applyIntents(
  { document, format }: { document: Pick<JsonDocument, 'edit'>; format: Format },
  intents: readonly Intent[],
  library?: Library,
  performer = perform,
): Outcome {
  requireFinite(intents);
  const refusal = format.whyReadOnly?.();
  if (refusal) throw new UserError(refusal);
  const notes: string[] = [];
  let steps: Step[] = [];
  let added: Handle[] = [];
  const inputs = new InputWatch(format);
  const write = (draft: Draft): void => {
    const work: WorldWork = { format, draft, note: (text) => notes.push(text), library };
    const finishPrefab = watchPrefab(work);
    steps = intents.map((intent) => performer(work, intent));
    added = steps.flatMap(({ made = [] }) => made.map(({ handle }) => handle));
    inputs.finish(draft, added, work.note);
    finishPrefab();
    added = added.filter((handle) => format.tree.find(handle));
  };
  const { changes } = document.edit('', write, inputs.willChange);
  return { edit: { label: labelFor(steps.filter(({ label }) => label)), changes }, added, notes };
}

/** Shows in a view's own values what the intents would do. Those that the host would refuse show nothing. */
export function previewIntents(format: Format, intents: readonly Intent[]): Preview {
  const inputs = new InputWatch(format);
  const draft = new Preview(format.tree, inputs.willChange);
  try {
    for (const intent of intents) perform({ format, draft, note: () => {} }, intent);
    draft.outdated = inputs.outdated();
  } catch (error) {
    draft.takeBack();
    if (!(error instanceof UserError)) throw error;
  }
  return draft;
}

export function perform(work: Work, intent: Intent): Step {
  const [, handle] = INTENTS.all.find(([kind]) => kind === intent.kind) ?? [];
  return handle ? handle(work, intent as never) : performOwn(work, intent as CoreIntent);
}

function performOwn(work: Work, intent: CoreIntent): Step {
  if (isStructural(intent)) return keepingNodeRefs(work, (refs) => restructure(work, intent, refs));
  if (isAboutEntities(intent)) return changeEntities(work, intent);
  const { format } = work;
  const handles = 'nodes' in intent ? intent.nodes : [intent.node];
  const nodes = handles.map((handle) => labelOf(format, nodeFor(format, handle)));
  if ('propertyGroup' in intent) return { nodes, label: changeProperties(work, intent) };
  return { nodes, label: applyToNode(work, nodeFor(format, intent.node), intent) };
}

function labelFor(steps: readonly Step[]): string {
  const [first] = steps;
  if (steps.length === 1 && !first!.nodes) return first!.label;
  if (!first || steps.some(({ label, nodes }) => !nodes || label !== first.label)) return `${steps.length} Changes`;
  const names = steps.flatMap(({ nodes = [] }) => nodes);
  return `${first.label} ${names.length === 1 ? names[0] : `${names.length} Nodes`}`;
}

/** @returns The start of the undo label. */
function applyToNode(work: Work, node: Node, intent: NodeIntent): string {
  const { format, draft } = work;
  const needs = (ability: Ability): void => requireAbility(format, node, ability);
  const entries = entriesOf(format, node);
  const store = (changes: EntryChanges): void => storeEntries(work, node, changes);

  switch (intent.kind) {
    case 'rename':
      needs('rename');
      keepingNodeRefs(work, () => format.rename(draft, node, intent.name));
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
    case 'override':
      overridePart(draft, node, intent.part, intent.change);
      return 'Change a Part of';
    case 'entry':
      if (!intent.path) store({ [intent.key]: intent.value });
      else {
        needs('components');
        const path = ['userData', intent.key, ...intent.path];
        if (intent.value === undefined) draft.remove(node, path);
        else draft.set(node, path, intent.value);
      }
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
    case 'render':
      if (node !== format.root) throw new UserError('Only the root of a scene has render settings.');
      store({ render: withRenderSetting(format, intent.setting, intent.value) });
      return 'Change Rendering of';
  }
}

function componentFor({ component }: { component: string }): Component {
  const found = findComponent(component);
  if (!found) throw new UserError(`There is no component called "${component}".`);
  return found;
}
