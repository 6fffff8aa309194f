// The intents that only worlds and prefabs have, apart from those of the landscape.
import { asList, type JsonObject } from '../../document/json';
import type { Handle } from '../../document/record-tree';
import { UserError } from '../../errors';
import { fieldIn, requireAccepted, type FieldValue } from '../components/fields';
import { labelOf, nodeFor, PARTS_ARE_FIXED, type Node } from '../nodes/format';
import { isPart } from '../nodes/instances';
import type { Step, Work } from '../nodes/work';
import { ENTITY_KEYS } from './entities';
import { ENTITY_FIELDS } from './entity-fields';
import { pack, unpack } from './prefab-edits';
import { repair } from './repair';
import { isOldWorld, LATEST_VERSION, upgrade } from './versions';

export type EntityIntent =
  | { kind: 'entityField'; nodes: Handle[]; field: string; value: FieldValue }
  | { kind: 'tag'; nodes: Handle[]; tag: string; isOn: boolean }
  | { kind: 'unpack'; nodes: Handle[] }
  /** `instance` takes the place of the nodes. */
  | { kind: 'pack'; nodes: Handle[]; instance: JsonObject }
  /** `undefined` removes the entry. */
  | { kind: 'metadata'; key: string; value: string | undefined }
  | { kind: 'upgrade' | 'repair' };

const KINDS: readonly string[] = ['entityField', 'tag', 'unpack', 'pack', 'metadata', 'upgrade', 'repair'];

export const isAboutEntities = (intent: { kind: string }): intent is EntityIntent => KINDS.includes(intent.kind);

export function changeEntities(work: Work, intent: EntityIntent): Step {
  const { format, draft } = work;
  if (format.kind === 'scene') throw new UserError('Only a world or a prefab can be changed in this way.');
  const nodes = 'nodes' in intent ? intent.nodes.map((handle) => nodeFor(format, handle)) : [];
  const names = nodes.map((node) => labelOf(format, node));
  switch (intent.kind) {
    case 'entityField': {
      const field = fieldIn(ENTITY_FIELDS, intent.field, 'An entity');
      requireAccepted(field, intent.value);
      for (const [i, node] of nodes.entries()) {
        if (isPart(node.value)) throw new UserError(`"${names[i]}" was not changed. ${PARTS_ARE_FIXED}`);
        if (!field.isOn(format, node)) throw new UserError(`"${names[i]}" has no ${field.label.toLowerCase()}.`);
        field.write(work, node, intent.value);
      }
      return { label: `Change ${field.label} of`, nodes: names };
    }
    case 'tag':
      for (const node of nodes) setTag(work, node, intent.tag, intent.isOn);
      return { label: 'Change Tags of', nodes: names };
    case 'unpack':
      return { label: 'Unpack', nodes: names, made: nodes.flatMap((node) => unpack(work, node)) };
    case 'pack':
      return { label: 'Make a Prefab of', nodes: names, made: [pack(work, nodes, intent.instance)] };
    case 'metadata':
      if (format.kind !== 'world') throw new UserError('A prefab has no metadata.');
      if (intent.value === undefined) draft.remove(format.root, ['metadata', intent.key]);
      else draft.set(format.root, ['metadata', intent.key], intent.value);
      return { label: 'Change Metadata' };
    case 'upgrade':
      if (isOldWorld(format)) upgrade(format, draft);
      return { label: `Upgrade to Version ${LATEST_VERSION}` };
    case 'repair':
      repair(format, draft);
      return { label: 'Repair' };
  }
}

function setTag({ format, draft }: Work, node: Node, tag: string, isOn: boolean): void {
  if (node.kind !== 'entity') throw new UserError(`"${labelOf(format, node)}" has no tags in this format.`);
  const placeOfTag = (): number => asList(node.value.tags).indexOf(tag);
  if (!isOn) while (placeOfTag() >= 0) draft.remove(node, ['tags', placeOfTag()]);
  else if (!tag.trim()) throw new UserError('A tag cannot be empty.');
  else if (placeOfTag() < 0) draft.append(node, ['tags'], tag, [ENTITY_KEYS]);
}
