import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import type { Layout } from '../../protocol/editor';

/** The folder of the built files. */
export const distOf = ({ extensionUri }: vscode.ExtensionContext): vscode.Uri =>
  vscode.Uri.joinPath(extensionUri, 'dist');

/** No text from a document goes into the HTML. The page gets that by message. */
export function loadPage(
  webview: vscode.Webview,
  dist: vscode.Uri,
  { page = 'webview', layout = {}, memory = {} }: { page?: string; layout?: Partial<Layout>; memory?: object },
): void {
  const nonce = randomBytes(16).toString('base64');
  const source = webview.cspSource;
  const url = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const data = (value: object): string => encodeURIComponent(JSON.stringify(value));
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'wasm-unsafe-eval'`,
    'worker-src blob:',
    `connect-src ${source} blob:`,
    'img-src blob:',
    `style-src ${source}`,
    `font-src ${source}`,
  ];
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <title>Scenewright</title>
    <link rel="stylesheet" href="${url(`${page}.css`)}">
  </head>
  <body data-dist="${url('')}" data-layout="${data(layout)}" data-memory="${data(memory)}">
    <div id="app"></div>
    <script type="module" nonce="${nonce}" src="${url(`${page}.js`)}"></script>
  </body>
</html>`;
}
