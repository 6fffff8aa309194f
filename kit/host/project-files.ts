import * as vscode from 'vscode';
import { UserError } from '../../core/errors';
import { findProject, linkOf, PROJECT_FILE, type Project } from '../../core/model/world-format/project';
import { anyCase, assetsOf, nameOf, resolveLink } from './workspace-files';

const MAX_PROJECTS = 20;

/** A project, and a file inside it that its paths start from. */
export interface FoundProject extends Project {
  anchor: vscode.Uri;
}

export async function projectAround(anchor: vscode.Uri): Promise<FoundProject> {
  return { ...(await findProject(assetsOf(anchor))), anchor };
}

export async function workspaceProjects(): Promise<FoundProject[]> {
  const files = await vscode.workspace.findFiles(anyCase(`**/${PROJECT_FILE}`), '**/node_modules/**', MAX_PROJECTS);
  const projects = await Promise.all(files.sort((a, b) => a.path.localeCompare(b.path)).map(projectAround));
  return projects.filter(isAtItsAnchor);
}

/** Bloom opens the project file by its lower-case name, so another spelling counts only where the disk ignores case. */
export function isAtItsAnchor({ anchor, hasFile, root }: FoundProject): boolean {
  return nameOf(anchor).toLowerCase() === PROJECT_FILE && hasFile && !root;
}

/** @param ref From the root of the project. */
export function uriIn(project: FoundProject, ref: string): vscode.Uri {
  if (/^[\\/]{2}/.test(ref)) throw new UserError(`${ref} is on another machine. Use a path inside the project.`);
  const uri = resolveLink(linkOf(project, ref.replaceAll('\\', '/')), project.anchor);
  if (!uri) throw new UserError(`Save ${nameOf(project.anchor)} first, so that it has a project folder.`);
  return uri;
}
