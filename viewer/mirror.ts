import { batch, signal } from '@preact/signals-core';
import { fromUtf8 } from '../core/document/bytes';
import type { Patch } from '../core/document/edit';
import { parseJson } from '../core/document/exact-numbers';
import type { UnreadableError } from '../core/document/unreadable';
import type { Effect, Handle } from '../core/document/record-tree';
import { presentFile } from '../core/model/formats/open';
import { previewIntents, type Intent } from '../core/model/intents';
import type { Format, Node } from '../core/model/nodes/format';
import type { Preview } from '../core/model/properties/preview';
import { NAMING_KEYS } from '../core/model/world-format/part-names';

/** `name` is the file's. */
export type Unreadable = Pick<UnreadableError, 'kind' | 'message' | 'position' | 'excerpt'> & { name: string };

/** Messages that change a view's document. They are queued during Play. */
export type DocumentMessage =
  | { type: 'document'; revision: number; utf8: Uint8Array; handles?: Handle[]; readOnly: boolean }
  | { type: 'unreadable'; problem: Unreadable; readOnly: boolean }
  | { type: 'patches'; revision: number; patches: Patch[] }
  /** Answers each `edit`, after its patches. */
  | { type: 'outcome'; added: Handle[] };

export interface MirrorObserver {
  replaced(format: Format | undefined, previous: Format | undefined): void;
  changed?(effect: Effect): void;
  /** After the effects of a preview, with the nodes whose derived content it would change. */
  previewed?(outdated: readonly Node[]): void;
  /** After the last effect of an edit. */
  settled?(): void;
  /** The host has made or refused an edit that this view asked for. */
  edited?(intents: readonly Intent[]): void;
}

type Previewed = Pick<Preview, 'effects' | 'takeBack'> & Partial<Pick<Preview, 'outdated'>>;

/** This view's copy of the document. Only the host makes lasting changes. */
export class Mirror {
  readonly format = signal<Format | undefined>(undefined);
  readonly problem = signal<Unreadable | undefined>(undefined);
  readonly isReadOnly = signal(false);
  /** The document's records change in place, so a component that shows one must also read this signal. */
  readonly revision = signal(0);
  /** Counts the changes that add, remove or rename a node. */
  readonly outlineRevision = signal(0);
  private readonly observers: MirrorObserver[] = [];
  private readonly awaited: ((added: Handle[]) => void)[] = [];
  private held: DocumentMessage[] | undefined;
  private previewed: Previewed | undefined;

  /** @param send Asks the host for an edit. Without it, the document can only be viewed. */
  constructor(private readonly send?: (revision: number, intents: Intent[]) => void) {}

  /** Shows a scene or a world, read-only, from the bytes of its file. */
  open(utf8: Uint8Array, handles?: Handle[]): void {
    this.receive({ type: 'document', revision: 0, utf8, handles, readOnly: true });
  }

  observe(observer: MirrorObserver): void {
    this.observers.push(observer);
  }

  /** Resolves once the host has made or refused the edit, with the nodes that it made or rearranged. */
  edit(...intents: Intent[]): Promise<Handle[]> {
    return this.editAll(intents);
  }

  /** As `edit`, for more intents than a call can take as arguments. */
  async editAll(intents: Intent[]): Promise<Handle[]> {
    if (!this.send) throw new Error('This view has no host, so it cannot edit the document.');
    this.send(this.revision.peek(), intents);
    const added = await new Promise<Handle[]>((resolve) => this.awaited.push(resolve));
    for (const observer of this.observers) observer.edited?.(intents);
    return added;
  }

  /**
   * Shows observers what intents that only change values would do, in place of the last preview. It lasts until
   * the host's next message, so a drag can end in `edit` without a flicker. With no intents it is taken back.
   */
  preview(intents: readonly Intent[] = []): void {
    const [format, previous] = [this.format.peek(), this.previewed];
    previous?.takeBack();
    this.previewed = format && intents.length && !this.held ? previewIntents(format, intents) : undefined;
    const effects = [...(previous?.effects ?? []), ...(this.previewed?.effects ?? [])];
    if (!effects.length) return;
    const byPlace = new Map(effects.map((effect) => [`${effect.target.handle}/${effect.path.join('/')}`, effect]));
    for (const effect of byPlace.values()) for (const observer of this.observers) observer.changed?.(effect);
    for (const observer of this.observers) observer.previewed?.(this.previewed?.outdated ?? []);
    for (const observer of this.observers) observer.settled?.();
  }

  /** As `preview`, for a gesture that builds on its own last step and has just changed some values in place. */
  previewStep(gesture: Previewed, effects: readonly Effect[]): void {
    this.previewed = gesture;
    for (const effect of effects) for (const observer of this.observers) observer.changed?.(effect);
  }

  /** Queues the host's messages until `release`. */
  hold(): void {
    this.preview();
    this.held ??= [];
  }

  release(): void {
    const held = this.held ?? [];
    this.held = undefined;
    for (const message of held) this.receive(message);
  }

  receive(message: DocumentMessage): void {
    if (this.held) this.held.push(message);
    else batch(() => this.take(message));
  }

  private take(message: DocumentMessage): void {
    this.preview();
    if (message.type === 'outcome') return this.awaited.shift()?.(message.added);
    if (message.type !== 'unreadable') this.revision.value = message.revision;
    if (message.type === 'patches') {
      const format = this.format.peek()!;
      for (const patch of message.patches) {
        const effect = format.tree.apply(patch);
        if (effect.added.length || effect.removed.length || NAMING_KEYS.includes(effect.path[0]))
          this.outlineRevision.value++;
        for (const observer of this.observers) observer.changed?.(effect);
      }
      for (const observer of this.observers) observer.settled?.();
      return;
    }
    const previous = this.format.peek();
    const isReadable = message.type === 'document';
    const format = isReadable ? presentFile(parseJson(fromUtf8(message.utf8)), message.handles) : undefined;
    this.format.value = format;
    this.problem.value = isReadable ? undefined : message.problem;
    this.isReadOnly.value = message.readOnly;
    for (const observer of this.observers) observer.replaced(format, previous);
  }
}
