import type { Spacing } from './edit';
import type { TextContainer } from './source-text';
import type { TextStyle } from './text-style';

/**
 * The gaps for a new member at `index`, copied from its neighbors.
 * @param emptyIndent For a container with no members: the indentation of its line, or `undefined` to stay on that line.
 */
export function spacingForInsert(
  { gaps, members }: TextContainer,
  index: number,
  style: TextStyle,
  emptyIndent: string | undefined,
): Spacing {
  const without = gaps[index]!;
  if (!members.length) {
    if (emptyIndent === undefined || !style.lineEnd) return { without, around: ['', ''] };
    const closingLine = style.lineEnd + emptyIndent;
    return { without, around: [closingLine + style.indent, closingLine] };
  }
  const opening = gaps[0]!;
  const nearestSeparator = gaps[Math.min(Math.max(index, 1), members.length - 1)]!;
  const separator = members.length > 1 ? nearestSeparator : /[\r\n]/.test(opening) ? `,${opening}` : style.comma;
  return { without, around: index === 0 ? [without, separator] : [separator, without] };
}

export function spacingForRemove({ gaps, members }: TextContainer, index: number): Spacing {
  const around = [gaps[index]!, gaps[index + 1]!] as const;
  if (members.length === 1) return { around, without: '' };
  return { around, without: index === members.length - 1 ? around[1] : around[0] };
}
