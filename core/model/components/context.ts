// Builds a node's `ComponentContext`, and collects its components' warnings.
import { asString } from '../../document/json';
import { nodesUnder, type Format, type Node } from '../nodes/format';
import { entriesOf, type Component } from './component';
import { isNodeField, type NodeField } from './fields';
import { NodeNames } from './node-names';
import type { ComponentContext } from './traits';

export function contextOf(format: Format, node: Node, names = new NodeNames(format)): ComponentContext {
  return { format, node, names, entries: entriesOf(format, node) };
}

/** The nodes that may have a component. */
export const nodesWithUserData = (format: Format): Node[] =>
  nodesUnder(format).filter(({ value }) => value.userData !== undefined);

export function nodeFieldsOf({ fields = {} }: Component): NodeField[] {
  return Object.values(fields).filter(isNodeField);
}

/** All that is wrong with one component of a node, each with the userData entry that it is about. */
export function warningsOf(component: Component, context: ComponentContext): { entry: string; text: string }[] {
  const { node, entries, names } = context;
  const about = (text: string) => ({ entry: component.key, text });
  const problems = component.problems(entries).map(about);
  if (!component.isOn(entries)) return problems;
  const unresolved = nodeFieldsOf(component).flatMap((field) => {
    const { entry, isBelow } = field.pick;
    const reference = asString(entries(entry));
    if (!reference || names.picked(node, field)) return [];
    const text = `${field.label} is "${reference}", but no node ${isBelow ? 'below it ' : ''}has that name. Pick another.`;
    return [{ entry, text }];
  });
  return [...problems, ...unresolved, ...(component.diagnostics?.(context) ?? []).map(about)];
}
