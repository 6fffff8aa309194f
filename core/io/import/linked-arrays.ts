import { asString, type JsonObject } from '../../document/json';
import { shortFloats } from '../../document/numbers';
import { UserError } from '../../errors';
import { linkedAttributes } from '../../model/scene-format/external-content';
import { withArrays } from '../../scene/objects/buffers';
import { whyMissing } from './linked-files';

const LINK_KEYS = ['url', 'byteOffset', 'byteLength'];

/**
 * A geometry with the numbers that it keeps in files, as one from an unpacked threepp archive does.
 * @param read Gives nothing for a file that is missing.
 */
export async function withLinkedArrays(
  entry: JsonObject,
  read: (url: string) => Promise<Uint8Array | undefined>,
): Promise<JsonObject> {
  const files = new Map<string, Uint8Array>();
  for (const url of new Set(linkedAttributes(entry).map(({ attribute }) => asString(attribute.url)))) {
    const bytes = await read(url);
    if (!bytes) throw new UserError(`Its data file ${whyMissing(url)}.`);
    files.set(url, bytes);
  }
  if (!files.size) return entry;
  const inline = (key: string, value: unknown): unknown => {
    if (value instanceof Float32Array) return shortFloats(value);
    return ArrayBuffer.isView(value) ? [...(value as Uint32Array)] : LINK_KEYS.includes(key) ? undefined : value;
  };
  const { data } = withArrays(entry, (url) => files.get(url)!);
  return { ...entry, data: JSON.parse(JSON.stringify(data, inline)) as JsonObject };
}
