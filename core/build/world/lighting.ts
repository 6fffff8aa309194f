import { AmbientLight, DirectionalLight, Fog, Group, PointLight, Vector3, type Object3D, type Scene } from 'three';
import { asNumber, asObject, type JsonObject } from '../../document/json';
import { asVec3 } from '../../formats/transform';
import { colorOf } from './colors';

/** In Bloom a light of intensity 1 shows a surface in its full colour. In three.js that takes π. */
const INTENSITY_SCALE = Math.PI;
const SHADOW_MAP_SIZE = 2048;

/** The sun and the ambient light. A prefab has no environment, and gets a new world's. */
export function daylight(file: JsonObject): Object3D {
  const environment = asObject(file.environment);
  const ambient = new AmbientLight(
    colorOf(environment.ambientColor),
    asNumber(environment.ambientIntensity, 0.35) * INTENSITY_SCALE,
  );
  const sun = new DirectionalLight(
    colorOf(environment.sunColor, [1, 0.95, 0.85]),
    asNumber(environment.sunIntensity, 1) * INTENSITY_SCALE,
  );

  const { min, max } = asObject(file.bounds);
  const [low, high] = [new Vector3(...asVec3(min, 0)), new Vector3(...asVec3(max, 0))];
  const reach = Math.max(10, low.distanceTo(high) / 2);
  // Real worlds point this both toward the sun and away from it. Either way the light comes from above.
  const toSun = environment.sunDirection
    ? new Vector3(...asVec3(environment.sunDirection, 1))
    : new Vector3(0.5, 1, 0.3);
  sun.target.position.lerpVectors(low, high, 0.5);
  sun.position.copy(toSun.setLength(toSun.y < 0 ? -reach : reach)).add(sun.target.position);
  sun.castShadow = environment.shadowsEnabled !== false;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 2 * reach });
  sun.shadow.mapSize.setScalar(SHADOW_MAP_SIZE);
  sun.shadow.normalBias = (3 * reach) / SHADOW_MAP_SIZE;
  return new Group().add(ambient, sun, sun.target);
}

export function pointLight({ color, intensity, range }: JsonObject): Object3D {
  return new PointLight(colorOf(color), asNumber(intensity, 1) * INTENSITY_SCALE, asNumber(range, 12), 1);
}

export function dressSky(scene: Scene, file: JsonObject): void {
  if (file.environment === undefined) return;
  const { skyColor, fogColor, fogStart, fogEnd } = asObject(file.environment);
  const end = asNumber(fogEnd, 0);
  scene.background = colorOf(skyColor, [0.53, 0.81, 0.92]);
  scene.fog = end > 0.0001 ? new Fog(colorOf(fogColor), Math.min(asNumber(fogStart, 0), end * 0.99), end) : null;
}
