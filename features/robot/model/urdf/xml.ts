import { DOMParser, type Element } from '@xmldom/xmldom';
import { messageOf, UserError } from '../../../../core/errors';

/** An element that remembers where it was written, through includes and macros. */
export interface Tag {
  name: string;
  attributes: Map<string, string>;
  children: Tag[];
  /** Empty for the file that was asked for. */
  file: string;
  line: number;
}

/** An error whose message has the file and line already, so callers pass it on unchanged. */
export class PlacedError extends UserError {}

export function errorAt({ file, line }: Pick<Tag, 'file' | 'line'>, complaint: string): PlacedError {
  return new PlacedError(`${file ? `${file}, line` : 'Line'} ${line}: ${complaint}`);
}

export const childrenNamed = (tag: Tag | undefined, name: string): Tag[] =>
  tag?.children.filter((child) => child.name === name) ?? [];
export const childNamed = (tag: Tag | undefined, name: string): Tag | undefined => childrenNamed(tag, name)[0];

export function parseXml(text: string, file: string): Tag {
  // ROS takes prefixes that nothing declares, and a declaration that comes after a blank line or a comment.
  const prefixes = [...text.matchAll(/[<\s]([a-z_][\w.-]*):[a-z_]/gi)].map(([, prefix]) => prefix!);
  const xmlns = Object.fromEntries(prefixes.filter((each) => !/^xml/.test(each)).map((each) => [each, each]));
  const plain = text.replace(/<\?xml\s[^]*?\?>|<!--[^]*?-->/g, (skipped) => skipped.replace(/[^\n]/g, ''));
  let problem: PlacedError | undefined;
  const onError = (_: string, message: string, { locator }: { locator?: { lineNumber?: number } }): void => {
    if (message.includes('replacement character')) return;
    const reason = message.split('\n')[0]!.slice(0, 160);
    problem ??= errorAt(
      { file, line: locator?.lineNumber || 1 },
      `The XML is not well formed (${reason}). Correct it.`,
    );
  };
  try {
    const { documentElement } = new DOMParser({ onError, xmlns }).parseFromString(plain, 'application/xml');
    if (!problem) return tagOf(documentElement!, file);
  } catch (error) {
    onError('', messageOf(error), {});
  }
  throw problem!;
}

function tagOf(element: Element, file: string): Tag {
  return {
    name: element.nodeName,
    attributes: new Map([...element.attributes].map(({ name, value }) => [name, value])),
    children: [...element.childNodes].flatMap((child) => (child.nodeType === 1 ? [tagOf(child as Element, file)] : [])),
    file,
    line: element.lineNumber ?? 1,
  };
}
