import { componentKeys } from 'scenewright:build';
import type { Object3D } from 'three';
import { getOrInsert } from '../core/collections';
import { asList, asObject, asString } from '../core/document/json';
import { UserError } from '../core/errors';
import { entriesOf, type Component } from '../core/model/components/component';
import { findNode } from '../core/model/nodes/find-node';
import type { Node } from '../core/model/nodes/format';
import type { Content } from './load/content';
import type { Query } from './types';

/** Finds a level's nodes by what its file says of them. */
export class Queries {
  private readonly found = new Map<string, Node>();

  constructor(private readonly content: Content) {}

  objectOf = ({ handle }: Node): Object3D => this.content.graph.objectOf(handle)!;

  /** The node that a name, an id or an object stands for. */
  nodeFor(wanted: Object3D | string): Node {
    const { graph } = this.content;
    if (typeof wanted === 'string') return getOrInsert(this.found, wanted, () => findNode(graph.format, wanted, ''));
    const node = this.ownerOf(wanted);
    if (node) return node;
    throw new UserError(`"${wanted?.name}" is not an object of this level. After a reload, find it again.`);
  }

  ownerOf(object: Object3D): Node | undefined {
    const { graph } = this.content;
    const node = graph.nodeOf(object);
    return node && graph.format.tree.find(node.handle) === node ? node : undefined;
  }

  findAll({ name, tag, component: key }: Query): Object3D[] {
    const { format } = this.content.graph;
    const component = key === undefined ? undefined : this.declarationOf(key);
    const matches = (node: Node): boolean =>
      (name === undefined || format.nameOf(node).normalize() === name.normalize()) &&
      (tag === undefined || tagsOf(node).includes(tag)) &&
      (key === undefined || Boolean(component?.isOn(entriesOf(format, node))));
    return this.content.nodes.filter(matches).map(this.objectOf);
  }

  component(wanted: Object3D | string, key: string): Record<string, unknown> | undefined {
    const entries = entriesOf(this.content.graph.format, this.nodeFor(wanted));
    const component = this.declarationOf(key);
    return component?.isOn(entries) ? component.valuesOf(entries, component.fieldsOf(entries)) : undefined;
  }

  private declarationOf(key: string): Component | undefined {
    if (componentKeys.includes(key)) return this.content.components.find((each) => each.key === key);
    throw new UserError(`There is no component "${key}". Choose from ${componentKeys.join(', ')}.`);
  }
}

/** A scene has them in userData, as a list or with commas, or under `bloom` if it was exported from a world. */
function tagsOf({ value }: Node): unknown[] {
  const { tags, bloom } = asObject(value.userData);
  const typed = asString(tags)
    .split(',')
    .map((each) => each.trim());
  return [...asList(value.tags), ...asList(tags), ...asList(asObject(bloom).tags), ...typed.filter(Boolean)];
}
