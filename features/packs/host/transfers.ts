import * as vscode from 'vscode';
import { plain } from '../../../kit/host/messages';
import type { Transfer } from '../node/downloads';

/** The delay before progress is shown, so that reading a cached file flashes no notification. */
const QUIET_MILLISECONDS = 600;

/** Shows progress with a Cancel button once the work has taken a while. @returns Nothing, if the user cancels. */
export async function transferring<T>(title: string, work: (transfer: Transfer) => Promise<T>): Promise<T | undefined> {
  const cancelling = new AbortController();
  let shown: vscode.Progress<{ message: string }> | undefined;
  const working = work({
    signal: cancelling.signal,
    onProgress: (message) => shown?.report({ message: plain(message) }),
  });
  const timer = setTimeout(() => {
    const options = { title: plain(title), location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, async (progress, token) => {
      shown = progress;
      token.onCancellationRequested(() => cancelling.abort());
      await working.catch(() => {});
    });
  }, QUIET_MILLISECONDS);
  try {
    return await working;
  } catch (error) {
    if (cancelling.signal.aborted) return undefined;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
