// Actions that add a file to the project. None of them replaces one.
import path from 'node:path';
import * as vscode from 'vscode';
import { extensionOf, fileNameOf } from '../../core/asset-kinds';
import { sameBytes } from '../../core/document/bytes';
import { asObject } from '../../core/document/json';
import type { Handle } from '../../core/document/record-tree';
import { UserError } from '../../core/errors';
import { labelOf } from '../../core/formats/format';
import { newFile } from '../../core/formats/starters';
import { newEntity } from '../../core/formats/world/entities';
import { prefabFrom, prefabIdFor } from '../../core/formats/world/prefab-edits';
import { linkOf, projectValue, readPrefabs } from '../../core/formats/world/project';
import { LATEST_VERSION } from '../../core/formats/world/versions';
import { DROPPED_FOLDER } from '../../core/protocol';
import { chosenNodes } from '../../core/structure';
import { plain } from '../messages';
import type { SceneView } from '../scene-view';
import { EDITOR } from '../untitled';
import { assetsOf, readIfPresent, resolveLink } from '../workspace-files';
import { confirm } from './mending';
import { exists, projectAround, uriIn, writeWithFolder, type FoundProject } from './project-files';

const KEPT_FROM_PACKS = "A pack's models keep their credits, and any behavior that is in their own files.";

const prefabRefOf = (project: FoundProject, name: string): string =>
  `${projectValue(project, 'prefabsDir')}/${prefabIdFor(name)}.prefab.json`;

async function whyTaken(project: FoundProject, name: string): Promise<string | undefined> {
  const isTaken =
    (await exists(uriIn(project, prefabRefOf(project, name)))) ||
    (await readPrefabs(assetsOf(project.anchor), project)).has(prefabIdFor(name));
  return isTaken ? `The project has a prefab "${prefabIdFor(name)}" already. Choose another name.` : undefined;
}

async function askName(project: FoundProject, value: string): Promise<string | undefined> {
  // This throws for a world that is nowhere yet, which is better said before the question than after.
  uriIn(project, '.');
  const validateInput = (typed: string) => (typed.trim() ? whyTaken(project, typed.trim()) : 'A prefab needs a name.');
  const prompt = plain(`The name of the prefab. Its file goes in ${projectValue(project, 'prefabsDir')}.`);
  return (await vscode.window.showInputBox({ prompt, value, validateInput }))?.trim();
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
  const bounds = { min: [0, 0, 0], max: [0, 0, 0] };
  const ref = prefabRefOf(project, name);
  const prefab = { schemaVersion: LATEST_VERSION, id: prefabIdFor(name), name, children: [], bounds };
  await addFile(view, project, ref, newFile(prefab));
  await vscode.commands.executeCommand('vscode.openWith', uriIn(project, ref), EDITOR);
}

/** Undo brings the entities back, and leaves the prefab's file. */
export async function makePrefab(view: SceneView, handles: Handle[]): Promise<Handle[]> {
  const { document } = view;
  const { library } = document;
  const draft = (name: string) => {
    const { format } = document.file!;
    const nodes = chosenNodes(format, handles);
    return { nodes, label: labelOf(format, nodes[0]!), ...prefabFrom(format, nodes, name, library) };
  };
  const { nodes, label } = draft('');
  const project = await projectAround(document.uri);
  const name = await askName(project, label);
  if (!name) return [];
  await library.read(nodes.map(({ value }) => value));
  const { prefab, origin, losses } = draft(name);
  const question = 'Make the prefab? Its parts have no userData, so the following would be dropped.';
  const kept = nodes.some(({ value }) => asObject(value.userData).packRef) ? KEPT_FROM_PACKS : undefined;
  if (losses.length && !(await confirm(view, question, losses, 'Make Prefab', kept))) return [];
  await addFile(view, project, prefabRefOf(project, name), newFile(prefab));
  const instance = { ...newEntity({ prefabRef: prefabIdFor(name) }, { position: origin }), name };
  return view.applyPrepared([{ kind: 'pack', nodes: nodes.map(({ handle }) => handle), instance }]);
}

/** @returns The modelRef of a file. A GLB from outside the project is first copied among its models. */
export async function modelRefOf(view: SceneView, link: string): Promise<string> {
  const [project, name] = [await projectAround(view.document.uri), fileNameOf(link)];
  if (!/^(glb|gltf)$/.test(extensionOf(link)))
    throw new UserError(`Bloom loads only .glb and .gltf models. Convert ${name} with "scenewright import".`);
  const file = link.startsWith(DROPPED_FOLDER) ? undefined : resolveLink(link, view.document.uri);
  const inside = file && path.posix.relative(uriIn(project, '.').path, file.path);
  if (inside && !inside.startsWith('../')) return inside;
  const ref = path.posix.join(projectValue(project, 'modelsDir').replaceAll('\\', '/'), name);
  if (extensionOf(link) !== 'glb')
    throw new UserError(`${name} is outside the project. Copy it, with the files that it needs, to ${ref}.`);
  const [bytes, present] = [await view.surroundings.assets.read(link), await readIfPresent(uriIn(project, ref))];
  if (present && sameBytes(present, bytes)) return ref;
  await addFile(view, project, ref, bytes);
  void vscode.window.showInformationMessage(plain(`Copied ${name} into the project, as ${ref}.`));
  return ref;
}
