// The sounds that a behavior may name. They are made of sines, so that a document needs no file for them.
import { defaultSoundOf, type Behavior } from '../../behavior/model/behavior';

const TAU = 2 * Math.PI;
const PEAK = 0.7;

export const SILENT = 'none';

export type Wave = (time: number) => number;

export const struck =
  (start: number, pitch: number, fade: number): Wave =>
  (time) =>
    time < start
      ? 0
      : Math.min(1, (time - start) * 400) * Math.exp(-(time - start) * fade) * Math.sin(TAU * pitch * (time - start));

export const mixed =
  (...waves: Wave[]): Wave =>
  (time) =>
    waves.reduce((sum, wave) => sum + wave(time), 0);

/** Wood that sticks and slips: a train of small knocks, faster and faster. */
function creak(start: number, seconds: number, pitch: number): Wave {
  const knocks = Array.from({ length: 40 }, (_, i) => start + seconds * (i / 40) ** 0.7);
  const wave = mixed(...knocks.flatMap((at) => [struck(at, pitch * (1 + at / 3), 110), struck(at, pitch * 2.3, 200)]));
  return (time) => 0.35 * wave(time) * Math.max(0, Math.sin((Math.PI * (time - start)) / seconds));
}

const rattle = (times: number, gap: number, pitch: number, fade: number): Wave =>
  mixed(...Array.from({ length: times }, (_, i) => struck(gap * i, pitch, fade)));

// prettier-ignore
export const EFFECTS = {
  door: { seconds: 0.9, wave: mixed(struck(0, 900, 70), struck(0.04, 240, 40), creak(0.08, 0.75, 420)) },
  gate: { seconds: 1.2, wave: mixed(struck(0, 520, 9), struck(0, 1370, 14), creak(0.1, 1, 1100)) },
  slide: { seconds: 0.9, wave: mixed(rattle(30, 0.023, 170, 60), struck(0.7, 95, 25)) },
  lever: { seconds: 0.5, wave: mixed(rattle(3, 0.06, 1500, 150), struck(0.2, 130, 22), struck(0.2, 610, 45)) },
  lid: { seconds: 0.7, wave: mixed(creak(0, 0.45, 300), struck(0.48, 150, 30)) },
  click: { seconds: 0.12, wave: mixed(struck(0, 2100, 220), struck(0.035, 1300, 160)) },
  bell: { seconds: 2, wave: mixed(...[1, 2, 2.4, 3, 4.07].map((partial) => struck(0, 440 * partial, 2.6 * partial))) },
};
export type Effect = keyof typeof EFFECTS;

/** The effect that a behavior plays. An unknown name gives the default of its type. */
export function effectOf({ type, sound }: Behavior): Effect | undefined {
  if (!sound || sound === SILENT) return undefined;
  return (Object.hasOwn(EFFECTS, sound) ? sound : defaultSoundOf(type)) as Effect | undefined;
}

export function samplesOf(effect: Effect, rate: number): Float32Array<ArrayBuffer> {
  const { seconds, wave } = EFFECTS[effect];
  const samples = new Float32Array(Math.round(seconds * rate)).map((_, i) => wave(i / rate));
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => (PEAK * sample) / peak);
}
