// The expanded world of an open document. It follows the stored one, as `LiveView` follows a scene.
import { patchOf, type Change, type Patch } from '../document/edit';
import { exactMember } from '../document/exact-numbers';
import { asString, objectsIn, sameJson, type JsonObject } from '../document/json';
import type { Handle, JsonRecord } from '../document/record-tree';
import { ValueDraft } from '../document/value-draft';
import { presentFile } from '../model/formats/open';
import type { Format, Node } from '../model/nodes/format';
import { sourceIdsOf } from '../model/nodes/instances';
import { PARTS } from '../model/world-format/overrides';
import { copyOfValue } from './copy';
import { expandedEntity, whyTooManyParts } from './world-instances';
import type { WorldSources } from './world-sources';

/** A stored record has the same handle here. Parts have handles that the stored tree never gives out. */
export class WorldView {
  readonly format: Format;
  private followed: WorldSources | undefined;
  private tooMany: string | undefined;

  /**
   * It starts with nothing expanded, as a page's copy of the stored file is, until `follow` is called.
   * @param instances The stored entities that name a prefab. The caller keeps it up to date.
   */
  constructor(
    private readonly stored: Format,
    private readonly instances: ReadonlySet<Node>,
    public sources: WorldSources,
  ) {
    this.format = presentFile(copyOfValue(stored.tree.root.value), stored.tree.handles());
  }

  /** Catches up with these changes to the stored file, and with `sources`. */
  follow(changes: readonly Change[]): Patch[] {
    const [{ stored, sources }, { tree }] = [this, this.format];
    const [passedOn, outdated] = [[] as Patch[], new Set<Handle>()];
    for (const patch of changes.flatMap((change) => patchOf(change) ?? [])) {
      if (tree.find(patch.target)?.kind === 'entity') outdated.add(patch.target);
      else {
        for (const { handle } of tree.apply(patch).added) outdated.add(handle);
        passedOn.push(patch);
      }
    }
    const ids = [...this.instances].map(({ value }) => asString(value.prefabRef));
    const tooMany = whyTooManyParts(ids, sources);
    const isSame = this.followed?.isSameAs(sources) && sources.isSameAs(this.followed) && tooMany === this.tooMany;
    if (!isSame) for (const { handle } of this.instances) outdated.add(handle);
    [this.followed, this.tooMany] = [sources, tooMany];

    const draft = new ValueDraft(tree);
    tree.reserveHandlesBelow(stored.tree.firstFreeHandle);
    for (const handle of outdated) {
      const record = stored.tree.find(handle);
      if (record?.kind === 'entity')
        this.setEntity(draft, tree.find(handle)!, expandedEntity(record.value, sources, tooMany));
    }
    stored.tree.reserveHandlesBelow(tree.firstFreeHandle);
    return [...passedOn, ...draft.patches];
  }

  /** While the list of parts is the same, they keep their handles, and with them the selection. */
  private setEntity(draft: ValueDraft, record: JsonRecord, wanted: JsonObject): void {
    for (const key of Object.keys({ ...record.value, ...wanted })) {
      if (wanted[key] === undefined) draft.remove(record, [key]);
      else if (key !== PARTS) draft.set(record, [key], exactMember(wanted, key)!);
    }
    if (!wanted[PARTS]) return;
    const [parts, old] = [objectsIn(wanted[PARTS]), this.format.childrenOf(record)];
    const idsOf = (values: JsonObject[]) => values.map((value) => sourceIdsOf(value)[0]!);
    if (!record.value[PARTS] || !sameJson(idsOf(parts), idsOf(old.map(({ value }) => value))))
      draft.set(record, [PARTS], parts);
    else old.forEach((part, i) => this.setEntity(draft, part, parts[i]!));
  }
}
