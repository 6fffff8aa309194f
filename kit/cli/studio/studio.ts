import fs from 'node:fs/promises';
import path from 'node:path';
import { toUtf8 } from '../../../core/document/bytes';
import type { AssetSource } from '../../../core/model/files/assets';
import { serveAssets } from '../../../core/model/files/remote-assets';
import type { Format } from '../../../core/model/nodes/format';
import { withModelConverter } from '../../../core/node/converter';
import { connect } from '../../../core/rpc';
import type { Size, StudioCalls, StudioMessage } from '../../../protocol/studio';
import { fromWire, toWire } from '../../../protocol/wire';
import { Browser } from './browser';
import { findBrowser } from './find-browser';

/** The browser drops a connection that sends it a very long message. */
const PIECE_LENGTH = 1 << 23;

/**
 * The editor's renderer in an installed browser. One studio draws any number of documents, one after another:
 *
 *     const studio = await Studio.open(dist);
 *     await studio.load(format, assetsBeside(file), { width: 256, height: 256 });
 *     const png = await studio.call('photograph');
 *     await studio.close();
 */
export class Studio {
  private readonly browser: Browser;
  private assets: AssetSource | undefined;
  private readonly calls = connect<StudioCalls>((packet) => this.send({ type: 'call', packet }));
  private readonly answerAsset = serveAssets(
    () => this.assets!,
    (packet) => this.send({ type: 'asset', packet }),
  );
  readonly call = this.calls.remote.$call;

  private constructor(
    private readonly dist: string,
    program: string,
  ) {
    this.browser = new Browser(program, dist, (text) => {
      const { type, packet } = fromWire<StudioMessage>(text);
      // If the browser has gone, the call that needed the file says so.
      (type === 'call' ? this.calls.receive : this.answerAsset)(packet).catch(() => {});
    });
    this.browser.lost.catch((error: Error) => this.calls.remote.$rejectPendingCalls(({ reject }) => reject(error)));
  }

  /** @throws UserError where there is no browser. */
  static async open(dist: string, browser?: string): Promise<Studio> {
    const studio = new Studio(dist, findBrowser(browser));
    try {
      await studio.browser.openPage('tellStudio');
      await studio.browser.evaluate(await fs.readFile(path.join(dist, 'studio.js'), 'utf8'));
      return studio;
    } catch (error) {
      await studio.close();
      throw error;
    }
  }

  /** Places the camera as the editor does on opening. @returns What cannot be drawn. */
  load({ tree }: Format, assets: AssetSource, size: Size): Promise<string[]> {
    this.assets = withModelConverter(assets, this.dist);
    return this.call('load', toUtf8(JSON.stringify(tree.root.value)), tree.handles(), size);
  }

  close(): Promise<void> {
    return this.browser.close();
  }

  private async send(message: StudioMessage): Promise<void> {
    const text = toWire(message);
    const sent: Promise<void>[] = [];
    for (let at = 0; at < text.length; at += PIECE_LENGTH) {
      const [piece, isLast] = [text.slice(at, at + PIECE_LENGTH), at + PIECE_LENGTH >= text.length];
      sent.push(this.browser.evaluate(`hearStudio(${JSON.stringify(piece)}, ${isLast})`));
    }
    await Promise.all(sent);
  }
}
