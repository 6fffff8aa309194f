import fs from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

/**
 * Gzips the large files that pages fetch. VS Code relays each byte to a webview slowly, and many static hosts compress no WASM.
 * They do not end in `.gz`, which some servers have the browser unpack.
 * @param {string[]} files
 * @param {string} folder
 */
export async function pack(files, folder) {
  await fs.mkdir(folder, { recursive: true });
  await Promise.all(
    files.map(async (file) => {
      const packed = await promisify(gzip)(await fs.readFile(file));
      await fs.writeFile(path.join(folder, `${path.basename(file)}.bin`), packed);
    }),
  );
}
