// The intents that change a scene's properties.
import { PROPERTY_GROUPS } from '.';
import type { Draft } from '../../document/draft';
import { valueAt, type Json } from '../../document/json';
import type { Handle } from '../../document/record-tree';
import { UserError } from '../../errors';
import { fieldIn, requireAccepted, type FieldValue } from '../components/fields';
import type { ImageFile } from '../files/image-file';
import { labelOf, nodeFor, type Node } from '../nodes/format';
import type { Work } from '../nodes/work';
import { OBJECT_KEYS } from '../scene-format/key-order';
import { SceneFormat } from '../scene-format/scene-format';
import { releaseEntries } from '../scene-format/shared-tables';
import { makeUnique } from './make-unique';
import type { Property, PropertyGroup, Subject } from './property';
import { textureIn, TextureMaker } from './texture';

/** Selects one of a node's subjects, such as its second material, or a texture of that. */
export interface Address {
  propertyGroup: string;
  /** Which of a list of materials. The first, if absent. */
  slot?: number;
  /** Goes on to the texture in this slot. */
  texture?: string;
}

export type PropertyIntent = { nodes: Handle[] } & Address &
  (
    | { kind: 'property'; property: string; value: FieldValue }
    /** Fills a texture slot, or without a file empties it. */
    | { kind: 'image'; property: string; file?: ImageFile; flipY?: boolean }
    | { kind: 'makeUnique' }
  );

/** @returns The start of the undo label. */
export function changeProperties({ format, draft }: Work, intent: PropertyIntent): string {
  const propertyGroup = PROPERTY_GROUPS.find(({ key }) => key === intent.propertyGroup);
  if (!propertyGroup || !(format instanceof SceneFormat))
    throw new UserError(`A ${format.kind} has no ${intent.propertyGroup} settings.`);
  const nodes = intent.nodes.map((handle) => nodeFor(format, handle));
  const subjects = new Map(
    nodes.map((node) => requireSubject(format, node, propertyGroup, intent)).map((one) => [one.value, one]),
  );
  if (intent.kind === 'makeUnique') {
    makeUnique(format, draft, nodes, propertyGroup, intent.slot ?? 0);
    return `Make the ${propertyGroup.label} Unique to`;
  }

  const maker = intent.kind === 'image' && intent.file && new TextureMaker(format, draft, intent.file);
  const replaced: Json[] = [];
  let label = '';
  for (const subject of subjects.values()) {
    const property = fieldIn(
      subject.properties,
      intent.property,
      `This ${intent.texture ? 'texture' : propertyGroup.key}`,
    );
    if (Boolean(property.image) !== (intent.kind === 'image'))
      throw new UserError(`${property.label} takes ${property.image ? 'an' : 'no'} image.`);
    if (intent.kind === 'property') requireAccepted(property, intent.value);
    const value =
      intent.kind === 'property' ? intent.value : maker ? maker.textureFor(subject, property, intent.flipY) : '';
    const isAsWanted = property.read(subject) === value;
    // An intent from a stale view must not write a partial fog, or replace a background image with a color.
    if (!isAsWanted && !maker && property.when?.(subject) === false)
      throw new UserError(`${property.label} is not in use, so nothing was changed.`);
    if (!isAsWanted) replaced.push(...write(draft, subject, property, value));
    label = property.label;
  }
  if (replaced.length) releaseEntries(draft, format.holder, replaced);
  return `Change ${label} of`;
}

function requireSubject(
  format: SceneFormat,
  node: Node,
  propertyGroup: PropertyGroup,
  { slot = 0, texture }: Address,
): Subject {
  const owner = propertyGroup.subjectOf(format, node, slot);
  const subject = owner && texture ? textureIn(owner, fieldIn(owner.properties, texture, propertyGroup.label)) : owner;
  if (subject) return subject;
  throw new UserError(
    `"${labelOf(format, node)}" has no ${owner ? 'such texture' : propertyGroup.key}, so nothing was changed.`,
  );
}

/** @returns The uuids that were written over. */
function write(draft: Draft, subject: Subject, property: Property, value: FieldValue): string[] {
  const { record, base } = subject;
  const replaced: string[] = [];
  for (const [path, json] of property.write(value, subject)) {
    const old = valueAt(subject.value, path);
    if (typeof old === 'string' && path.at(-1) !== 'type') replaced.push(old);
    if (json === undefined) draft.remove(record, [...base, ...path]);
    else
      draft.set(
        record,
        [...base, ...path],
        json,
        old === undefined ? [...base.map(() => []), keyOrderOf(subject)] : [],
      );
  }
  return replaced;
}

const OWN_KEYS_START = OBJECT_KEYS.indexOf('geometry');

/** A new key goes among those that are declared next to it, and in a node before its children. */
function keyOrderOf({ format, record, properties }: Subject): string[] {
  const declared = Object.values(properties).flatMap(({ keys }) => keys);
  if (!format.isNode(record)) return [...new Set(['uuid', 'type', 'name', ...declared])];
  return [...new Set(OBJECT_KEYS.toSpliced(OWN_KEYS_START, 0, 'up', ...declared))];
}
