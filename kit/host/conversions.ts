// Import and export, each on a thread of its own, with VS Code's progress and its Cancel button.
import * as vscode from 'vscode';
import type { JsonObject } from '../../core/document/json';
import type { Handle } from '../../core/document/record-tree';
import { UserError } from '../../core/errors';
import type { ImportOptions } from '../../core/io/import/document-readers';
import { recordImport } from '../../core/io/import/import-record';
import { assetKindOf, fileNameOf } from '../../core/model/files/asset-kinds';
import { isAbsolutePath } from '../../core/model/files/assets';
import { SCENE_NAME, stemOfDocument } from '../../core/model/formats/open';
import { EXPORTED_SCENE, GLB, PNG, requireKind, type OutputKind } from '../../core/model/output-kinds';
import { exportGlb, importModel, type ConvertOptions } from '../../core/node/converter';
import { relocate } from '../../core/node/relocate';
import { DROPPED_FOLDER } from '../../protocol/editor';
import { choose } from './dialogs';
import { askGltfChoices } from './gltf-questions';
import { plain, showInfo, showNotes } from './messages';
import { requireApart } from './outputs';
import type { SceneDocument } from './scene-document';
import type { SceneView } from './scene-view';
import { assetsOf, folderOf, nameOf, readIfPresent, sameUri, writableAssetsOf, writeFile } from './workspace-files';

export type ConvertContext = Pick<ConvertOptions, 'assets' | 'dist'>;

type Work<T> = (options: Required<Pick<ConvertOptions, 'signal' | 'onProgress'>>) => Promise<T>;

/** Shows progress with a Cancel button, after `delay` milliseconds. @returns Nothing, if the user cancels. */
export async function withProgress<T>(title: string, work: Work<T>, delay = 0): Promise<T | undefined> {
  const cancelling = new AbortController();
  let message: string | undefined;
  let shown: vscode.Progress<{ message?: string }> | undefined;
  const onProgress = (text: string): void => {
    message = plain(text);
    shown?.report({ message });
  };
  const working = work({ signal: cancelling.signal, onProgress }).catch((error: unknown) => {
    if (!cancelling.signal.aborted) throw error;
    return undefined;
  });
  const timer = setTimeout(() => {
    const options = { title: plain(title), location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, async (progress, token) => {
      (shown = progress).report({ message });
      token.onCancellationRequested(() => cancelling.abort());
      await working.catch(() => {});
    });
  }, delay);
  return working.finally(() => clearTimeout(timer));
}

/** @param chosen As for `allowlistFor`. @returns Nothing, if the user cancels. */
export function convertWithProgress(view: SceneView, link: string, chosen: string, importing?: ImportOptions) {
  const title = `Importing ${fileNameOf(link)}`;
  return view.embedding(
    (around) => withProgress(title, (options) => importModel(link, { ...around, ...options, importing })),
    chosen,
  );
}

/** As `convertWithProgress`, and shows the warnings. */
export async function importWithProgress(view: SceneView, link: string, chosen: string, importing?: ImportOptions) {
  const imported = await convertWithProgress(view, link, chosen, importing);
  showNotes(imported?.warnings ?? []);
  return imported?.content;
}

/** From this size of its text, an import is worth a question. */
const LARGE_BYTES = 10e6;

/** @returns `link`, if the user would rather link the model. */
export async function importedContent(view: SceneView, link: string): Promise<JsonObject | 'link' | undefined> {
  const choices = await askGltfChoices(view, link);
  const imported = choices && (await convertWithProgress(view, link, link, choices));
  if (!imported) return undefined;
  const { content, warnings, size } = imported;
  // An absolute path would not work on another machine, and would reveal this one's folders.
  const isLasting = !isAbsolutePath(link) && !link.startsWith(DROPPED_FOLDER);
  // A link draws a model's defaults.
  if (size >= LARGE_BYTES && isLasting && assetKindOf(link) === 'model' && !choices.scene && !choices.variant) {
    const choice = await choose(`${fileNameOf(link)} would add over ${Math.floor(size / 1e6)} MB to the scene.`, [
      { label: 'Link', description: 'Store its path. A page then needs loadScene, or an export' },
      { label: 'Import', description: 'Store its data, so that its parts and materials can be edited' },
    ]);
    if (choice !== 1) return choice === 0 ? 'link' : undefined;
  }
  showNotes(warnings);
  recordImport(content, isLasting ? link : undefined, choices);
  return content;
}

export async function exportModel(view: SceneView, nodes: Handle[] | undefined) {
  const { document } = view;
  const kinds = { 'glTF binary': 'glb', 'three.js scene': 'scene.json' };
  const target = await chooseTarget(document, kinds);
  const tree = document.format?.tree;
  if (!target || !tree) return;
  const source = { file: tree.root.value, handles: tree.handles(), nodes, asScene: SCENE_NAME.test(target.path) };
  const title = `Exporting ${nameOf(target)}`;
  const exported = await view.embedding((around) =>
    withProgress(title, (options) =>
      view.admitPrefabs(around).then(() => exportGlb(source, { ...around, ...options })),
    ),
  );
  if (!exported) return;
  const isFirstSave = document.uri.scheme === 'untitled';
  const move = { from: assetsOf(document.uri), to: writableAssetsOf(target), isFirstSave };
  if (source.asScene) await writeExport(view, target, await relocate(exported.bytes, move), EXPORTED_SCENE);
  else await writeExport(view, target, exported.bytes, GLB);
  showNotes(exported.warnings);
}

export async function exportPicture(view: SceneView, png: Uint8Array): Promise<void> {
  const target = await chooseTarget(view.document, { 'PNG image': 'png' });
  if (target) await writeExport(view, target, png, PNG);
}

/** @param kinds From each label to the ending of its files. The first is proposed. */
async function chooseTarget({ uri, name }: SceneDocument, kinds: Record<string, string>) {
  const [folder, stem] = [folderOf(uri), stemOfDocument(name)];
  const endings = Object.values(kinds).map((ending) => `.${ending}`);
  const defaultUri = folder && vscode.Uri.joinPath(folder, stem + endings[0]);
  const filters = Object.fromEntries(
    Object.entries(kinds).map(([kind, ending]) => [kind, ending.split('.').slice(-1)]),
  );
  const target = await vscode.window.showSaveDialog({ title: 'Export', defaultUri, filters });
  if (target && (sameUri(target, uri) || !endings.some((ending) => target.path.toLowerCase().endsWith(ending))))
    throw new UserError(`${nameOf(target)} was not written. Choose a name that ends in ${endings.join(' or ')}.`);
  return target;
}

async function writeExport(view: SceneView, target: vscode.Uri, bytes: Uint8Array, kind: OutputKind): Promise<void> {
  await requireApart(view.document, target, view.linkWatcher.watched);
  requireKind(nameOf(target), await readIfPresent(target), kind);
  await writeFile(target, bytes);
  showInfo(`Exported ${nameOf(target)}.`);
}
