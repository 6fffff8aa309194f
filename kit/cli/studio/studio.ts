import fs from 'node:fs/promises';
import path from 'node:path';
import { toUtf8 } from '../../../core/document/bytes';
import { UserError } from '../../../core/errors';
import { answerAssetRequest, type AssetSource } from '../../../core/model/files/assets';
import type { Format } from '../../../core/model/nodes/format';
import { withModelConverter } from '../../../core/node/converting-assets';
import type { FromStudio, Size, StudioCalls } from '../../../protocol/studio';
import { fromWire, toWire } from '../../../protocol/wire';
import { Browser } from './browser';
import { findBrowser } from './find-browser';

/** The browser drops a connection that sends it a very long message. */
const PIECE_LENGTH = 1 << 23;

type Answer = Extract<FromStudio, { type: 'answer' }>;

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
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private assets: AssetSource | undefined;
  private nextId = 0;

  private constructor(
    private readonly dist: string,
    program: string,
  ) {
    this.browser = new Browser(program, dist, (text) => this.receive(fromWire(text)));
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

  async call<M extends keyof StudioCalls>(
    method: M,
    ...args: Parameters<StudioCalls[M]>
  ): Promise<Awaited<ReturnType<StudioCalls[M]>>> {
    const id = this.nextId++;
    const answered = new Promise<Answer>((resolve) => this.waiting.set(id, resolve));
    const text = toWire({ id, method, args });
    const sent: Promise<void>[] = [];
    for (let at = 0; at < text.length; at += PIECE_LENGTH) {
      const [piece, isLast] = [text.slice(at, at + PIECE_LENGTH), at + PIECE_LENGTH >= text.length];
      sent.push(this.browser.evaluate(`hearStudio(${JSON.stringify(piece)}, ${isLast})`));
    }
    await Promise.all(sent);
    const { result, error } = await Promise.race([answered, this.browser.lost]);
    if (error !== undefined) throw new UserError(error);
    return result as Awaited<ReturnType<StudioCalls[M]>>;
  }

  close(): Promise<void> {
    return this.browser.close();
  }

  private receive(message: FromStudio): void {
    if (message.type === 'answer') {
      this.waiting.get(message.id)?.(message);
      this.waiting.delete(message.id);
    } else if (message.type === 'asset') {
      // If the browser has gone, the call that needed the file says so.
      answerAssetRequest(this.assets!, message.request)
        .then((reply) => this.call('answerAsset', reply))
        .catch(() => {});
    }
  }
}
