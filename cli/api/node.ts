import { keepingDigits } from '../../core/document/exact-numbers';
import type { Json } from '../../core/document/json';
import type { Handle } from '../../core/document/record-tree';
import { UserError } from '../../core/errors';
import { entriesOf } from '../../core/model/components/component';
import { findComponent } from '../../core/model/components/registry';
import type { Intent } from '../../core/model/intents';
import { nodeFor, type Format, type Node } from '../../core/model/nodes/format';
import { toDegrees, withoutNoise } from '../../core/model/nodes/transform';
import { REIMPORTERS } from '../../kit/cli/extension-points';
import { fieldsOf, inOrderOfEffect, intentsFor } from '../assignments';
import { requireStorable, userDataIntent } from '../user-data-assignment';
import type { OpenDocument } from './document';
import type * as Api from './types';

/** Holds a handle and looks its node up on each use, so it stays valid across edits and an undone removal. */
export class DocumentNode implements Api.SceneNode {
  readonly #document: OpenDocument;

  constructor(
    document: OpenDocument,
    readonly handle: Handle,
  ) {
    this.#document = document;
  }

  get id(): string {
    return this.format.idOf(this.node);
  }

  get name(): string {
    return this.format.nameOf(this.node);
  }

  get type(): string {
    return this.format.typeOf(this.node).label;
  }

  get parent(): DocumentNode | undefined {
    const parent = this.format.parentOf(this.node);
    return parent && this.#document.nodeFor(parent.handle);
  }

  get children(): DocumentNode[] {
    return this.format.childrenOf(this.node).map(({ handle }) => this.#document.nodeFor(handle));
  }

  get position(): Api.Vec3 {
    return [...this.format.transformOf(this.node).position];
  }

  get rotation(): Api.Vec3 {
    return this.format.transformOf(this.node).rotation.map((angle) => withoutNoise(toDegrees(angle))) as Api.Vec3;
  }

  get scale(): Api.Vec3 {
    return this.format.transformOf(this.node).scale.map(withoutNoise) as Api.Vec3;
  }

  userData(key: string): Api.Json | undefined {
    return structuredClone(this.format.entryOf(this.node, key)) as Api.Json | undefined;
  }

  async component(key: string): Promise<Record<string, unknown> | undefined> {
    const [component, entries] = [findComponent(key), entriesOf(this.format, this.node)];
    if (!component) throw new UserError(`There is no component called "${key}".`);
    if (!component.isOn(entries)) return undefined;
    const fields = await fieldsOf(component, this.format, this.node, this.#document.assets);
    return structuredClone(component.valuesOf(entries, fields));
  }

  async set({ parent, ...changes }: Api.NodeChanges): Promise<void> {
    const isNode = typeof parent === 'object';
    const given = Object.entries(structuredClone({ ...changes, parent: isNode ? undefined : parent })) as [
      string,
      Api.Json | undefined,
    ][];
    const wanted = given.filter(([key, value]) => value !== undefined || key.startsWith('userData.'));
    const moves: Intent[] = isNode
      ? [{ kind: 'move', nodes: [this.handle], parent: this.#document.handleOf(parent) }]
      : [];
    await this.#document.edit(
      () => moves,
      ...inOrderOfEffect(wanted, ([key]) => key).map((change) => () => this.intentsFor(...change)),
    );
  }

  async duplicate(): Promise<DocumentNode> {
    const [copy] = await this.#document.edit(() => [{ kind: 'duplicate', nodes: [this.node.handle] }]);
    if (!copy) throw new UserError(`"${this.name}" cannot be duplicated.`);
    return copy;
  }

  async reimport(options: Api.ReimportOptions = {}): Promise<Api.ReimportResult> {
    const [intentFor] = REIMPORTERS.all;
    if (!intentFor) throw new UserError('This build of Scenewright cannot re-import.');
    const warnings: string[] = [];
    const warn = (message: string): void => void warnings.push(message);
    const { changed, notes } = await this.#document.editWithOutcome(async () => [
      await intentFor({ file: this.#document.file, format: this.format, node: this.node, warn }, options),
    ]);
    return { changed, warnings: [...notes, ...warnings] };
  }

  async remove(): Promise<void> {
    await this.#document.edit(() => [{ kind: 'delete', nodes: [this.node.handle] }]);
  }

  private get format(): Format {
    return this.#document.opened.format;
  }

  private get node(): Node {
    return nodeFor(this.format, this.handle);
  }

  private intentsFor(key: string, value: Api.Json | undefined): Intent[] | Promise<Intent[]> {
    // A shell has only text, and `set` guesses what that means. Here a value keeps its type.
    const entry = /^userData\.(.+)/s.exec(key)?.[1];
    const exactFor = (current: Json | undefined) => {
      const exact = keepingDigits(value, current);
      requireStorable(exact, entry!);
      return exact;
    };
    if (entry) return [userDataIntent(this.format, this.node, entry, exactFor)];
    const typed = Array.isArray(value) ? value.map(textOf).join() : textOf(value);
    return intentsFor({
      key,
      typed,
      isNumber: typeof value === 'number',
      format: this.format,
      node: this.node,
      assets: this.#document.assets,
    });
  }
}

const textOf = (value: Api.Json | undefined): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value);
