// The part of the JSON Schemas that follows from the components' declarations.
import type { JsonObject } from '../../core/document/json';
import type { Component } from '../../core/model/components/component';
import { describeField, isNodeField } from '../../core/model/components/fields';
import { COMPONENTS } from '../../core/model/components/registry';
import '../../registry/model';

/** They give no `type`, because another program's value under one of these keys is kept, and is no error. */
function entriesOf(component: Component): [string, JsonObject][] {
  const { key, label, fields = {}, otherEntries = {} } = component;
  const all = Object.entries(fields);
  const refs = all.flatMap(([, field]): [string, string][] =>
    isNodeField(field) ? [[field.pick.entry, `${label}: the name of the node that is its ${field.label}.`]] : [],
  );
  const others = [...refs, ...Object.entries(otherEntries)].map(([entry, description]): [string, JsonObject] => [
    entry,
    { description },
  ]);
  if (!all.length) return others;
  const [entry, example] = Object.entries(component.add(() => undefined)).find(
    ([name]) => !Object.hasOwn(otherEntries, name),
  ) ?? [key];
  const lines = all
    .filter(([name]) => new RegExp(`(^|;)${name}=`).test(example as string))
    .map(([name, field]) => `${name}: ${field.type === 'toggle' ? '1 or 0' : describeField(field)}`);
  const description = [`${label}, as name=value pairs between semicolons.`, ...lines].join('\n');
  return [[entry, { description, examples: [example!] }], ...others];
}

export const componentEntries = (): JsonObject => Object.fromEntries(COMPONENTS.all.flatMap(entriesOf));
