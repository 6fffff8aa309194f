import { Vector3, type PointLight } from 'three';

/** Each light is in every shader, and a few hundred are more than WebGL can compile. */
export const MAX_LIGHTS = 32;

/** The lights to leave out of a frame: those whose range ends farthest from what the camera looks at. */
export function lightsBeyondBudget(lights: readonly PointLight[], focus: Vector3): PointLight[] {
  if (lights.length <= MAX_LIGHTS) return [];
  const place = new Vector3();
  return lights
    .map((light) => ({ light, gap: place.setFromMatrixPosition(light.matrixWorld).distanceTo(focus) - light.distance }))
    .sort((a, b) => a.gap - b.gap)
    .slice(MAX_LIGHTS)
    .map(({ light }) => light);
}
