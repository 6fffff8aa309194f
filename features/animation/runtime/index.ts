// Plays each node's clip, and is the player's side of `../mixers.py` and `language/threepp/_clips.py`.
import {
  AnimationClip,
  AnimationUtils,
  type AnimationAction,
  type AnimationBlendMode,
  type AnimationClipJSON,
} from 'three';
import { defineFeature } from '../../../core/facet';
import { stableUuid } from '../../../core/model/derive/stable-uuid';
import type { PlayContext } from '../../../core/runtime/context/play-context';
import { defineSystem, type Requests, type System } from '../../../core/runtime/context/system';
import type { Animator } from '../model/animator';
import { animationsOf } from './animations';

function startAnimations(play: PlayContext): System | undefined {
  const animations = animationsOf(play);
  for (const actor of play.actors) animations.autoplay(actor);
  const advance = (seconds: number): void => animations.running.forEach((animator) => animator.advance(seconds));
  return {
    requests: animationRequests(play),
    start: () => advance(0),
    update: () => advance(play.clock.frameDt),
  };
}

/** Gives each thing that Python holds one number. */
class Numbered<T> {
  readonly things: T[] = [];
  private readonly numbers = new Map<T, number>();

  numberOf(thing: T): number {
    if (!this.numbers.has(thing)) this.numbers.set(thing, this.things.push(thing) - 1);
    return this.numbers.get(thing)!;
  }
}

function animationRequests(play: PlayContext): Requests {
  const animations = animationsOf(play);
  const [clips, animators, actions] = [
    new Numbered<AnimationClip>(),
    new Numbered<Animator>(),
    new Numbered<AnimationAction>(),
  ];
  const holders = {
    clip: (id: number): object => clips.things[id]!,
    mixer: (id: number): object => animators.things[id]!.mixer,
    action: (id: number): object => actions.things[id]!,
  };
  type Kind = keyof typeof holders;

  return {
    clips_of: (index: number) => animations.clipsOf(play.at(index)!).map((clip) => clips.numberOf(clip)),
    make_clip: (json: AnimationClipJSON) =>
      clips.numberOf(AnimationClip.parse({ ...json, uuid: stableUuid(`clip ${clips.things.length}`) })),
    clip_tracks: (id: number) =>
      clips.things[id]!.tracks.map((track) => [
        track.ValueTypeName,
        track.name,
        [...track.times],
        [...track.values],
        track.getInterpolation(),
      ]),
    // A copy, because other nodes may be playing the clip as it is.
    additive_clip: (id: number) => clips.numberOf(AnimationUtils.makeClipAdditive(clips.things[id]!.clone())),
    make_mixer(index: number): number {
      const actor = play.at(index)!;
      // Two mixers on one object would fight.
      const authored = animations.running.get(actor);
      authored?.mixer.stopAllAction();
      authored?.flush();
      return animators.numberOf(animations.newAnimator(actor));
    },
    mixer_of(index: number): number | undefined {
      const actor = play.at(index)!;
      return animations.clipsOf(actor).length ? animators.numberOf(animations.animatorOf(actor)) : undefined;
    },
    clip_action: (mixer: number, clip: number, blendMode: AnimationBlendMode | null) =>
      actions.numberOf(animators.things[mixer]!.action(clips.things[clip]!, blendMode ?? undefined)),
    flush_mixer: (id: number) => animators.things[id]!.flush(),
    animation_get: (kind: Kind, id: number, name: string): unknown => Reflect.get(holders[kind](id), name),
    animation_set: (kind: Kind, id: number, name: string, value: number | boolean) =>
      Reflect.set(holders[kind](id), name, value),
    /** JSON has no infinity, so null stands for it. */
    animation_call(
      kind: Kind,
      id: number,
      name: string,
      args: (number | boolean | null | { action: number })[],
    ): unknown {
      const holder = holders[kind](id);
      const given = args.map((arg) =>
        arg === null ? Infinity : typeof arg === 'object' ? actions.things[arg.action] : arg,
      );
      const result: unknown = Reflect.apply(Reflect.get(holder, name) as () => unknown, holder, given);
      return typeof result === 'object' ? undefined : result;
    },
  };
}

export default defineFeature(defineSystem({ name: 'animation', after: ['physics handles'], create: startAnimations }));
