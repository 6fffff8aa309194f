// Brings an imported model up to date with its file, in place, as one edit.
import { uuidFrom } from '../../../core/digest';
import { toUtf8 } from '../../../core/document/bytes';
import { asNumber, asObject, asString, isObject, type Json, type JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { relinker } from '../../../core/io/import/fingerprints';
import { RECORD_VERSION, recordOf, SOURCE_ENTRY, type Choices } from '../../../core/io/import/import-record';
import { extensionOf, fileNameOf, isGltfName } from '../../../core/model/files/asset-kinds';
import { isAbsolutePath } from '../../../core/model/files/assets';
import { keepingNodeRefs, type NodeRef } from '../../../core/model/node-refs';
import { labelOf, nodeFor, type Format, type Node } from '../../../core/model/nodes/format';
import { instanceMarkOf, storedNodeOf } from '../../../core/model/nodes/instances';
import { sameInBothDialects } from '../../../core/model/scene-format/common-dialect';
import { IMPORT_PART, IMPORT_RECORD } from '../../../core/model/scene-format/import-marks';
import { OBJECT_KEYS } from '../../../core/model/scene-format/key-order';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { isModel, isRobot, ownerOf } from '../imported-models';
import type { ReimportIntent } from '../model';
import { renamer, updateClips } from './clips';
import { updateFields, updateGeometry, updateSkin } from './fields';
import { placeParts, tellOfStrayParts } from './hierarchy';
import { Materials } from './materials';
import { isInPrefab, Merge, type Pair } from './merge';
import { removeParts } from './removed-parts';

const MARK_KEYS = OBJECT_KEYS.toSpliced(-1, 0, IMPORT_PART, IMPORT_RECORD);

export interface Reimport {
  /** What the file gives now. */
  content: JsonObject;
  /** From the scene's folder. */
  link: string;
  choices: Choices;
  resets?: boolean;
}

export function requireReimportable(format: Format, node: Node): asserts format is SceneFormat {
  const refuse = (reason: string) => new UserError(`"${labelOf(format, node)}" ${reason}`);
  if (!(format instanceof SceneFormat))
    throw new UserError(`A ${format.kind} links to its models, so it follows their files already.`);
  if (isInPrefab(node))
    throw refuse(`belongs to a prefab. Re-import it in its source, ${instanceMarkOf(storedNodeOf(node).value)?.path}.`);
  if (node.value.threeppAsset !== undefined) throw refuse('is a link, so it follows its file already.');
  if (isRobot(format, node)) throw refuse('is a robot. Use Re-import Robot, or "scenewright import --replace".');
  const owner = ownerOf(format, node);
  if (owner) throw refuse(`is a part of "${labelOf(format, owner)}". Re-import that.`);
  if (!isModel(format, node) && node.value.type !== 'Group') throw refuse('is not an imported model.');
  const record = node.value[IMPORT_RECORD];
  if (record === undefined) return;
  if (asNumber(asObject(record).version, 0) > RECORD_VERSION)
    throw refuse('was imported by a newer Scenewright. Update this one.');
  if (!isObject(asObject(record).parts))
    throw refuse(`has a damaged ${IMPORT_RECORD}. Remove that key with Open as Text.`);
}

export function requireModelFile(link: string): void {
  if (/^(urdf|xacro)$/.test(extensionOf(link)))
    throw new UserError(`${fileNameOf(link)} is a robot, which cannot replace a model.`);
}

/** The glTF scene and variant that the last import took. */
export function choicesOf({ value }: Node, link: string): Choices {
  const { scene, variant } = isGltfName(link) ? asObject(value[IMPORT_RECORD]) : ({} as JsonObject);
  return { ...(typeof scene === 'string' && { scene }), ...(typeof variant === 'string' && { variant }) };
}

export async function reimportIntent(scene: Format, model: Node, request: Reimport): Promise<ReimportIntent> {
  requireReimportable(scene, model);
  const untouched = model.value[IMPORT_RECORD] === undefined ? await untouchedEntries(scene) : new Set<Json>();
  return {
    kind: 'reimportModel',
    perform(work) {
      const { format, draft } = work;
      const root = nodeFor(format, model.handle);
      requireReimportable(format, root);
      const content = format.isFromThreepp ? sameInBothDialects(request.content) : request.content;
      const merge = new Merge(format, draft, root, content, untouched, request.resets ?? false);
      keepingNodeRefs(work, (refs) => update(merge, refs));
      const notes = merge.judge.notes(fileNameOf(request.link));
      // An absolute path would not work on another machine, and would reveal this one's folders.
      const isSameSource = format.entryOf(root, SOURCE_ENTRY) === request.link;
      if (!isSameSource)
        format.setEntry(draft, root, SOURCE_ENTRY, isAbsolutePath(request.link) ? undefined : request.link);
      if (merge.isRecorded || draft.hasChanges || notes.length) writeRecord(merge, request.choices);
      notes.forEach(work.note);
      return { label: 'Re-import', nodes: [labelOf(format, root)] };
    },
  };
}

/** An import names an entry by a hash of its content, and an edit leaves that name. */
async function untouchedEntries(format: SceneFormat): Promise<Set<Json>> {
  const untouched = new Set<Json>();
  for (const table of ['materials', 'textures'] as const)
    for (const { value } of format.entries(table)) {
      const uuid = await uuidFrom(toUtf8(table + JSON.stringify({ ...value, uuid: undefined })));
      if (uuid === value.uuid) untouched.add(uuid);
    }
  return untouched;
}

function update(merge: Merge, refs: readonly NodeRef[]): void {
  const { format, root, parts } = merge;
  const pairs = placeParts(merge);
  tellOfStrayParts(merge);
  const relinked = relinker(
    parts.flatMap(({ id, node }) =>
      merge.find(id) ? [[asString(node.uuid), format.idOf(merge.find(id)!)] as const] : [],
    ),
  );
  // A duplicate takes the new shape and look of its part. One with a skin keeps the shape that its bones were made for.
  const copies = parts.flatMap((part): Pair[] =>
    (merge.copies.get(part.id) ?? [])
      .map((handle) => ({ part, handle, versions: merge.versionsOf(part.id, handle) }))
      .filter((copy) => part.node.skeleton === undefined && merge.nodeOf(copy).value.type === part.node.type),
  );
  const pending = [...pairs, ...copies].map((pair) => updateGeometry(merge, pair));
  const whole = { part: parts[0]!, handle: root.handle, versions: merge.versionsOf(parts[0]!.id, root.handle) };
  const rename = renamer(merge);
  for (const pair of [whole, ...pairs]) updateFields(merge, pair, relinked, rename);
  for (const finish of pending) finish?.();
  for (const pair of pairs) updateSkin(merge, pair, relinked);
  const materials = new Materials(merge);
  removeParts(merge, materials, new Set(refs.map(({ target }) => target)));
  materials.update([...pairs, ...copies]);
  updateClips(merge);
  merge.store.releaseDropped();
}

function writeRecord({ draft, root, parts, find, snapshot }: Merge, choices: Choices): void {
  for (const { id } of parts.slice(1)) if (find(id)) draft.set(find(id)!, [IMPORT_PART], id, [MARK_KEYS]);
  draft.set(root, [IMPORT_RECORD], recordOf(snapshot, choices), [MARK_KEYS]);
}
