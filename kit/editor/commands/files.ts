// Commands that bring files into the scene, and write others from it.
import { Matrix4, Sphere } from 'three';
import { decodeFile } from '../../../core/document/encoding';
import type { Handle } from '../../../core/document/record-tree';
import { messageOf, UserError } from '../../../core/errors';
import { fbxUnitOf } from '../../../core/io/import/fbx-unit';
import { ASSET_EXTENSIONS, assetKindOf, extensionOf, fileNameOf, stemOf } from '../../../core/model/files/asset-kinds';
import { MODEL_EXTENSIONS } from '../../../core/model/files/extensions';
import type { Intent } from '../../../core/model/intents';
import type { Node } from '../../../core/model/nodes/format';
import { LAYER_IMAGE } from '../../../core/model/world-format/project';
import { disposeModel, loadModel } from '../../../core/scene/models/load-model';
import { paintWith } from '../../../features/landscape/editor/commands';
import { importPack } from '../../../features/packs/editor/commands';
import { soundAt } from '../../../features/sound/model';
import { itemOfFile, placeAt } from '../../../features/world/editor/commands';
import { DROPPED_FOLDER } from '../../../protocol/editor';
import { measure } from '../../../viewer/specimen';
import type { Editor } from '../editor';
import type { Command } from '../extension-points';
import { assets, call, pickFile } from '../state/host';
import { NotNow } from '../state/notice';
import type { Spot } from '../tools/resting';
import { assignEnvironment, assignTexture } from './assign';
import { editable, handlesOf, selected } from './guards';
import { present, restingPlace, rounded, spotInSight } from './placing';

const isDropped = (link: string): boolean => link.startsWith(DROPPED_FOLDER);

/** Does with a file what its kind calls for, at a spot or else with the selection. */
export async function useFile(editor: Editor, link: string, spot?: Spot): Promise<void> {
  const [kind, name] = [assetKindOf(link), fileNameOf(link)];
  const targets = (): readonly Node[] => (spot?.node ? [spot.node] : selected(editor));
  if (extensionOf(link) === 'json' && !isDropped(link)) return call('openScene', link);
  if (extensionOf(link) === 'zip') return importPack(editor, link);
  if (kind === 'model' && editable(editor).kind !== 'scene') {
    const item = await itemOfFile(editor, link);
    return item && placeAt(editor, item, spot);
  }
  // The importer knows what to say about an archive of threepp's.
  if (kind === 'model' || /^(json|tpz)$/.test(extensionOf(link))) return importModel(editor, link, spot);
  if (LAYER_IMAGE.test(link) && spot?.node?.kind === 'terrain')
    return paintWith(editor, () => call('textureRefOf', link));
  if (kind === 'image') return assignTexture(editor, targets(), link);
  if (kind === 'script') return attachScript(editor, targets(), link);
  if (kind === 'sound' && !spot) return editor.audition.toggle(link);
  if (!kind) throw new UserError(`${name} is not a model, an image, a sound, a script or a scene, so it was not used.`);
  if (isDropped(link))
    throw new UserError(`${name} would be linked, so copy it into the workspace and drop it from there.`);
  return kind === 'sound' ? addSound(editor, link, spot!) : assignEnvironment(editor, link);
}

/** A world has no empty nodes, so there it goes on the entity that it was dropped on. */
export async function addSound(editor: Editor, file: string, { point, node }: Spot): Promise<void> {
  const content = soundAt(rounded(point), file);
  const intent: Intent =
    editable(editor).kind === 'scene'
      ? { kind: 'insert', verb: 'Add', content }
      : { kind: 'addComponent', node: (node ?? selected(editor).at(-1)!).handle, component: 'sound', file };
  present(editor, await editor.mirror.edit(intent));
}

function requireScene(editor: Editor): void {
  const { kind } = editable(editor);
  if (kind !== 'scene')
    throw new UserError(`A ${kind} holds no files of its own. Place a model from the Assets panel.`);
}

async function importModel(editor: Editor, link: string, spot?: Spot): Promise<void> {
  requireScene(editor);
  const target = spot ?? spotInSight(editor);
  const shape = await call('startImport', link);
  if (!shape) return;
  const at = restingPlace(editor, await measure(shape, editor.services), target);
  await showModel(editor, await call('finishImport', link, at));
}

async function linkModel(editor: Editor, link: string): Promise<void> {
  requireScene(editor);
  const model = await loadModel(link, editor.services).catch((error: unknown) => {
    throw new UserError(`${fileNameOf(link)} was not linked. ${messageOf(error)}`);
  });
  disposeModel(model);
  const meters = extensionOf(link) === 'fbx' ? fbxUnitOf(model) : 1;
  const matrix = new Matrix4().makeScale(meters, meters, meters).toArray();
  const threeppAsset = { path: link, nodes: [] };
  const object = { uuid: '', type: 'Group', name: stemOf(link), layers: 1, matrix, threeppAsset };
  const at = restingPlace(editor, await measure({ object }, editor.services), spotInSight(editor));
  await showModel(editor, await editor.mirror.edit({ kind: 'insert', verb: 'Link', content: { object }, at }));
}

/** A model in millimeters would be a speck, and one in centimeters would swallow the camera. */
async function showModel(editor: Editor, handles: Handle[] | undefined): Promise<void> {
  const { viewport, selection, playback } = editor;
  present(editor, handles);
  await viewport.graph?.settled();
  if (!handles?.length || playback.state.peek() !== 'stopped') return;
  const bounds = viewport.view.boundsOf(selection.nodes.peek());
  const share = bounds.getBoundingSphere(new Sphere()).radius / viewport.orbit.controls.distance;
  if (share > 0.5 || share < 0.01) viewport.orbit.frame(bounds, true);
}

/** A file from outside the workspace has no path that we know, so its text goes into the scene. */
async function attachScript(editor: Editor, nodes: readonly Node[], link: string): Promise<void> {
  editable(editor);
  const source = isDropped(link) ? decodeFile(await assets.read(link)).text : undefined;
  const intents = handlesOf(nodes).flatMap((node): Intent[] => [
    { kind: 'removeComponent', node, component: 'script' },
    source === undefined
      ? { kind: 'addComponent', node, component: 'script', file: link }
      : { kind: 'entry', node, key: 'scriptSource', value: source.replace(/^\ufeff/, '').replaceAll('\r', '') },
  ]);
  await editor.mirror.editAll(intents);
}

/** The command's argument is the link, or else the user is asked. */
const withFile =
  (
    title: string,
    kind: string,
    extensions: readonly string[],
    use: (editor: Editor, link: string) => unknown,
  ): Command =>
  async (editor, given) => {
    requireScene(editor);
    const link = typeof given === 'string' ? given : await pickFile(title, kind, extensions);
    if (link) await use(editor, link);
  };

const { model, image, panorama } = ASSET_EXTENSIONS;

export const FILE_COMMANDS = {
  importModel: withFile('Import Model', 'Models', MODEL_EXTENSIONS, importModel),
  linkModel: withFile('Link Model', 'Models', model, linkModel),
  setEnvironment: withFile('Set Environment', 'Panoramas', [...panorama, ...image], assignEnvironment),
  export: () => call('exportModel', null),
  exportSelection: (editor) => call('exportModel', handlesOf(selected(editor))),
  async exportImage({ viewport }) {
    if (viewport.isLoading.peek()) throw new NotNow('The scene is still loading.');
    await call('exportPicture', await viewport.photograph());
  },
} satisfies Record<string, Command>;
