// The entry of the npm package. `types.d.ts` is what users are promised, and the code here is checked against it.
import path from 'node:path';
import { openStored } from '../../core/archive/open';
import { assetsBeside } from '../../core/node/disk-assets';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { about, readBytes } from '../../kit/cli/command';
import '../../registry/cli';
import { OpenDocument } from './document';
import type * as Api from './types';

export { UserError as ScenewrightError } from '../../core/errors';

export const open: typeof Api.open = (file) =>
  about(file, async () => {
    const bytes = await readBytes(file);
    const opened = await ExpandedFile.open(await openStored(bytes), assetsBeside(file));
    return new OpenDocument(path.resolve(file), opened, bytes);
  });
