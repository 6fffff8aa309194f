// What the commands that add a node share.
import fs from 'node:fs/promises';
import path from 'node:path';
import { openStored } from '../../core/archive/open';
import { UserError } from '../../core/errors';
import { parseTypedNumber } from '../../core/model/components/fields';
import { kindByName } from '../../core/model/formats/open';
import { starterFile } from '../../core/model/formats/starters';
import type { Intent } from '../../core/model/intents';
import { findNode } from '../../core/model/nodes/find-node';
import { labelOf, nodeFor } from '../../core/model/nodes/format';
import type { Vec3 } from '../../core/model/nodes/transform';
import { Library } from '../../core/model/world-format/library';
import { assetsBeside } from '../../core/node/disk-assets';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { about, printable, TEXT, UsageError } from './command';
import { printWarnings } from './converting';
import type { AddTarget } from './extension-points';
import { itemsOf } from './flag-values';
import { writeDocument } from './outputs';

export const PLACE_FLAGS = { at: TEXT, parent: TEXT };

export const PLACE_USAGE = `  --at X,Y,Z              Where it stands in the world (default 0,0,0)
  --parent NODE           The name or id of the node to put it under`;

export function pointOf(typed = '0,0,0'): Vec3 {
  const numbers = itemsOf(typed).map(parseTypedNumber);
  if (numbers.length === 3 && numbers.every((each) => Number.isFinite(Math.fround(each ?? NaN))))
    return numbers as Vec3;
  throw new UsageError(`--at takes three numbers, such as 1,0,2, not "${typed}".`);
}

/** Prints the new node's name, which may have got a number. A file that is not there starts as it does in the editor. */
export async function addToFile(
  file: string,
  flags: { at?: string; parent?: string },
  intentsFor: (target: AddTarget) => Promise<Intent[]>,
): Promise<void> {
  const at = pointOf(flags.at);
  if (!(await fs.stat(path.dirname(file)).catch(() => undefined)))
    throw new UserError(`${file}: Its folder does not exist.`);
  const warnings = new Set<string>();
  let name = '';
  await writeDocument({ from: file }, (current) =>
    about(file, async () => {
      const [bytes, assets] = [
        current?.length ? current : starterFile(kindByName(file), path.basename(file)),
        assetsBeside(file),
      ];
      const opened = await ExpandedFile.open(await openStored(bytes), assets);
      const { format } = opened;
      const parent = flags.parent === undefined ? undefined : findNode(format, flags.parent).handle;
      const intents = await intentsFor({ file, format, at, parent, warn: (message) => warnings.add(message) });
      const { added, notes } = await opened.editPrepared(intents, assets, new Library(assets));
      for (const note of notes) warnings.add(note);
      name = labelOf(opened.format, nodeFor(opened.format, added[0]!));
      return opened.stored.document.bytes();
    }),
  );
  printWarnings(file, [...warnings]);
  console.log(printable(name));
}
