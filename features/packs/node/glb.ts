import { withDoubles } from '../../../core/document/exact-numbers';
import type { JsonObject } from '../../../core/document/json';
import { presentFile } from '../../../core/model/formats/open';
import { exportGlb, type ConvertOptions } from '../../../core/node/converter';

/** @param content As the importer gives it. */
export async function contentToGlb(content: JsonObject, options: ConvertOptions): Promise<Uint8Array> {
  const { tree } = presentFile(withDoubles(content));
  return (await exportGlb({ file: tree.root.value, handles: tree.handles() }, options)).bytes;
}
