// Lets pyright see the packages that Play loads from the wheel folder.
import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import { joinPath } from '../../../core/model/files/assets';
import { assetsOf, resolveLink, writeFile } from '../../../kit/host/workspace-files';

const { Uri } = vscode;
const { fs } = vscode.workspace;

/**
 * Pyright reads inside an archive only if its name ends in .zip, so each wheel is copied. Play reports a bad one.
 * @param folder A link from the document.
 * @returns The paths of the copies.
 */
export async function copyWheels(folder: string, document: vscode.Uri, storage: vscode.Uri): Promise<string[]> {
  const names = (await assetsOf(document).list(folder)).filter((name) => /(any|wasm32)\.whl$/.test(name));
  const copies = await Promise.allSettled(
    names.map((name) => copyOf(resolveLink(joinPath(folder, name), document)!, storage)),
  );
  return copies.flatMap((copy) => (copy.status === 'fulfilled' ? copy.value : []));
}

async function copyOf(wheel: vscode.Uri, storage: vscode.Uri): Promise<string> {
  const { mtime, size } = await fs.stat(wheel);
  const key = createHash('sha256').update(wheel.toString()).digest('hex').slice(0, 20);
  const folder = Uri.joinPath(Uri.file(storage.fsPath), 'wheels', key);
  // A new name for each version, because pyright keeps an archive open.
  const name = `${mtime}-${size}.zip`;
  await fs.createDirectory(folder);
  const earlier = (await fs.readDirectory(folder)).map(([each]) => each).filter((each) => each.endsWith('.zip'));
  if (!earlier.includes(name)) {
    await writeFile(Uri.joinPath(folder, name), await fs.readFile(wheel));
    await Promise.allSettled(earlier.map((each) => fs.delete(Uri.joinPath(folder, each))));
  }
  return Uri.joinPath(folder, name).fsPath;
}
