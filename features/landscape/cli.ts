import { defineFeature } from '../../core/facet';
import type { Intent } from '../../core/model/intents';
import { FIELD_TABLES, type FieldTable, type TableKey } from '../../core/model/world-format/landscape-fields';
import { isOldLight } from '../../core/model/world-format/versions';
import { UsageError } from '../../kit/cli/command';
import { ASSIGNMENTS, type Assignment } from '../../kit/cli/extension-points';
import { itemsOf, valueFor } from '../../kit/cli/flag-values';

/** Reads keys such as `light.range`, `point.2.width` and `environment.sunDirection`. Nothing for any other. */
function landscapeIntentsFor({ key, typed, isNumber, format, node }: Assignment): Intent[] | undefined {
  const [, prefix = '', ordinal, name = ''] = /^(\w+)\.(?:(\d+)\.)?(.+)$/.exec(key) ?? [];
  if (format.kind === 'scene' || !Object.hasOwn(FIELD_TABLES, prefix)) return undefined;
  const table = prefix as TableKey;
  const { fields, list }: FieldTable = FIELD_TABLES[table];
  if (Boolean(list) !== Boolean(ordinal))
    throw new UsageError(`"${key}" cannot be set. Write it as ${prefix}.${list ? '1.' : ''}${name}.`);

  const isVector = Object.hasOwn(fields, `${name}X`);
  if (!isVector && !Object.hasOwn(fields, name)) {
    const known = new Set(Object.entries(fields).map(([each, { row }]) => (row ? each.slice(0, -1) : each)));
    throw new UsageError(`${prefix} has no field "${name}". It has ${[...known].join(', ')}.`);
  }
  const parts = isVector ? itemsOf(typed) : [typed];
  if (isVector && parts.length !== 3)
    throw new UsageError(`${key} takes three numbers, such as ${key}=1,0.5,2, not "${typed}".`);

  return parts.map((part, axis): Intent => {
    const field = isVector ? name + 'XYZ'.charAt(axis) : name;
    const value = valueFor({ ...fields[field]!, label: key }, part, isNumber);
    return table === 'light' && isOldLight(format, node)
      ? { kind: 'entityField', nodes: [node.handle], field: field === 'color' ? 'lightColor' : field, value }
      : { kind: 'landscapeField', node: node.handle, table, item: Number(ordinal ?? 1) - 1, field, value };
  });
}

export default defineFeature(ASSIGNMENTS.of([{ read: landscapeIntentsFor }]));
