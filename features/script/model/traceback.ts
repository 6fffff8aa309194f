import { entriesOf } from '../../../core/model/components/component';
import { script } from '../../../core/model/components/script';
import { labelOf, nodesUnder, type Format } from '../../../core/model/nodes/format';
import type { LogEntry } from '../../../core/runtime/context/protocol';
import type { SourceTarget } from './calls';
import { sourceKeyOf } from './sources';

const PLACE = /(File "[^\n]+?", line \d+|(?<= at )line \d+)/;

/** Splits a script's error into text, and places that can be opened. */
export function tracebackParts(
  format: Format,
  { text, node, source, isGenerator }: LogEntry,
): { text: string; target?: SourceTarget }[] {
  function targetOf(place: string): SourceTarget | undefined {
    const [, file, digits] = /^(?:File "(.+)", )?line (\d+)$/.exec(place)!;
    const line = Number(digits);
    if (file === undefined) {
      if (source?.line !== line || node === undefined) return undefined;
      return source.path ? { path: source.path, line } : { node, key: sourceKeyOf(isGenerator), line };
    }
    // The standard library is in Python's own memory, where no tab can show it.
    if (!file.startsWith('<')) return /^\/lib\/python/.test(file) ? undefined : { path: file, line };
    if (file.startsWith('<generator:') && node !== undefined) return { node, key: 'generatorSource', line };
    const owner = inlineOwner(format, file);
    return owner && { node: owner.handle, key: 'scriptSource', line };
  }
  return text.split(PLACE).map((part, i) => ({ text: part, target: i % 2 ? targetOf(part) : undefined }));
}

/** Play calls the second "Crate" with an inline script `<inline:Crate#2>`. */
function inlineOwner(format: Format, file: string) {
  const counts = new Map<string, number>();
  return nodesUnder(format).find((node) => {
    if (!script.inlineSource(entriesOf(format, node))) return false;
    const label = labelOf(format, node);
    const count = counts.set(label, (counts.get(label) ?? 0) + 1).get(label)!;
    return file === `<inline:${label}${count > 1 ? `#${count}` : ''}>`;
  });
}
