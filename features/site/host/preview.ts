import * as vscode from 'vscode';
import { getOrInsert } from '../../../core/collections';
import { UserError } from '../../../core/errors';
import type { PathAllowlist } from '../../../core/node/path-allowlist';
import { allowlistFor } from '../../../kit/host/embedding';
import { askForTrust, plain, showNotes } from '../../../kit/host/messages';
import type { SceneDocument } from '../../../kit/host/scene-document';
import type { SceneView } from '../../../kit/host/scene-view';
import { PreviewServer } from '../node/preview-server';
import type { SiteFiles } from '../node/site';
import { buildShownSite } from './shown-site';

class Preview {
  readonly server = new PreviewServer(() => this.build());
  readonly address = this.server.listen();
  private readonly stopping = new AbortController();
  /** Kept between builds, so that a reload does not ask again about a file outside the workspace. */
  private allowlist: PathAllowlist | undefined;
  private shownWarnings = '';

  constructor(private readonly view: SceneView) {}

  stop(): void {
    this.stopping.abort();
    this.server.close();
  }

  private async build(): Promise<SiteFiles> {
    const { document } = this.view;
    const allowlist = this.allowlist ?? (await allowlistFor(document));
    // One that has refused a file refuses all.
    this.allowlist = undefined;
    const options = {
      title: plain(`Building a preview of ${document.name}`),
      location: vscode.ProgressLocation.Window,
    };
    const { level, files } = await vscode.window.withProgress(options, () =>
      buildShownSite(this.view, allowlist, { signal: this.stopping.signal }),
    );
    this.allowlist = allowlist;
    if (level.warnings.join() !== this.shownWarnings) showNotes(level.warnings);
    this.shownWarnings = level.warnings.join();
    return files;
  }
}

const previews = new Map<SceneDocument, Preview>();
/** A notification's button can outlive its document. */
const closed = new WeakSet<SceneDocument>();

export async function previewInBrowser(view: SceneView): Promise<void> {
  const { document } = view;
  if (!vscode.workspace.isTrusted) return askForTrust("A preview runs the scene's scripts");
  if (closed.has(document)) throw new UserError('It has been closed. Open it again to preview it.');
  const preview = getOrInsert(previews, document, () => new Preview(view));
  const local = await preview.address.catch((error: unknown) => {
    previews.delete(document);
    throw error;
  });
  // Asked each time, since the user may have closed the forwarded port.
  // code-server drops the path of an address, so that is added afterward.
  const { origin, pathname } = new URL(local);
  const external = await vscode.env.asExternalUri(vscode.Uri.parse(`${origin}/`));
  preview.server.allowHost(external.authority);
  await vscode.env.openExternal(external.with({ path: external.path.replace(/\/?$/, pathname) }));
}

export function stopPreview(document: SceneDocument): void {
  closed.add(document);
  previews.get(document)?.stop();
  previews.delete(document);
}

export const stopPreviews = (): void => [...previews.keys()].forEach(stopPreview);
