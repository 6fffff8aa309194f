// What is wrong with a scene's instances.
import { asObject, asString } from '../document/json';
import { checkFile } from '../model/check/check';
import type { Problem } from '../model/check/problem';
import type { Schemas } from '../model/check/schema-errors';
import type { AssetSource } from '../model/files/assets';
import { errorAt, labelOf, nodesUnder, warningAt, type Diagnostic, type Format, type Node } from '../model/nodes/format';
import { instanceMarkOf, isPart, PLACE, prefabLinkOf, stepsOf } from '../model/nodes/instances';
import { parseFile } from '../document/parse';
import { messageOf, UserError } from '../errors';
import type { ExpandedFile } from './expanded-file';

/** As `checkFile`, with what the instances bring. */
export async function checkExpanded(file: ExpandedFile, schemas: Schemas, assets: AssetSource): Promise<Problem[]> {
  const { format, stored } = file;
  if (format === stored.format) return checkFile(stored, schemas, assets);
  const unreadable = await unreadableSources(format, assets);
  return checkFile(stored, schemas, assets, { format, diagnostics: () => [...unreadable, ...nodesUnder(format).flatMap((node) => diagnosticsOf(format, node))] });
}

function diagnosticsOf(format: Format, node: Node): Diagnostic[] {
  const mark = instanceMarkOf(node.value);
  if (!mark || isPart(node.value)) return [];
  const label = `"${labelOf(format, node)}"`;
  if (mark.error) return [errorAt(node, ['threeppAsset', 'path'], `${label} is shown as a box. ${mark.error}`)];
  const lostOverride = format.idOf(node);
  const overrides = (mark.lost ?? []).map(({ id, name, pointer }) => {
    const what = pointer ? `${stepsOf(pointer).join('.')} of "${name}"` : `"${name}"`;
    const message = `${label} overrides ${what}, which ${mark.path} no longer has. The override is kept, and not applied. Reattach or discard it.`;
    return { ...warningAt(node, ['threeppAsset', ...(id ? ['overrides', id] : ['nodes'])], message), lostOverride };
  });
  const strays = (mark.link ? [] : format.childrenOf(node)).flatMap((child) => {
    const { parent, name } = asObject(child.value[PLACE]);
    const message = `"${labelOf(format, child)}" was added to "${asString(name)}", which ${mark.path} no longer has, so it is directly under ${label}. Reattach it, or move it.`;
    return parent === undefined ? [] : [{ ...warningAt(child, [PLACE], message), lostOverride }];
  });
  return [...overrides, ...strays];
}

/** A source that is there, and is no JSON, as in the middle of a merge. */
async function unreadableSources(format: Format, assets: AssetSource): Promise<Diagnostic[]> {
  const nodes = new Map(nodesUnder(format).reverse().map((node) => [prefabLinkOf(node.value), node]));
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
