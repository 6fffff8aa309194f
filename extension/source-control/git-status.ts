// Tells an editor which of its nodes differ from HEAD, and whether its file is waiting to be merged.
import * as vscode from 'vscode';
import { archiveIn } from '../../core/archive/open';
import { diff } from '../../core/compare/diff/diff';
import { marksOf } from '../../core/compare/diff/marks';
import { UserError } from '../../core/errors';
import { readVersion } from '../../core/model/formats/open';
import type { Format } from '../../core/model/nodes/format';
import { isLarge, markOnThread } from '../../core/node/converter';
import type { Repository } from '../../core/node/git';
import type { SceneView } from '../../kit/host/scene-view';
import { settingFor } from '../../kit/host/settings';
import type { Views } from '../../kit/host/views';
import { whenQuiet } from '../../kit/host/when-quiet';
import { isUnmerged, repositoryOf, watchRepository } from './repositories';
import { followingRenames } from './versions';

interface Committed {
  blob?: string;
  bytes?: Uint8Array;
  format?: Format;
}

export async function followGitStatus(view: SceneView, views: Views): Promise<Repository | undefined> {
  const { document, panel } = view;
  const { uri } = document;
  if (uri.scheme === 'git') view.post({ type: 'gitStatus', marks: [], isUnmerged: false, isOldVersion: true });
  let isDisposed = false;
  panel.onDidDispose(() => (isDisposed = true));
  const repository = await repositoryOf(uri);
  if (!repository || isDisposed) return undefined;

  let head: Committed = {};
  const askGit = async (): Promise<{ before?: Committed; isUnmerged: boolean }> => {
    const status = { isUnmerged: await isUnmerged(repository, uri) };
    if (!settingFor(uri, 'hierarchy.markChanges')) return status;
    const { file } = await followingRenames({ file: uri, ref: 'HEAD' }, { file: uri }, views);
    const name = repository.nameOf(file.fsPath);
    const blob = await repository.blobOf('HEAD', name);
    if (blob !== head.blob) {
      // A filter that fails leaves no marks, and is not run again at each change.
      head = {
        blob,
        bytes: blob
          ? await repository
              .readBlob(blob, name)
              .then(jsonIn)
              .catch(() => undefined)
          : undefined,
      };
    }
    return { ...status, before: head };
  };
  /** Cached across edits, which do not change the repository. */
  let answers: ReturnType<typeof askGit> | undefined;
  const update = whenQuiet(
    async (outdated) => {
      const { before, isUnmerged } = await (answers ??= askGit());
      return { isUnmerged, marks: before && (await marksSince(before, view, outdated)) };
    },
    ({ marks = [], isUnmerged }) =>
      view.post({ type: 'gitStatus', marks: [...marks], isUnmerged, isOldVersion: false }),
    // The next change asks again. Review Changes says what is wrong.
    () => (answers = undefined),
  );
  const askAgain = (): void => {
    answers = undefined;
    update.soon();
  };
  view.own(
    update,
    document.onDidChange((change) => (change === 'replaced' ? askAgain() : update.soon())),
    watchRepository(repository, askAgain),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('scenewright.hierarchy') && askAgain(),
    ),
    // A page that moves to another window loads again.
    view.onDidLoad(update.soon),
  );
  update.soon();
  return repository;
}

const jsonIn = async (bytes: Uint8Array): Promise<Uint8Array> => (await archiveIn(bytes))?.scene ?? bytes;

/** A version that cannot be read or compared gives no marks. */
async function marksSince(before: Committed, view: SceneView, signal: AbortSignal) {
  const [{ file }, { bytes }] = [view.document, before];
  if (!file || !bytes) return undefined;
  try {
    if (isLarge(file)) return await markOnThread(bytes, file, { ...view.surroundings, signal });
    return marksOf(diff((before.format ??= readVersion(bytes)), file.format));
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
