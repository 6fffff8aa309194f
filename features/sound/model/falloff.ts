import type { SoundSettings } from './component';

type Falloff = Pick<SoundSettings, 'model' | 'minDistance' | 'maxDistance' | 'rolloff'>;

/** The last share of the range, in which a sound fades to nothing. */
const FADE = 0.1;

/** From 0 to 1. The curves are those of Web Audio, which unlike this never lets a sound end. */
export function gainAt(distance: number, { model, minDistance, maxDistance, rolloff }: Falloff): number {
  if (!(distance < maxDistance)) return 0;
  const beyond = Math.max(distance - minDistance, 0);
  const curves = {
    none: 1,
    inverse: minDistance / (minDistance + rolloff * beyond),
    linear: 1 - (rolloff * beyond) / (maxDistance - minDistance),
    exponential: (1 + beyond / minDistance) ** -rolloff,
  };
  const edge = Math.min((maxDistance - distance) / (FADE * maxDistance), 1);
  return (beyond ? Math.max(curves[model], 0) : 1) * edge * edge * (3 - 2 * edge);
}
