// Serves a site from memory, to this machine alone.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { messageOf } from '../../../core/errors';
import { serialQueue } from '../../../core/serial-queue';
import { hashOf } from '../../../core/node/hash';
import { INDEX, type SiteFiles } from './site';

const TEXT = 'text/plain; charset=utf-8';
const TYPES = new Map(
  Object.entries({
    html: 'text/html; charset=utf-8',
    js: 'text/javascript; charset=utf-8',
    css: 'text/css; charset=utf-8',
    json: 'application/json',
    wasm: 'application/wasm',
    glb: 'model/gltf-binary',
    png: 'image/png',
    jpg: 'image/jpeg',
    jpeg: 'image/jpeg',
    webp: 'image/webp',
    avif: 'image/avif',
    gif: 'image/gif',
    bmp: 'image/bmp',
    wav: 'audio/wav',
    mp3: 'audio/mpeg',
    ogg: 'audio/ogg',
    flac: 'audio/flac',
  }),
);

const hostnameOf = (host: string): string => host.replace(/:\d+$/, '').toLowerCase();

export class PreviewServer {
  /** Other users of the machine, and other pages in the browser, can reach the port. They cannot guess this. */
  private readonly secret = randomBytes(16).toString('hex');
  /** A forwarded port may have any number, so only the name is checked. That is what DNS rebinding would change. */
  private readonly hostnames = new Set(['127.0.0.1', 'localhost', '[::1]']);
  private readonly server = http.createServer((request, response) => void this.answer(request, response));
  private readonly inTurn = serialQueue();
  /** The latest first. The one before it serves a page that is still loading. */
  private builds: SiteFiles[] = [];

  /** @param build Runs each time that the page is asked for. */
  constructor(private readonly build: () => Promise<SiteFiles>) {}

  /** @returns The page's address. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/${this.secret}/`;
  }

  /** For a proxy that passes on the name that the browser used. */
  allowHost(host: string): void {
    this.hostnames.add(hostnameOf(host));
  }

  close(): void {
    this.server.close().closeAllConnections();
    this.builds = [];
  }

  private async answer({ method, url = '', headers }: http.IncomingMessage, response: http.ServerResponse) {
    const send = (status: number, body: string | Uint8Array, more: http.OutgoingHttpHeaders = {}): void => {
      const always = { 'cache-control': 'private, no-cache', 'referrer-policy': 'no-referrer' };
      response.writeHead(status, { ...always, 'x-content-type-options': 'nosniff', 'content-type': TEXT, ...more });
      response.end(body);
    };
    if (!this.hostnames.has(hostnameOf(headers.host ?? ''))) return send(403, 'This preview is for another address.');
    const [, secret, slash, rest] = /^\/([^/?]*)(\/?)([^?]*)/.exec(url) ?? [];
    if (secret !== this.secret) return send(404, 'To see a preview, run "Scenewright: Preview in Browser".');
    if (method !== 'GET' && method !== 'HEAD') return send(405, 'Only GET and HEAD.', { allow: 'GET, HEAD' });
    // Relative, since a proxy may have put folders in front.
    if (!slash) return send(302, '', { location: `${secret}/` });

    const name = rest || INDEX;
    try {
      if (name === INDEX) this.builds = [await this.inTurn(this.build), ...this.builds.slice(0, 1)];
    } catch (error) {
      return send(500, `The preview could not be built.\n\n${messageOf(error)}\n\nCorrect that, and reload this page.`);
    }
    const file = this.builds.find((files) => files.has(name))?.get(name);
    if (!file) return send(404, 'Not found.');
    const etag = `"${hashOf(file.bytes)}"`;
    const type = TYPES.get(path.extname(name).slice(1)) ?? 'application/octet-stream';
    if (headers['if-none-match'] === etag) send(304, '', { etag, 'content-type': type });
    else send(200, file.bytes, { etag, 'content-type': type, 'content-length': file.bytes.length });
  }
}
