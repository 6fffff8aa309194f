import fs from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

/**
 * Compresses the large files that the editor's page fetches. VS Code relays each byte to a webview, and slowly.
 * @param {string[]} files
 * @param {string} folder
 */
export async function pack(files, folder) {
  await fs.mkdir(folder, { recursive: true });
  await Promise.all(
    files.map(async (file) => {
      const packed = await promisify(gzip)(await fs.readFile(file));
      await fs.writeFile(path.join(folder, `${path.basename(file)}.gz`), packed);
    }),
  );
}
