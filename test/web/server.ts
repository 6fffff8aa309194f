// A static host on loopback, with no special headers but a strict content security policy.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json' };
/** No `eval`, and no other host. Images are decoded from blobs. */
export const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'";

/** @param folders The folder for each start of a path, such as `{ '/games/yard/': site }`. */
export async function serve(folders) {
  /** The paths that were asked for. */
  const requests = [];
  /** Answers that replace a file's, by its path. */
  const answers = new Map();
  const server = http.createServer(({ url }, response) => {
    const wanted = decodeURIComponent(new URL(url, 'http://host').pathname).replace(/\/$/, '/index.html');
    requests.push(wanted);
    if (answers.has(wanted)) return answers.get(wanted)(response);
    const start = Object.keys(folders).find((each) => wanted.startsWith(each));
    fs.readFile(start ? path.join(folders[start], wanted.slice(start.length)) : '', (error, bytes) => {
      if (error) return response.writeHead(404).end();
      const type = TYPES[path.extname(wanted)] ?? 'application/octet-stream';
      const headers = { 'content-type': type, 'content-length': bytes.length, 'content-security-policy': POLICY };
      response.writeHead(200, headers).end(bytes);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, answers, close };
}
