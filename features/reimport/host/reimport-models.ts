// A re-import's questions and messages.
import * as vscode from 'vscode';
import type { Handle } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import { choicesIn } from '../../../core/io/import/gltf-choices';
import type { Choices } from '../../../core/io/import/import-record';
import { fileNameOf, MODEL_EXTENSIONS } from '../../../core/model/files/asset-kinds';
import { labelOf, nodeFor, type Format, type Node } from '../../../core/model/nodes/format';
import { IMPORT_RECORD } from '../../../core/model/scene-format/import-marks';
import { gltfJsonOf } from '../../../core/model/world-format/model-bounds';
import { convertWithProgress } from '../../../kit/host/conversions';
import { pickFile } from '../../../kit/host/dialogs';
import { askGltfChoices } from '../../../kit/host/gltf-questions';
import { plain, showInfo } from '../../../kit/host/messages';
import type { SceneView } from '../../../kit/host/scene-view';
import type { ReimportWishes } from '../calls';
import { isModel, sourceOf } from '../imported-models';
import { choicesOf, reimportIntent, requireModelFile, requireReimportable, type Reimport } from '../node/reimport';

const EXTENSIONS = MODEL_EXTENSIONS.filter((each) => each !== 'urdf' && each !== 'xacro');
/** A longer report does not fit a notification. */
const MAX_MESSAGE_LENGTH = 400;

export async function reimportModels(view: SceneView, handles: Handle[], wishes: ReimportWishes): Promise<void> {
  const { document } = view;
  const { format, revision } = document;
  document.requireWritable();
  if (!format) throw new UserError('The file cannot be read.');
  const models = handles.map((handle) => nodeFor(format, handle));
  for (const model of models) {
    requireReimportable(format, model);
    if (!wishes.asksForFile && !isModel(format, model))
      throw new UserError(
        `"${labelOf(format, model)}" names no file. If it is a model, use Re-import Model from Another File.`,
      );
  }
  const requests = [];
  for (const model of models) {
    const request = await read(view, format, model, wishes);
    if (!request) return;
    requests.push(request);
  }
  // By handle again, since the user may have edited while the files were read.
  const intents = await Promise.all(
    requests.map((each, i) => reimportIntent(format, nodeFor(format, handles[i]!), each)),
  );
  const warnings = new Set(requests.flatMap((each) => each.warnings));
  const files = new Set(requests.map(({ link }) => fileNameOf(link)));
  const { edit, notes } = document.edit(intents, revision);
  const subject = models.length > 1 ? 'Each model' : `"${labelOf(format, models[0]!)}"`;
  const report = [...notes, ...warnings];
  if (!edit.changes.length) showInfo(`${subject} already matches ${files.size > 1 ? 'its file' : [...files].join()}.`);
  else if (report.length) void showReport(report);
  else showInfo(`Re-imported ${[...files].join(', ')}.`);
}

/** @returns Nothing, if the user cancels. */
async function read(
  view: SceneView,
  format: Format,
  model: Node,
  { asksForFile, resets }: ReimportWishes,
): Promise<(Reimport & { warnings: string[] }) | undefined> {
  const source = sourceOf(model);
  const isThere = source !== '' && !asksForFile && (await view.surroundings.assets.exists(source));
  const title = source && !asksForFile ? `Locate ${fileNameOf(source)}` : `Re-import ${labelOf(format, model)} From`;
  const link = isThere ? source : await pickFile(view.document.uri, title, 'Models', EXTENSIONS);
  if (!link) return undefined;
  requireModelFile(link);
  if (link === view.document.name) throw new UserError('A model cannot be re-imported from its own scene.');
  // A file that the scene names may lie anywhere, so only one that the user has just picked needs no question.
  const chosen = isThere ? '' : link;
  const stored = choicesOf(model, link);
  const isSettled =
    !asksForFile && model.value[IMPORT_RECORD] !== undefined && (await offers(view, link, chosen, stored));
  const choices = isSettled ? stored : await askGltfChoices(view, link, chosen);
  const imported = choices && (await convertWithProgress(view, link, chosen, choices));
  return imported && { ...imported, link, choices, resets };
}

/** Whether the file still has the scene and the variant that were chosen. */
async function offers(view: SceneView, link: string, chosen: string, { scene, variant }: Choices): Promise<boolean> {
  if (scene === undefined && !variant) return true;
  const { scenes, variants } = choicesIn(
    await view.embedding(async ({ assets }) => gltfJsonOf(await assets.read(link)), chosen),
  );
  return (scene === undefined || scenes.includes(scene)) && (!variant || variants.includes(variant));
}

async function showReport(lines: readonly string[]): Promise<void> {
  const whole = lines.join(' ');
  if (whole.length <= MAX_MESSAGE_LENGTH) return void vscode.window.showWarningMessage(plain(whole));
  if (!(await vscode.window.showWarningMessage(plain(`${whole.slice(0, MAX_MESSAGE_LENGTH)}…`), 'Show All'))) return;
  const text = await vscode.workspace.openTextDocument({ content: `${lines.join('\n\n')}\n` });
  await vscode.window.showTextDocument(text, vscode.ViewColumn.Beside);
}
