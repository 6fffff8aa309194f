// What `import` and `export` share.
import type { Format, Node } from '../../core/model/nodes/format';
import { EXPORTED_SCENE, GLB } from '../../core/model/output-kinds';
import { exportGlb } from '../../core/node/converter';
import type { Inputs } from '../../core/node/inputs';
import type { PathAllowlist } from '../../core/node/path-allowlist';
import { explainRefusal } from './allowlists';
import { about, DIST, printable } from './command';
import { writeDocument, writeOutput } from './outputs';

export function printWarnings(file: string, warnings: readonly string[]): void {
  for (const warning of warnings) console.error(printable(`${file}: warning: ${warning}`));
}

export interface ExportOptions {
  inputs: Inputs;
  nodes?: Node[];
  allowlist?: PathAllowlist;
  isCompressed?: boolean;
}

/** @param input The file that the document came from. */
export async function writeGlb(format: Format, input: string, output: string, options: ExportOptions): Promise<void> {
  await writeOutput(output, await exported(format, input, options), GLB, options.inputs);
}

export async function writeScene(format: Format, input: string, output: string, options: ExportOptions): Promise<void> {
  await writeDocument({ from: input, to: output, inputs: options.inputs, replaces: () => EXPORTED_SCENE }, () =>
    exported(format, input, options, true),
  );
}

async function exported(
  { tree }: Format,
  input: string,
  options: ExportOptions,
  asScene?: boolean,
): Promise<Uint8Array> {
  const { inputs, nodes, allowlist, isCompressed } = options;
  const source = {
    file: tree.root.value,
    handles: tree.handles(),
    nodes: nodes?.map(({ handle }) => handle),
    asScene,
    isCompressed,
  };
  const work = exportGlb(source, { assets: inputs.assetsBeside(input, allowlist), dist: DIST });
  const { bytes, warnings } = await about(input, () => allowlist?.around(work, explainRefusal) ?? work);
  printWarnings(input, warnings);
  return bytes;
}
