// What a door, a lid, a lever or a fan does with its clips.
import { asObject, asString, type Json, type JsonObject } from '../../../core/document/json';

const TYPES = ['door', 'toggle', 'oneshot', 'loop'] as const;
const TRIGGERS = ['click', 'proximity', 'knock'] as const;
const DEFAULT_SOUNDS = { door: 'door', toggle: 'click', oneshot: 'lever', loop: undefined };
const MAX_CLIP_NAME = 64;

export interface Behavior {
  type: (typeof TYPES)[number];
  clip: string;
  closeClip?: string;
  trigger: (typeof TRIGGERS)[number];
  autoplay: boolean;
  /** The name of a built-in sound effect, and not of a file. */
  sound?: string;
  /** Whether colliders follow the moving parts. */
  follows: boolean;
}

export const defaultSoundOf = (type: Behavior['type']): string | undefined => DEFAULT_SOUNDS[type];

/** From a pack's row, a model's extras or userData. Nothing if it has no known type or no clip. */
export function readBehavior(value: Json | undefined): Behavior | undefined {
  const given = asObject(value);
  const clipName = (name: Json | undefined): string => asString(name).trim().slice(0, MAX_CLIP_NAME);
  const type = TYPES.find((each) => each === given.type);
  const [clip, closeClip] = [clipName(given.clip), clipName(given.closeClip)];
  if (!type || !clip) return undefined;
  const closes = (type === 'door' || type === 'toggle') && closeClip && closeClip !== clip;
  return {
    type,
    clip,
    closeClip: closes ? closeClip : undefined,
    trigger: TRIGGERS.find((each) => each === given.trigger) ?? 'click',
    autoplay: type === 'loop' && given.autoplay === true,
    sound: asString(given.sound).trim() || DEFAULT_SOUNDS[type],
    follows: given.collider === undefined ? type === 'door' : given.collider === 'follow',
  };
}

/** @param off The stored value for a door without colliders. A pack uses null, which a scene cannot hold. */
export function storedBehavior({ follows, ...behavior }: Behavior, off: Json = false): JsonObject {
  const collider = follows ? 'follow' : behavior.type === 'door' ? off : undefined;
  return Object.fromEntries(Object.entries({ ...behavior, collider }).filter(([, value]) => value !== undefined));
}

const TYPE_PHRASES = {
  door: 'Opens and closes',
  toggle: 'Switches back and forth',
  oneshot: 'Moves once',
  loop: 'Starts and stops',
};
const TRIGGER_PHRASES = {
  click: 'when you click it',
  proximity: 'when you come within 1.5 m, or click it',
  knock: 'when a body hits it, or you click it',
};

export function explainBehavior(behavior: Behavior | undefined): string {
  if (!behavior) return 'It has clips. They play only if you tick "Play on start" in its Animation section.';
  if (behavior.autoplay) return 'Runs all the time in Play.';
  return `${TYPE_PHRASES[behavior.type]} in Play, ${TRIGGER_PHRASES[behavior.trigger]}.`;
}
