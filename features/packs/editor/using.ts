// What a click, a double click or a drop does with each kind of item.
import { Vector3 } from 'three';
import { asList, asObject, asString, type JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import type { Intent } from '../../../core/model/intents';
import { nodesUnder, type Node } from '../../../core/model/nodes/format';
import { nestedEntryOf } from '../../../core/model/nodes/nested-entries';
import { worldMatrixOf } from '../../../core/model/nodes/placement';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { material } from '../../../core/model/properties/material';
import { placement } from '../../../core/model/scene-format/primitives';
import { LAYER_IMAGE } from '../../../core/model/world-format/project';
import { editableScene, readImage } from '../../../kit/editor/commands/assign';
import { editable, handlesOf, NotNow, selected } from '../../../kit/editor/commands/guards';
import { present, spotInSight } from '../../../kit/editor/commands/placing';
import type { Editor } from '../../../kit/editor/editor';
import { call } from '../../../kit/editor/state/host';
import { poseAt, takeUp, type Placeable } from '../../../kit/editor/tools/placement';
import type { Spot } from '../../../kit/editor/tools/resting';
import { paintWith } from '../../landscape/editor/commands';
import { Audition } from '../../sound/editor/audition';
import { addSound } from '../../sound/editor/commands';
import { soundAt } from '../../sound/model';
import { sound } from '../../sound/model/component';
import type { PackItem } from '../model/pack';
import type { Entry } from './browser';

const MUSIC = 'Music';

/** Why this document cannot take the item, if it cannot. */
export function whyUnusable(editor: Editor, item: PackItem): string | undefined {
  const kind = editor.mirror.format.value?.kind;
  if (isLayer(editor, item))
    return LAYER_IMAGE.test(item.file) ? undefined : 'Bloom takes only a PNG or a JPEG for a terrain layer.';
  const isSurface = item.kind === 'texture' || item.kind === 'material';
  return isSurface && kind !== 'scene' ? `A ${kind} cannot take a pack's ${item.kind}s.` : undefined;
}

/** In a world, a texture becomes a layer of the terrain. */
export const isLayer = ({ mirror }: Editor, { kind }: PackItem): boolean =>
  kind === 'texture' && mirror.format.value?.kind === 'world';

/** The model's bounds, which stand in while it loads. */
function boxContent(box: readonly number[] = [0, 0, 0, 0, 0, 0]): JsonObject {
  const [width, height, depth] = [0, 1, 2].map((axis) => box[axis + 3]! - box[axis]!);
  const middle = [0, 1, 2].map((axis) => (box[axis + 3]! + box[axis]!) / 2) as Vec3;
  return {
    metadata: { version: 4.5, type: 'Object' },
    geometries: [{ uuid: 'box', type: 'BoxGeometry', width, height, depth }],
    materials: [{ uuid: 'blue', type: 'MeshStandardMaterial', color: 0x4a8cf7 }],
    object: { uuid: 'bounds', type: 'Mesh', matrix: placement(middle), geometry: 'box', material: 'blue' },
  };
}

/** Starts to fetch the model. @param onFetched Told whether that worked. */
export function placeableOf({ mirror }: Editor, { pack, item }: Entry, onFetched?: (ok: boolean) => void): Placeable {
  const placeable: Placeable = {
    name: item.name,
    content: boxContent(item.box),
    place: (poses) => call('placePackItem', pack.id, item.id, [...poses]),
    positions() {
      const format = mirror.format.peek()!;
      const isCopy = (node: Node): boolean => {
        const packRef = nestedEntryOf(format, node, 'packRef');
        return packRef?.pack === pack.id && packRef.item === item.id;
      };
      return nodesUnder(format)
        .filter(isCopy)
        .map((node) => new Vector3().setFromMatrixPosition(worldMatrixOf(format, node)).toArray());
    },
  };
  placeable.isFetched = call('fetchPackItem', pack.id, item.id).then((fetched) => {
    const threeppAsset = { path: fetched?.link, nodes: [] };
    const object = { uuid: 'model', type: 'Group', matrix: placement([0, 0, 0]), threeppAsset };
    if (fetched) placeable.content = { metadata: { version: 4.5, type: 'Object' }, object };
    onFetched?.(fetched !== undefined);
    return fetched !== undefined;
  });
  return placeable;
}

export function startPlacing(editor: Editor, entry: Entry, onFetched: () => void): void {
  const { chosen, ghost } = editor.placement;
  editable(editor);
  const placeable = placeableOf(editor, entry, (isFetched) => {
    onFetched();
    if (chosen.peek() !== placeable) return;
    if (isFetched) ghost.replace(placeable.content);
    else editor.toolbox.deactivate();
  });
  takeUp(editor, placeable);
}

/** At a spot, or else in the middle of the view or on the selection. */
export async function useItem(editor: Editor, entry: Entry, spot?: Spot): Promise<void> {
  const { pack, item } = entry;
  editable(editor);
  const obstacle = whyUnusable(editor, item);
  if (obstacle) throw new NotNow(obstacle);
  if (item.kind === 'object') {
    const target = spot ?? spotInSight(editor);
    return present(editor, await editor.placement.placeOne(placeableOf(editor, entry), poseAt(target.point), target));
  }
  if (isLayer(editor, item)) return paintWith(editor, () => call('copyPackTexture', pack.id, item.id));
  if (item.kind === 'audio') return useSound(editor, entry, spot);
  const meshes = meshesIn(editor, spot ? (spot.node ? [spot.node] : []) : editor.selection.nodes.peek());
  return item.kind === 'texture' ? useTexture(editor, entry, meshes) : useMaterial(editor, entry, meshes);
}

/** A placed model is a group, so its meshes are meant. */
function meshesIn(editor: Editor, nodes: readonly Node[]): Node[] {
  const format = editableScene(editor);
  const meshes = [...new Set(nodes.flatMap((node) => nodesUnder(format, node)))].filter(
    ({ value }) => /Mesh$/.test(asString(value.type)) && value.material,
  );
  if (!meshes.length) throw new NotNow('Select a mesh first, or drop it on one.');
  return meshes;
}

async function useTexture(editor: Editor, { pack, item }: Entry, meshes: readonly Node[]): Promise<void> {
  const fetched = await call('fetchPackItem', pack.id, item.id);
  if (!fetched) return;
  const file = { ...(await readImage(fetched.link)), name: item.name, userData: { packRef: fetched.packRef } };
  const format = editableScene(editor);
  const nodes = handlesOf(meshes.filter((node) => material.subjectOf(format, node, 0)?.properties.map?.image));
  if (!nodes.length) throw new UserError('That material cannot take a texture. Change its type to Standard first.');
  // Every copy of a placed model shares its material, and only the selection is meant.
  await editor.mirror.editAll([
    { kind: 'makeUnique', nodes, propertyGroup: 'material' },
    { kind: 'image', nodes, propertyGroup: 'material', property: 'map', file },
    { kind: 'correctCredits', packRef: fetched.packRef },
  ]);
}

async function useMaterial(editor: Editor, { pack, item }: Entry, meshes: readonly Node[]): Promise<void> {
  const content = await call('packMaterial', pack.id, item.id);
  if (!content) return;
  const packRef = asObject(asObject(asObject(asList(content.materials)[0]).userData).packRef);
  await editor.mirror.edit({ kind: 'wear', nodes: handlesOf(meshes), content }, { kind: 'correctCredits', packRef });
}

async function useSound(editor: Editor, { pack, item }: Entry, spot?: Spot): Promise<void> {
  const nodes = spot && (spot.node || editable(editor).kind === 'scene') ? [] : handlesOf(selected(editor));
  const file = await call('copyPackSound', pack.id, item.id);
  if (file && spot) await addSound(editor, file, spot);
  else if (file)
    await editor.mirror.editAll(nodes.map((node) => ({ kind: 'addComponent', node, component: 'sound', file })));
}

/** A looping sound that is as loud everywhere. A world has no empty nodes, so there the selected entity carries it. */
export async function useAsMusic(editor: Editor, { pack, item }: Entry): Promise<void> {
  const format = editable(editor);
  const isMusic = (node: Node): boolean => format.nameOf(node) === MUSIC && sound.isOn(entriesOf(format, node));
  const context = nodesUnder(format).find(isMusic) ?? (format.kind === 'scene' ? undefined : selected(editor).at(-1));
  const file = await call('copyPackSound', pack.id, item.id);
  if (!file) return;
  if (context) {
    const on = { node: context.handle, component: 'sound' };
    const intents: Intent[] = [
      { ...on, kind: 'addComponent', file },
      { ...on, kind: 'field', field: 'positional', value: false },
    ];
    await editor.mirror.editAll(intents);
    return present(editor, [context.handle]);
  }
  const object = asObject(soundAt([0, 0, 0], file).object);
  const own = asObject(object.userData);
  const userData = { ...own, ...sound.setField((key) => own[key], 'positional', false) };
  const content = { object: { ...object, name: MUSIC, userData } };
  present(editor, await editor.mirror.edit({ kind: 'insert', verb: 'Add', content }));
}

export async function listen(editor: Editor, { pack, item }: Entry): Promise<void> {
  const fetched = await call('fetchPackItem', pack.id, item.id);
  if (fetched) await editor.get(Audition).toggle(fetched.link);
}
