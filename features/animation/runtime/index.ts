// Plays each node's clip, and is the player's side of `../mixers.py` and `language/threepp/_clips.py`.
import {
  AnimationClip,
  AnimationUtils,
  NormalAnimationBlendMode,
  type AnimationAction,
  type AnimationBlendMode,
  type KeyframeTrackJSON,
} from 'three';
import { getOrInsert } from '../../../core/collections';
import { stableUuid } from '../../../core/digest';
import { defineFeature } from '../../../core/facet';
import type { PlayContext } from '../../../core/runtime/context/play-context';
import { defineRequests, type Requests } from '../../../core/runtime/context/requests';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import type { Animator } from '../model/animator';
import { animationsOf } from './animations';

function startAnimations(play: PlayContext): System | undefined {
  const animations = animationsOf(play);
  for (const actor of play.actors) animations.autoplay(actor);
  const advance = (seconds: number): void => animations.running.forEach((animator) => animator.advance(seconds));
  return {
    requests: animationRequests(play),
    spawning: {
      components: [],
      add: (actors) => actors.forEach((actor) => animations.autoplay(actor)),
      remove: (actors) => actors.forEach((actor) => animations.running.delete(actor)),
    },
    start: () => advance(0),
    update: () => advance(play.clock.frameDt),
  };
}

/** Gives each clip, mixer or action that Python holds one id. */
class IdTable<T> {
  readonly items: T[] = [];
  private readonly ids = new Map<T, number>();

  idOf(item: T): number {
    return getOrInsert(this.ids, item, () => this.items.push(item) - 1);
  }
}

function animationRequests(play: PlayContext): Requests {
  const animations = animationsOf(play);
  const clips = new IdTable<AnimationClip>();
  const animators = new IdTable<Animator>();
  const actions = new IdTable<AnimationAction>();
  const holders = {
    clip: (id: number): object => clips.items[id]!,
    mixer: (id: number): object => animators.items[id]!.mixer,
    action: (id: number): object => actions.items[id]!,
  };
  type AnimationArgument = number | boolean | null | { action: number };
  type AnimationKind = 'clip' | 'mixer' | 'action';

  return defineRequests({
    clips_of: (index: number) => animations.clipsOf(play.at(index)!).map((clip) => clips.idOf(clip)),
    make_clip(clip: { name: string; duration: number; tracks: KeyframeTrackJSON[] }): number {
      const uuid = stableUuid(`clip ${clips.items.length}`);
      return clips.idOf(AnimationClip.parse({ ...clip, uuid, blendMode: NormalAnimationBlendMode }));
    },
    clip_tracks: (
      id: number,
    ): [kind: string, name: string, times: number[], values: number[], interpolation: number | undefined][] =>
      clips.items[id]!.tracks.map((track) => [
        track.ValueTypeName,
        track.name,
        [...track.times],
        [...track.values],
        track.getInterpolation(),
      ]),
    // A copy, because other nodes may be playing the clip as it is.
    additive_clip: (id: number) => clips.idOf(AnimationUtils.makeClipAdditive(clips.items[id]!.clone())),
    make_mixer(index: number): number {
      const actor = play.at(index)!;
      // Two mixers on one object would fight.
      const authored = animations.running.get(actor);
      authored?.mixer.stopAllAction();
      authored?.flush();
      return animators.idOf(animations.newAnimator(actor));
    },
    mixer_of(index: number): number | undefined {
      const actor = play.at(index)!;
      return animations.clipsOf(actor).length ? animators.idOf(animations.animatorOf(actor)) : undefined;
    },
    clip_action: (mixer: number, clip: number, blendMode: AnimationBlendMode | null) =>
      actions.idOf(animators.items[mixer]!.action(clips.items[clip]!, blendMode ?? undefined)),
    flush_mixer: (id: number) => animators.items[id]!.flush(),
    animation_get: (kind: AnimationKind, id: number, name: string): unknown => Reflect.get(holders[kind](id), name),
    animation_set: (kind: AnimationKind, id: number, name: string, value: number | boolean) =>
      Reflect.set(holders[kind](id), name, value),
    /** JSON has no infinity, so null stands for it. */
    animation_call(kind: AnimationKind, id: number, name: string, args: AnimationArgument[]): unknown {
      const holder = holders[kind](id);
      const given = args.map((arg) =>
        arg === null ? Infinity : typeof arg === 'object' ? actions.items[arg.action] : arg,
      );
      const result: unknown = Reflect.apply(Reflect.get(holder, name) as () => unknown, holder, given);
      return typeof result === 'object' ? undefined : result;
    },
  });
}

export default defineFeature(defineSystem({ name: 'animation', after: ['physics handles'], create: startAnimations }));
