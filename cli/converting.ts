// What `import` and `export` share.
import fs from 'node:fs/promises';
import path from 'node:path';
import { fromUtf8 } from '../core/document/bytes';
import { UserError } from '../core/errors';
import type { Format, Node } from '../core/formats/format';
import { isRelativePath, withLinks } from '../core/links';
import { writeAtomically } from '../core/node/atomic-write';
import { exportGlb, type ConvertOptions } from '../core/node/converter';
import { assetsBeside } from '../core/node/disk-assets';
import type { Fence } from '../core/node/fence';
import { about, DIST, printable, readBytes } from './command';
import { explainRefusal } from './fences';

export function optionsFor(file: string, fence?: Fence): ConvertOptions {
  return { assets: assetsBeside(file, fence), dist: DIST };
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

export interface Exporting {
  nodes?: Node[];
  fence?: Fence;
}

/** @param input The file that the document came from. */
export async function writeGlb(format: Format, input: string, output: string, what: Exporting = {}): Promise<void> {
  await writeAtomically(output, await exported(format, input, what));
}

export async function writeScene(format: Format, input: string, output: string, what: Exporting): Promise<void> {
  const existing = await existingOutput(input, output);
  if (existing && !/"exportedFrom": /.test(fromUtf8(existing.subarray(0, 256)))) {
    throw new UserError(
      `${output}: This file is not an earlier export, so it was not replaced. Remove it, or choose another name.`,
    );
  }
  // Only the links to scripts are left, and they start at the file that holds them.
  const moved = (link: string): string =>
    path.relative(path.dirname(output), path.join(path.dirname(input), link)).replaceAll('\\', '/');
  const bytes = await exported(format, input, what, true);
  await writeAtomically(
    output,
    withLinks(bytes, (link) => (isRelativePath(link) ? moved(link) : link)),
  );
}

async function exported(
  { tree }: Format,
  input: string,
  { nodes, fence }: Exporting,
  asScene?: boolean,
): Promise<Uint8Array> {
  const source = { file: tree.root.value, handles: tree.handles(), nodes: nodes?.map(({ handle }) => handle), asScene };
  const work = exportGlb(source, optionsFor(input, fence));
  const { bytes, warnings } = await about(input, () => fence?.around(work, explainRefusal) ?? work);
  printWarnings(input, warnings);
  return bytes;
}
