import { componentKeys } from 'scenewright:build';
import type { Object3D } from 'three';
import { getOrInsert } from '../core/collections';
import { asList, asObject, asString, type JsonObject } from '../core/document/json';
import { UserError } from '../core/errors';
import { entriesOf, type Component } from '../core/model/components/component';
import { findNode } from '../core/model/nodes/find-node';
import type { Node } from '../core/model/nodes/format';
import type { Content } from './load/content';
import type { Query } from './types';

/** Finds a level's nodes. */
export class Queries {
  private readonly found = new Map<string, Node>();

  constructor(private readonly content: Content) {}

  objectOf = ({ handle }: Node): Object3D => this.content.graph.objectOf(handle)!;

  /** The node that a name, an id or an object stands for. */
  nodeFor(wanted: Object3D | string): Node {
    if (typeof wanted === 'string') return this.named(wanted);
    const node = this.ownerOf(wanted);
    if (node) return node;
    throw new UserError(`"${wanted?.name}" is not an object of this level. After a reload, find it again.`);
  }

  ownerOf(object: Object3D): Node | undefined {
    const { graph } = this.content;
    const node = graph.nodeOf(object);
    return node && graph.format.tree.find(node.handle) === node ? node : undefined;
  }

  findAll(query: Query): Object3D[] {
    const { name, tag, component: key, ...others } = query;
    // A query that is not understood would match every node.
    if (Object.keys(others).length)
      throw new UserError(`findAll takes { name, tag, component }, not ${JSON.stringify(query)}.`);
    const { format } = this.content.graph;
    const component = key === undefined ? undefined : this.declarationOf(key);
    const matches = (node: Node): boolean =>
      (name === undefined || this.objectOf(node).name.normalize() === name.normalize()) &&
      (tag === undefined || tagsOf(this.objectOf(node)).includes(tag)) &&
      (key === undefined || Boolean(component?.isOn(entriesOf(format, node))));
    return this.content.nodes.filter(matches).map(this.objectOf);
  }

  component(wanted: Object3D | string, key: string): Record<string, unknown> | undefined {
    const entries = entriesOf(this.content.graph.format, this.nodeFor(wanted));
    const component = this.declarationOf(key);
    return component?.isOn(entries) ? component.valuesOf(entries, component.fieldsOf(entries)) : undefined;
  }

  /** By the file's ids and names, and else by a name that the user has given. */
  private named(wanted: string): Node {
    try {
      return getOrInsert(this.found, wanted, () => findNode(this.content.graph.format, wanted, ''));
    } catch (error) {
      const renamed = this.content.nodes.filter((node) => this.objectOf(node).name === wanted);
      if (renamed.length === 1) return renamed[0]!;
      throw error;
    }
  }

  private declarationOf(key: string): Component | undefined {
    if (componentKeys.includes(key)) return this.content.components.find((each) => each.key === key);
    throw new UserError(`There is no component "${key}". Choose from ${componentKeys.join(', ')}.`);
  }
}

/** They are in userData, as a list or with commas. An entity's are under `bloom`. */
function tagsOf(object: Object3D): unknown[] {
  // Reading the userData that a lean object lacks would have it make all of its members.
  const { tags, bloom } = Object.hasOwn(object, 'userData') ? (object.userData as JsonObject) : ({} as JsonObject);
  const typed = asString(tags)
    .split(',')
    .map((each) => each.trim());
  return [...asList(tags), ...asList(asObject(bloom).tags), ...typed.filter(Boolean)];
}
