import { Facet } from '../../facet';
import type { Component } from '../../model/components/component';
import type { Actor, NodeActor, PlayContext } from './play-context';
import type { FrameChanges, PlayStats, Tick } from './protocol';
import type { Requests } from './requests';

/** One feature's part in a run. In each phase, systems are called in the order that their `after` gives. */
export interface System {
  /** What its Python handles call. */
  requests?: Requests;
  /** Called before scripts run, with their sources and files, to load what a synchronous request will need. */
  prepare?(sources: readonly string[], files: ReadonlyMap<string, Uint8Array>): Promise<void>;
  /** How it plays the nodes of prefabs that scripts spawn. */
  spawning?: Spawning;
  /** The scripts that may start later in the run. Their files are copied in with the others'. */
  laterScripts?: readonly { path?: string; text: string; folder?: string }[];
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
  /** Its changes for the view since the last call. */
  takeChanges?(): Partial<FrameChanges>;
  /** Called in place of `takeChanges` for a frame that no view shows. */
  dropChanges?(): void;
  stop?(): void;
  stats?(): Partial<PlayStats>;
}

export interface Spawning {
  /** The keys of the components that it takes care of. A prefab with any other that plays cannot be spawned. */
  components: readonly string[];
  /** Given each prefab's nodes once before the run, to load what `add` will need. */
  prepare?(actors: readonly NodeActor[]): Promise<void>;
  add(actors: readonly NodeActor[]): void;
  /** With the objects that scripts have put below those nodes. */
  remove(actors: readonly Actor[]): void;
}

type Awaitable<T> = T | Promise<T>;

export interface SystemDefinition<Needs = object> {
  name: string;
  /** Further names for others' `after`. Each system that creates rigid bodies provides `bodies`. */
  provides?: readonly string[];
  /**
   * The systems that are created and called before this one. `*` stands for all that lack `*` themselves.
   * An unknown name is ignored, since its feature may have been deleted. A test checks the names that features give.
   */
  after?: readonly string[];
  /** In a scene without this component, the system is not created and its `needs` are not loaded. */
  component?: Pick<Component, 'isOn'>;
  /** What `create` is given, such as `{ physics: physicsOf }`. */
  needs?: { [Key in keyof Needs]: (play: PlayContext) => Awaitable<Needs[Key]> };
  /** Returns nothing if there is no work to do in the frames. */
  create(play: PlayContext, needs: Needs, earlier: readonly System[]): Awaitable<System | undefined | void>;
}

export const SYSTEMS = new Facet<SystemDefinition>('runtime');

export const defineSystem = <Needs extends object = object>(definition: SystemDefinition<Needs>) =>
  SYSTEMS.of([definition]);
