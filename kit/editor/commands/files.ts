// Commands that bring files into the scene, and write others from it.
import { Sphere } from 'three';
import type { Handle } from '../../../core/document/record-tree';
import { messageOf, UserError } from '../../../core/errors';
import { linkContent } from '../../../core/scene/models/link-content';
import {
  ASSET_EXTENSIONS,
  assetKindOf,
  extensionOf,
  fileNameOf,
  MODEL_EXTENSIONS,
} from '../../../core/model/files/asset-kinds';
import type { Node } from '../../../core/model/nodes/format';
import { instanceContent } from '../../../core/prefabs/new-instance';
import { disposeModel, loadModel } from '../../../core/scene/models/load-model';
import { DROPPED_FOLDER } from '../../../protocol/editor';
import { measure } from '../../../viewer/specimen';
import type { Editor } from '../editor';
import { FILE_HANDLERS, type Command, type Commands } from '../extension-points';
import { call, pickFile } from '../state/host';
import type { Spot } from '../tools/resting';
import { assignEnvironment, assignTexture } from './assign';
import { editable, handlesOf, NotNow, selected } from './guards';
import { present, restingPlace, spotInSight } from './placing';

/** Whether the file came from outside the workspace, so that no lasting path leads to it. */
export const isDropped = (link: string): boolean => link.startsWith(DROPPED_FOLDER);

export function requireLinkable(link: string): void {
  if (isDropped(link))
    throw new UserError(`${fileNameOf(link)} would be linked, so copy it into the workspace and drop it from there.`);
}

/** The node that a file was dropped on, or else the selection. */
export const targetsOf = (editor: Editor, spot?: Spot): readonly Node[] =>
  spot?.node ? [spot.node] : selected(editor);

/** Uses a file according to its kind, at a spot or else on the selection. */
export async function useFile(editor: Editor, link: string, spot?: Spot): Promise<unknown> {
  const kind = assetKindOf(link);
  if (extensionOf(link) === 'json' && !isDropped(link)) return call('openScene', link);
  const handler = FILE_HANDLERS.all.find((each) => each.accepts(editor, link, spot));
  if (handler) return handler.use(editor, link, spot);
  if (kind === 'model' || /^(json|tpz)$/.test(extensionOf(link))) return importModel(editor, link, spot);
  if (kind === 'image') return assignTexture(editor, targetsOf(editor, spot), link);
  if (kind !== 'panorama')
    throw new UserError(
      `${fileNameOf(link)} is not a model, an image, a sound, a script or a scene, so it was not used.`,
    );
  requireLinkable(link);
  return assignEnvironment(editor, link);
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
  if (shape === 'link') return linkModel(editor, link, target);
  const at = restingPlace(editor, await measure(shape, editor.services), target);
  await showModel(editor, await call('finishImport', link, at));
}

async function linkModel(editor: Editor, link: string, spot?: Spot): Promise<void> {
  if (extensionOf(link) === 'json') return addPrefab(editor, link, spot);
  requireScene(editor);
  const model = await loadModel(link, editor.services).catch((error: unknown) => {
    throw new UserError(`${fileNameOf(link)} was not linked. ${messageOf(error)}`);
  });
  disposeModel(model);
  const content = linkContent(link, model);
  const at = restingPlace(editor, await measure(content, editor.services), spot ?? spotInSight(editor));
  await showModel(editor, await editor.mirror.edit({ kind: 'insert', verb: 'Link', content, at }));
}

export async function addPrefab(editor: Editor, link: string, spot?: Spot): Promise<void> {
  requireScene(editor);
  if (!(await call('canInstantiate', link))) return;
  const content = instanceContent(link);
  const at = restingPlace(editor, await measure(content, editor.services), spot ?? spotInSight(editor));
  await showModel(editor, await call('editInProject', [{ kind: 'insert', verb: 'Add', content, at }]));
}

/** Selects the new model, and frames it if it is far too small or too large for the view. */
async function showModel(editor: Editor, handles: Handle[] | undefined): Promise<void> {
  const { viewport, selection, playback } = editor;
  present(editor, handles);
  await viewport.graph?.settled();
  if (!handles?.length || playback.state.peek() !== 'stopped') return;
  const bounds = viewport.view.boundsOf(selection.nodes.peek());
  const share = bounds.getBoundingSphere(new Sphere()).radius / viewport.orbit.controls.distance;
  if (share > 0.5 || share < 0.01) viewport.orbit.frame(bounds, true);
}

/** Makes a command that takes a link as its argument, or else shows a file dialog. */
const withFile =
  (title: string, kind: string, extensions: readonly string[], use: typeof linkModel): Command =>
  async (editor, given) => {
    requireScene(editor);
    const link = typeof given === 'string' ? given : await pickFile(title, kind, extensions);
    if (link) await use(editor, link);
  };

const { model, image, panorama } = ASSET_EXTENSIONS;

export const FILE_COMMANDS = {
  importModel: withFile('Import Model', 'Models', [...MODEL_EXTENSIONS, 'tpz'], importModel),
  linkModel: withFile('Link Model', 'Models', [...model, 'json'], linkModel),
  addPrefab: withFile('Add Prefab', 'Scenes', ['json'], addPrefab),
  setEnvironment: withFile('Set Environment', 'Panoramas', [...panorama, ...image], assignEnvironment),
  export: () => call('exportModel', null),
  exportSelection: (editor) => call('exportModel', handlesOf(selected(editor))),
  async exportImage({ viewport }) {
    if (viewport.isLoading.peek()) throw new NotNow('The scene is still loading.');
    await call('exportPicture', await viewport.photograph());
  },
} satisfies Commands;
