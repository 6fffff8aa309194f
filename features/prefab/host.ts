import * as vscode from 'vscode';
import type { Handle } from '../../core/document/record-tree';
import { UserError } from '../../core/errors';
import { defineFeature } from '../../core/facet';
import { slugOf } from '../../core/model/files/asset-kinds';
import { folderOf as folderOfLink } from '../../core/model/files/assets';
import { SCENE_NAME, stemOfDocument } from '../../core/model/formats/open';
import { newFile } from '../../core/model/formats/starters';
import { labelOf, nodeFor, nodesUnder, type Node } from '../../core/model/nodes/format';
import { instanceMarkOf, isPart } from '../../core/model/nodes/instances';
import { relocateContent } from '../../core/node/relocate';
import { hasLostOverrides } from '../../core/prefabs/lost-overrides';
import { overridesToApply, prefabOf } from '../../core/prefabs/prefab-intents';
import { registerCommands } from '../../kit/host/commands';
import { choose } from '../../kit/host/dialogs';
import { ACTIVATIONS, HOST_CALLS, PROBLEM_FIXES } from '../../kit/host/extension-points';
import { showFailure, showInfo, showNotes } from '../../kit/host/messages';
import type { SceneView } from '../../kit/host/scene-view';
import { openWith } from '../../kit/host/untitled';
import type { Views } from '../../kit/host/views';
import {
  assetsOf,
  exists,
  folderOf,
  linkTo,
  nameOf,
  resolveStoredLink,
  writableAssetsOf,
  writeWithFolder,
} from '../../kit/host/workspace-files';
import './calls';

let views: Views;

/** Undo brings the nodes back, and leaves the prefab's file. */
async function makeScenePrefab(view: SceneView, nodes: Handle[]): Promise<Handle[]> {
  const { document } = view;
  const { expanded, uri, revision } = document;
  document.requireWritable();
  if (!expanded || !folderOf(uri))
    throw new UserError('Save the scene first, so that the prefab has a folder to go in.');
  const contentFor = (name: string) => prefabOf(expanded.format, expanded.sources, nodes, name);
  // This refuses, before the question, a selection that cannot be a prefab.
  contentFor('');
  const label = nodes.length === 1 ? labelOf(expanded.format, nodeFor(expanded.format, nodes[0]!)) : undefined;
  const fileFor = (typed: string) =>
    resolveStoredLink(SCENE_NAME.test(typed.trim()) ? typed.trim() : `${stemOfDocument(typed.trim())}.scene.json`, uri);
  const whyNot = async (typed: string): Promise<string | undefined> => {
    const file = fileFor(typed);
    if (!file || /^\.|^$/.test(nameOf(file)) || /[*?"<>|]/.test(typed)) return 'Type the path of a new file.';
    return (await exists(file)) ? `${nameOf(file)} is there already. Choose another name.` : undefined;
  };
  const [folder, stem] = [nameOf(folderOf(uri)!) === 'prefabs' ? '' : 'prefabs/', slugOf(label ?? '') || 'prefab'];
  const typed = await vscode.window.showInputBox({
    title: 'Make Prefab',
    prompt: "The new file, from this scene's folder.",
    value: `${folder}${stem}.scene.json`,
    valueSelection: [folder.length, folder.length + stem.length],
    validateInput: whyNot,
    ignoreFocusOut: true,
  });
  if (typed === undefined) return [];
  const [file, refusal] = [fileFor(typed)!, await whyNot(typed)];
  if (refusal) throw new UserError(refusal);
  document.requireUnchangedSince(revision);
  const name =
    label ?? stemOfDocument(nameOf(file).replace(/^scene\.json$/i, folderOfLink(typed).slice(0, -1) || 'Prefab'));
  const move = { from: assetsOf(uri), to: writableAssetsOf(file), isFirstSave: uri.scheme === 'untitled' };
  await writeWithFolder(file, newFile(await relocateContent(contentFor(name), move)));
  const intents = [{ kind: 'makeInstance', nodes, path: linkTo(file, uri), name } as const];
  await document.prepare(intents);
  document.requireUnchangedSince(revision);
  return view.apply(intents);
}

/** The source changes in its own tab, where that can be undone and saved. */
async function applyOverrides(view: SceneView, handle: Handle, pointers?: string[]): Promise<void> {
  const { document } = view;
  document.requireWritable();
  const plan = () => {
    const format = document.format!;
    return overridesToApply(document.file!.format, format, nodeFor(format, handle), pointers);
  };
  const file = resolveStoredLink(plan().path, document.uri)!;
  if (!views.showing(file))
    await openWith(file, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: false });
  const source = views.showing(file)?.document;
  if (!source) throw new UserError(`${nameOf(file)} could not be opened, so nothing was changed.`);
  const [{ overrides }, stored] = [plan(), document.bytes()];
  await relocateContent(overrides, { from: assetsOf(document.uri), to: writableAssetsOf(file) });
  const intents = [{ kind: 'applyOverrides', overrides } as const];
  await source.prepare(intents);
  if (document.bytes() !== stored) throw new UserError('The file changed meanwhile. Try it again.');
  showNotes(source.edit(intents).notes);
  const withAdded = !isPart(nodeFor(document.format!, handle).value);
  view.apply([{ kind: 'revertOverrides', node: handle, pointers, withAdded }]);
}

async function fixOverrides(view: SceneView, isWanted: (node: Node) => boolean): Promise<void> {
  const { format } = view.document;
  const nodes = format ? nodesUnder(format).filter((node) => isWanted(node) && hasLostOverrides(format, node)) : [];
  if (!nodes.length) return showInfo('No override has lost its node.');
  const paths = new Set(nodes.map(({ value }) => instanceMarkOf(value)!.path));
  const choice = await choose(`Some overrides are for what ${[...paths].join(', ')} no longer has.`, [
    { label: 'Reattach by Name', description: 'Give each to the one node that has the same name now' },
    { label: 'Discard', description: 'Delete them. Nodes that you added stay' },
  ]);
  const how = choice ? 'discard' : 'reattach';
  if (choice !== undefined) view.apply(nodes.map(({ handle }) => ({ kind: 'mendOverrides', node: handle, how })));
}

export default defineFeature(
  ACTIVATIONS.of([
    (all) => {
      views = all;
      return registerCommands({
        async fixOverrides(uri?: unknown, id?: string) {
          const view = typeof uri === 'string' ? views.showing(vscode.Uri.parse(uri)) : views.current;
          const isWanted = ({ value }: Node): boolean => id === undefined || (value.uuid ?? value.id ?? '') === id;
          if (view)
            await fixOverrides(view, isWanted).catch((error: unknown) => showFailure(view.document.name, error));
        },
      });
    },
  ]),
  HOST_CALLS.of([
    (view) => ({
      makeScenePrefab: (nodes) => makeScenePrefab(view, nodes),
      applyOverrides: (node, pointers) => applyOverrides(view, node, pointers ?? undefined),
      fixOverrides: (node) => fixOverrides(view, ({ handle }) => handle === node),
    }),
  ]),
  PROBLEM_FIXES.of([
    ({ lostOverride }, uri) =>
      lostOverride === undefined
        ? undefined
        : { title: 'fix…', command: 'scenewright.fixOverrides', arguments: [uri.toString(), lostOverride] },
  ]),
);
