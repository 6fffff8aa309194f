// What a project of the three.js editor says beside its scene: the editor's camera, and the renderer's settings.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { asNumber, asObject, isObject, type JsonObject } from '../../document/json';
import type { Format } from '../nodes/format';
import { asVec3 } from '../nodes/transform';
import type { Viewpoint } from '../nodes/viewpoint';
import { SceneFormat } from './scene-format';
import { readMatrix } from './scene-transform';

/** By the numbers of three.js. 5 was ACES before it came to mean a custom shader. */
const TONE_MAPPINGS = ['none', 'linear', 'reinhard', 'cineon', 'aces', 'aces', 'agx', 'neutral'];
const FALLBACK_DISTANCE = 10;

/** Where the project's camera is, and what it orbits. Nothing for any other file. */
export function projectViewpoint(format: Format): Viewpoint | undefined {
  const { camera, controls } = wrapperOf(format);
  const { object } = asObject(camera);
  if (!isObject(object)) return undefined;
  const matrix = new Matrix4().fromArray(readMatrix(object));
  const eye = new Vector3().setFromMatrixPosition(matrix);
  const forward = new Vector3(0, 0, -1).transformDirection(matrix);
  if (!forward.lengthSq()) return undefined;
  // Most projects do not say what the camera orbits. The editor starts out orbiting the origin.
  const ahead = new Vector3(...asVec3(asObject(controls).center, 0)).sub(eye).dot(forward);
  const target = eye.clone().addScaledVector(forward, ahead > 0.01 ? ahead : FALLBACK_DISTANCE);
  return { eye: eye.toArray(), target: target.toArray() };
}

/** Only the settings that the project has. */
export function projectLook(format: Format): { toneMapping?: string; exposure?: number; shadows?: boolean } {
  const { shadows, toneMapping, toneMappingExposure } = asObject(wrapperOf(format).project);
  return {
    toneMapping: TONE_MAPPINGS[asNumber(toneMapping, -1)],
    exposure: typeof toneMappingExposure === 'number' ? asNumber(toneMappingExposure, 1) : undefined,
    shadows: typeof shadows === 'boolean' ? shadows : undefined,
  };
}

function wrapperOf(format: Format): JsonObject {
  return format instanceof SceneFormat && format.holder !== format.tree.root ? format.tree.root.value : {};
}
