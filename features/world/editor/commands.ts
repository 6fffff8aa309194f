import { asString } from '../../../core/document/json';
import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';
import { problemsIn } from '../../../core/model/world-format/repair';
import { isOldWorld, LATEST_VERSION } from '../../../core/model/world-format/versions';
import { editable, handlesOf, NotNow, selected, unlocked } from '../../../kit/editor/commands/guards';
import { present, spotInSight } from '../../../kit/editor/commands/placing';
import type { Editor } from '../../../kit/editor/editor';
import type { Command } from '../../../kit/editor/extension-points';
import { call, choose, pickFile } from '../../../kit/editor/state/host';
import { AT_ORIGIN, poseAt, takeUp, type Placeable } from '../../../kit/editor/tools/placement';
import { contentFor, isInPlace, modelItem, refOf, type CatalogItem } from '../model/catalog';
import { Catalog } from './catalog';

const byName = new Intl.Collator(undefined, { numeric: true });

function editableWorld(editor: Editor): Format {
  const format = editable(editor);
  if (format.kind === 'scene') throw new NotNow('That is for worlds and prefabs, and this is a scene.');
  return format;
}

function instancesAmong(editor: Editor, nodes: readonly Node[]): Node[] {
  const instances = nodes.filter((node) => editor.mirror.format.peek()!.typeOf(node).role === 'prefab');
  if (!instances.length) throw new NotNow('Select an instance of a prefab first.');
  return instances;
}

export function placeableOf({ mirror }: Editor, item: CatalogItem): Placeable {
  return {
    name: item.name,
    content: contentFor(item, [AT_ORIGIN]),
    place: (poses) => call('editInProject', [{ kind: 'insert', verb: 'Place', content: contentFor(item, poses) }]),
    positions() {
      const format = mirror.format.peek()!;
      const copies = format
        .childrenOf(format.root)
        .filter(({ value }) => (value.prefabRef || value.modelRef) === refOf(item));
      return copies.map((node) => format.transformOf(node).position);
    },
  };
}

/** Whether the model must be copied for Bloom to find it, as one named `Rock.GLB` must. */
function needsCopy(editor: Editor, { source, link }: CatalogItem): boolean {
  const project = editor.get(Catalog).project.peek();
  return Boolean(project && link && 'modelRef' in source && !isInPlace(project, source.modelRef));
}

export function startPlacing(editor: Editor, item: CatalogItem): void {
  editableWorld(editor);
  if (needsCopy(editor, item))
    return void itemOfFile(editor, item.link!).then((copy) => copy && startPlacing(editor, copy));
  takeUp(editor, placeableOf(editor, item));
}

/** Without a spot, in the middle of the view. */
export async function placeAt(editor: Editor, item: CatalogItem, spot = spotInSight(editor)): Promise<void> {
  editableWorld(editor);
  const usable = needsCopy(editor, item) ? await itemOfFile(editor, item.link!) : item;
  if (usable) present(editor, await editor.placement.placeOne(placeableOf(editor, usable), poseAt(spot.point), spot));
}

/** A model that need not be in the catalog. */
export async function itemOfFile(editor: Editor, link: string): Promise<CatalogItem | undefined> {
  const [ref, project] = [await call('modelRefOf', link), editor.get(Catalog).project.peek()];
  return ref && project ? modelItem(project, ref) : undefined;
}

export async function chooseItem(editor: Editor, question: string): Promise<CatalogItem | undefined> {
  const items = (editor.get(Catalog).items.peek() ?? []).toSorted((a, b) => byName.compare(a.category, b.category));
  const choice = await choose<{ label: string; section: string; description?: string; item?: CatalogItem }>(question, [
    ...items.map((item) => ({ item, label: item.name, description: refOf(item), section: item.category })),
    { label: 'Another Model…', section: '' },
  ]);
  if (!choice || (choice.item && !needsCopy(editor, choice.item))) return choice?.item;
  const link = choice.item?.link ?? (await pickFile('Choose Model', 'glTF models', ['glb', 'gltf']));
  return link ? itemOfFile(editor, link) : undefined;
}

export const WORLD_COMMANDS = {
  async placeModel(editor) {
    editableWorld(editor);
    const item = await chooseItem(editor, 'Choose what to place');
    if (item) await placeAt(editor, item);
  },
  async makePrefab(editor) {
    editableWorld(editor);
    present(editor, await call('makePrefab', handlesOf(unlocked(editor))));
  },
  newPrefab: (editor) => editableWorld(editor) && call('newPrefab'),
  openPrefab(editor) {
    const node = instancesAmong(editor, selected(editor)).at(-1)!;
    const id = asString(node.value.prefabRef);
    const link = editor
      .get(Catalog)
      .items.peek()
      ?.find((item) => 'prefabRef' in item.source && refOf(item) === id)?.link;
    if (link) return call('openScene', link);
    throw new NotNow(`"${labelOf(editor.mirror.format.peek()!, node)}" uses the prefab "${id}", which was not found.`);
  },
  async unpackPrefab(editor) {
    const nodes = handlesOf(instancesAmong(editor, unlocked(editor)));
    present(editor, await call('editInProject', [{ kind: 'unpack', nodes }]));
  },
  upgradeWorld(editor) {
    if (isOldWorld(editableWorld(editor))) return call('upgradeWorld');
    throw new NotNow(`This file is version ${LATEST_VERSION} already.`);
  },
  repairWorld(editor) {
    if (problemsIn(editableWorld(editor)).length) return call('repairWorld');
    throw new NotNow('Bloom accepts this file as it is.');
  },
  playInGame: () => call('playInGame'),
} satisfies Record<string, Command>;
