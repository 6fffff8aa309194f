import { Facet } from '../../facet';
import type { Component } from '../../model/components/component';
import type { PlayContext } from './play-context';
import type { FrameChanges, PlayStats, Tick } from './protocol';
import type { Requests } from './requests';

/** One feature's part in a run. In each phase, systems are called in the order that their `after` gives. */
export interface System {
  /** What its Python handles call. */
  requests?: Requests;
  /** Before scripts run, with all their source and the files that they name, for what a call could not wait for. */
  prepare?(sources: readonly string[], files: ReadonlyMap<string, Uint8Array>): Promise<void>;
  /** Once every system exists. */
  start?(): void;
  /** Before the frames of each tick. */
  takeInput?(input: Partial<Tick>): void;
  /** Before each fixed step. */
  beforeStep?(): void;
  step?(): void;
  /** After each fixed step, once the clock has counted it. */
  afterStep?(): void;
  /** Once a frame, after its steps. */
  update?(): void;
  /** What it has for the view since it was last asked. */
  takeChanges?(): Partial<FrameChanges>;
  /** In place of `takeChanges`, for a frame that no one watches. */
  dropChanges?(): void;
  stop?(): void;
  stats?(): Partial<PlayStats>;
}

type Awaitable<T> = T | Promise<T>;

export interface SystemDefinition<Needs = object> {
  name: string;
  /** Further names that others can run after. `bodies` is for each system that makes some. */
  provides?: readonly string[];
  /** Those that it is made and called after, if their features are there. `*` is all that do not say so too. */
  after?: readonly string[];
  /** A scene with none of it gets no system, and loads none of its needs. */
  component?: Pick<Component, 'isOn'>;
  /** What `create` is given, such as `{ physics: physicsOf }`. */
  needs?: { [Key in keyof Needs]: (play: PlayContext) => Awaitable<Needs[Key]> };
  /** Gives nothing if it has no part in the frames. */
  create(play: PlayContext, needs: Needs, earlier: readonly System[]): Awaitable<System | undefined | void>;
}

export const SYSTEMS = new Facet<SystemDefinition>('runtime');

export const defineSystem = <Needs extends object = object>(definition: SystemDefinition<Needs>) =>
  SYSTEMS.of([definition]);
