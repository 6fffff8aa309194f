// What is wrong with a scene's instances.
import { parseFile } from '../document/parse';
import { messageOf, UserError } from '../errors';
import { checkFile } from '../model/check/check';
import type { Problem } from '../model/check/problem';
import type { Schemas } from '../model/check/schema-errors';
import type { AssetSource } from '../model/files/assets';
import { errorAt, labelOf, nodesUnder, type Diagnostic, type Format } from '../model/nodes/format';
import { prefabLinkOf } from '../model/nodes/instances';
import type { ExpandedFile } from './expanded-file';
import { instanceDiagnostics } from './lost-overrides';

/** As `checkFile`, with what the instances bring. */
export async function checkExpanded(file: ExpandedFile, schemas: Schemas, assets: AssetSource): Promise<Problem[]> {
  const { format, stored } = file;
  if (format === stored.format) return checkFile(stored, schemas, assets);
  const unreadable = await unreadableSources(format, assets);
  return checkFile(stored, schemas, assets, {
    format,
    diagnostics: () => [...unreadable, ...nodesUnder(format).flatMap((node) => instanceDiagnostics(format, node))],
  });
}

/** A source that is there, and is no JSON, as in the middle of a merge. */
async function unreadableSources(format: Format, assets: AssetSource): Promise<Diagnostic[]> {
  const nodes = new Map(
    nodesUnder(format)
      .reverse()
      .map((node) => [prefabLinkOf(node.value), node]),
  );
  const found: Diagnostic[] = [];
  for (const [link, node] of nodes) {
    try {
      if (link && (await assets.exists(link))) parseFile(await assets.read(link));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = `"${labelOf(format, node)}" is shown as a box, because ${link} cannot be read. ${messageOf(error)}`;
      found.push(errorAt(node, ['threeppAsset', 'path'], message));
    }
  }
  return found;
}
