// Actions that add a file to the project. None of them replaces one.
import * as vscode from 'vscode';
import type { Handle } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import { presentFile } from '../../../core/model/formats/open';
import { copyModel, copyTexture } from '../../../core/model/formats/project-copies';
import { emptyPrefab, newFile } from '../../../core/model/formats/starters';
import { rebaseLinks } from '../../../core/model/links';
import { labelOf } from '../../../core/model/nodes/format';
import { chosenNodes } from '../../../core/model/structure';
import { newEntity } from '../../../core/model/world-format/entities';
import {
  isListedModel,
  linkOf,
  PROJECT_FILE,
  projectValue,
  readPrefabs,
  refIn,
} from '../../../core/model/world-format/project';
import { plain, showInfo } from '../../../kit/host/messages';
import { projectAround, uriIn, type FoundProject } from '../../../kit/host/project-files';
import type { SceneView } from '../../../kit/host/scene-view';
import { EDITOR } from '../../../kit/host/untitled';
import {
  assetsOf,
  exists,
  isAtOrBelow,
  linkTo,
  resolveLink,
  resolveStoredLink,
  writableAssetsOf,
  writeWithFolder,
} from '../../../kit/host/workspace-files';
import { DROPPED_FOLDER } from '../../../protocol/editor';
import { isInPlace, requireBloomModel } from '../model/catalog';
import { prefabFrom, prefabIdFor } from '../model/make-prefab';

const prefabRefOf = (project: FoundProject, name: string): string =>
  refIn(project, 'prefabsDir', `${prefabIdFor(name)}.prefab.json`);

async function whyTaken(project: FoundProject, name: string): Promise<string | undefined> {
  const isTaken =
    (await exists(uriIn(project, prefabRefOf(project, name)))) ||
    (await readPrefabs(assetsOf(project.anchor), project)).has(prefabIdFor(name));
  return isTaken ? `The project has a prefab "${prefabIdFor(name)}" already. Choose another name.` : undefined;
}

async function askName(project: FoundProject, value: string): Promise<string | undefined> {
  // This throws for an untitled world, so the user hears of that before typing a name.
  uriIn(project, '.');
  const validateInput = (typed: string) => (typed.trim() ? whyTaken(project, typed.trim()) : 'A prefab needs a name.');
  const prompt = plain(`The name of the prefab. Its file goes in ${projectValue(project, 'prefabsDir')}.`);
  return (await vscode.window.showInputBox({ prompt, value, validateInput, ignoreFocusOut: true }))?.trim();
}

/** The view hears of the file at once, so that it never shows an instance without its prefab. */
async function addFile(view: SceneView, project: FoundProject, ref: string, bytes: Uint8Array): Promise<void> {
  const uri = uriIn(project, ref);
  if (await exists(uri)) throw new UserError(`${ref} exists already, and was left as it is. Choose another name.`);
  await writeWithFolder(uri, bytes);
  view.post({ type: 'linksChanged', links: [linkOf(project, ref)] });
}

export async function newPrefab(view: SceneView): Promise<void> {
  const project = await projectAround(view.document.uri);
  const name = await askName(project, '');
  if (!name) return;
  const ref = prefabRefOf(project, name);
  await addFile(view, project, ref, newFile(emptyPrefab(name)));
  await vscode.commands.executeCommand('vscode.openWith', uriIn(project, ref), EDITOR);
}

/** Undo brings the entities back, and leaves the prefab's file. */
export async function makePrefab(view: SceneView, handles: Handle[]): Promise<Handle[]> {
  const { document } = view;
  const { library } = document;
  const draft = (name: string) => {
    const { format } = document.expanded!;
    const nodes = chosenNodes(format, handles);
    return { nodes, label: labelOf(format, nodes[0]!), ...prefabFrom(document.expanded!, nodes, name, library) };
  };
  const { nodes, label } = draft('');
  const project = await projectAround(document.uri);
  const name = await askName(project, label);
  if (!name) return [];
  await library.read(nodes.map(({ value }) => value));
  const { prefab, origin } = draft(name);
  const ref = prefabRefOf(project, name);
  rebaseLinks(presentFile(prefab), (link) => linkTo(resolveStoredLink(link, document.uri)!, uriIn(project, ref)));
  await addFile(view, project, ref, newFile(prefab));
  const instance = { ...newEntity({ prefabRef: prefabIdFor(name) }, { position: origin }), name };
  return view.applyPrepared([{ kind: 'pack', nodes: nodes.map(({ handle }) => handle), instance }]);
}

/** @returns The modelRef of a file, which is first copied into `modelsDir` unless Bloom finds it where it is. */
export async function modelRefOf(view: SceneView, link: string): Promise<string> {
  requireBloomModel(link);
  const project = await projectAround(view.document.uri);
  const ref = refInside(project, link);
  return ref && isInPlace(project, ref) ? ref : copyIn(view, project, link, copyModel);
}

/** @returns The textureRef of a file. One from outside the project is first copied into `texturesDir`. */
export async function textureRefOf(view: SceneView, link: string): Promise<string> {
  const project = await projectAround(view.document.uri);
  return refInside(project, link) ?? copyIn(view, project, link, copyTexture);
}

function refInside(project: FoundProject, link: string): string | undefined {
  const [root, file] = [uriIn(project, '.'), resolveLink(link, project.anchor)];
  if (link.startsWith(DROPPED_FOLDER) || !file) return undefined;
  const ref = linkTo(file, uriIn(project, PROJECT_FILE));
  // A project's own folders may lie above it.
  return isAtOrBelow(file, root) || isListedModel(project, ref) ? ref : undefined;
}

async function copyIn(view: SceneView, project: FoundProject, link: string, copy: typeof copyModel): Promise<string> {
  const into = { project, assets: writableAssetsOf(project.anchor) };
  const { ref, isNew } = await view.embedding(({ assets }) => copy(assets, link, into), link);
  if (!isNew) return ref;
  view.post({ type: 'linksChanged', links: [linkOf(project, ref)] });
  showInfo(`Copied ${fileNameOf(link)} into the project, as ${ref}.`);
  return ref;
}
