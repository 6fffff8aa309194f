import type { ComponentChildren } from 'preact';
import type { Node } from '../../../core/model/nodes/format';
import {
  FIELD_TABLES,
  type FieldTable,
  type StoredField,
  type TableKey,
} from '../../../core/model/world-format/landscape-fields';
import { FieldRow, VectorRow } from '../../../kit/editor/controls/field-row';
import { settingOf, type ControlProps } from '../../../kit/editor/controls/setting';

interface Props {
  nodes: readonly Node[];
  table: TableKey;
  /** The index of the layer or the point. */
  item?: number;
  /** Buttons at the end of a row, by the name of its field. */
  actions?: Record<string, ComponentChildren>;
}

/** The fields of one table, across the selection. */
export function FieldRows({ nodes, table, item, actions }: Props) {
  const { fields, label }: FieldTable = FIELD_TABLES[table];
  const owner = item === undefined ? undefined : `${label} ${item + 1}`;
  const controlFor = ([name, field]: [string, StoredField]): ControlProps => ({
    name: owner && `${owner} ${field.label}`,
    setting: settingOf(
      field,
      nodes,
      ({ value }) => field.read(value, item ?? 0),
      (alike, value) =>
        alike.map(({ handle: node }) => ({ kind: 'landscapeField', node, table, item, field: name, value })),
    ),
  });
  const named = Object.entries(fields);
  return named.map((one) => {
    const [name, { row, unit, hint }] = one;
    const action = actions?.[name] && <span class="row-actions">{actions[name]}</span>;
    if (!row) return <FieldRow key={name} {...controlFor(one)} action={action} />;
    const axes = named.filter(([, other]) => other.row === row);
    return (
      axes[0] === one && <VectorRow key={name} label={owner ?? row} {...{ unit, hint }} axes={axes.map(controlFor)} />
    );
  });
}
