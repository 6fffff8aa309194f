import { parseTypedNumber, type FieldValue } from '../core/model/components/fields';
import type { Intent } from '../core/model/intents';
import { tagsOf } from '../core/model/world-format/entities';
import { ENTITY_FIELDS } from '../core/model/world-format/entity-fields';
import { UsageError } from '../kit/cli/command';
import type { Assignment } from '../kit/cli/extension-points';
import { itemsOf, valueFor } from '../kit/cli/flag-values';

/** Reads a `KEY=VALUE` that only worlds and prefabs have. Nothing for any other. */
export function worldIntentsFor({ key, typed, isNumber, format, node }: Assignment): Intent[] | undefined {
  if (format.kind === 'scene') return undefined;
  const nodes = [node.handle];
  const set = (field: string, value: FieldValue): Intent => ({ kind: 'entityField', nodes, field, value });
  const setEach = (fields: string[], fewest: number, example: string): Intent[] => {
    const numbers = itemsOf(typed).map(parseTypedNumber);
    if (numbers.length < fewest || numbers.length > fields.length || numbers.includes(undefined))
      throw new UsageError(`${key} takes numbers, such as ${key}=${example}, not "${typed}".`);
    return numbers.map((number, i) => set(fields[i]!, number!));
  };

  if (key === 'id' || key === 'modelRef' || key === 'prefabRef') return [set(key, typed)];
  if (key === 'tags') {
    const tags = typed.split(',').flatMap((tag) => tag.trim() || []);
    const old = tagsOf(node.value);
    // The first tag decides a placeholder's color, so the order counts.
    const kept = old.findIndex((tag, i) => tag !== tags[i]);
    const leaving = kept < 0 ? [] : old.slice(kept);
    return [false, true].flatMap((isOn) =>
      (isOn ? tags : leaving).map((tag): Intent => ({ kind: 'tag', nodes, tag, isOn })),
    );
  }
  if (key === 'tint') {
    if (!typed) return [set('tinted', false)];
    const color =
      itemsOf(typed).length > 1
        ? setEach(['red', 'green', 'blue', 'opacity'], 3, '1,0.5,0.5,1')
        : [set('tint', valueFor(ENTITY_FIELDS.tint!, typed, isNumber))];
    return [set('tinted', true), ...color];
  }
  const [, end] = /^bounds\.(min|max)$/.exec(key) ?? [];
  if (end) return setEach([`${end}X`, `${end}Y`, `${end}Z`], 3, '-50,-10,-50');
  if (!/^metadata\../s.test(key)) return undefined;
  if (node !== format.root)
    throw new UsageError(`Only the world itself has metadata. Name "${format.idOf(format.root)}" as the node.`);
  return [{ kind: 'metadata', key: key.slice('metadata.'.length), value: typed || undefined }];
}
