// What `import` and `export` share.
import fs from 'node:fs/promises';
import { fromUtf8 } from '../core/document/bytes';
import { UserError } from '../core/errors';
import type { Format, Node } from '../core/formats/format';
import { writeAtomically } from '../core/node/atomic-write';
import { exportGlb, type ConvertOptions } from '../core/node/converter';
import { assetsBeside } from '../core/node/disk-assets';
import { about, DIST, printable, readBytes } from './command';

export function optionsFor(file: string): ConvertOptions {
  return { assets: assetsBeside(file), dist: DIST };
}

export function printWarnings(file: string, warnings: readonly string[]): void {
  for (const warning of warnings) console.error(printable(`${file}: warning: ${warning}`));
}

/** What `output` holds now: nothing if it is new or empty. It must not be `input` under any name. */
export async function existingOutput(input: string, output: string): Promise<Uint8Array | undefined> {
  const [source, target] = await Promise.all(
    [input, output].map((file) => fs.stat(file, { bigint: true }).catch(() => undefined)),
  );
  if (!target) return undefined;
  if (source?.ino === target.ino && source.dev === target.dev) {
    throw new UserError(`${output}: This is the input file, so nothing was written. Choose another name.`);
  }
  return target.size || target.isDirectory() ? about(output, () => readBytes(output)) : undefined;
}

export async function requireGlbOrNothing(input: string, output: string): Promise<void> {
  const existing = await existingOutput(input, output);
  if (existing && fromUtf8(existing.subarray(0, 4)) !== 'glTF') {
    throw new UserError(
      `${output}: This file is not a GLB, so it was not replaced. Remove it, or choose another name.`,
    );
  }
}

/** @param input The file that the document came from. */
export async function writeGlb({ tree }: Format, input: string, output: string, nodes?: Node[]): Promise<void> {
  const source = { file: tree.root.value, handles: tree.handles(), nodes: nodes?.map(({ handle }) => handle) };
  const { bytes, warnings } = await about(input, () => exportGlb(source, optionsFor(input)));
  printWarnings(input, warnings);
  await writeAtomically(output, bytes);
}
