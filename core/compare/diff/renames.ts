import { asObject, mapMembers, type Json, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { FormatKind } from '../../model/nodes/format';
import { withLevelsRelinked } from '../../model/nodes/lod-references';
import { NewUuids } from '../../model/scene-format/new-uuids';
import type { Table } from '../../model/scene-format/shared-tables';
import { isGeneratedId } from '../../model/world-format/member-ids';
import { isEntry, UUID } from '../records/records';
import { formerId } from '../records/renumbering';

/** Whether an id is machine-generated, so that finding it in text must be a reference. */
export const isMachineId = (id: string): boolean => UUID.test(id) || isGeneratedId(id) || formerId(id) !== undefined;

/** A word that is no part of a file's path. */
const WORD = /(?<![\w/\\-])[\w-]+(?![\w/-]|\.(?:glb|gltf|png|jpe?g|wav|mp3|ogg|py|json)\b)/gi;

/** The ids that one version has to give up, and the references that follow them. */
export class Renames {
  private readonly uuids = new NewUuids();
  private readonly ids = new Map<string, string>();

  constructor(private readonly kind: FormatKind) {}

  get isEmpty(): boolean {
    return !this.ids.size;
  }

  add(record: JsonRecord, old: string, id: string): void {
    this.ids.set(old, id);
    if (isEntry(record)) this.uuids.renameEntry(record.key as Table, { uuid: old }, id);
    else this.uuids.rename({ uuid: old }, id);
  }

  applied(value: JsonObject): JsonObject {
    if (this.isEmpty) return value;
    const isScene = this.kind === 'scene';
    const result = isScene ? asObject(this.uuids.relinked(value)) : { ...value };
    // Bloom names a new light after its id.
    if (!isScene && value.name && value.name === value.id) result.name = this.inText(value.name);
    // A game's own data may name an entity.
    for (const key of isScene ? ['userData'] : ['userData', 'metadata', 'tags'])
      if (value[key] !== undefined) result[key] = this.inText(value[key]);
    // A level's ref is known to be an id, so it follows one that a person chose too.
    const successorOf = (id: string): string | undefined => (isMachineId(id) ? undefined : this.ids.get(id));
    if (result.userData) result.userData = withLevelsRelinked(result.userData, successorOf);
    return result;
  }

  private inText(value: Json): Json {
    if (typeof value !== 'string') return mapMembers(value, (member) => this.inText(member));
    return value.replace(WORD, (word) => (isMachineId(word) && this.ids.get(word)) || word);
  }
}
