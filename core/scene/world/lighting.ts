import type { Object3D, Scene } from 'three';
import { AmbientLight, Box3, DirectionalLight, Fog, Group, PointLight, Sphere, Vector3 } from 'three';
import { asNumber, asObject, isObject, type JsonObject } from '../../document/json';
import { asVec3 } from '../../model/nodes/transform';
import { looseTerrain } from '../../model/world-format/terrain';
import { colorOf } from './colors';

/** In Bloom a light of intensity 1 shows a surface in its full color. In three.js that takes π. */
const INTENSITY_SCALE = Math.PI;
const SHADOW_MAP_SIZE = 2048;

/** The sun and the ambient light. A prefab has no environment, and gets a new world's. */
export function daylight(file: JsonObject): Object3D {
  const sun = new DirectionalLight();
  sun.shadow.mapSize.setScalar(SHADOW_MAP_SIZE);
  const group = new Group().add(new AmbientLight(), sun, sun.target);
  setDaylight(group, file);
  return group;
}

/** @param group As `daylight` made it. */
export function setDaylight(group: Object3D, file: JsonObject): void {
  const [ambient, sun] = group.children as [AmbientLight, DirectionalLight];
  const environment = asObject(file.environment);
  ambient.color = colorOf(environment.ambientColor);
  ambient.intensity = asNumber(environment.ambientIntensity, 0.35) * INTENSITY_SCALE;
  sun.color = colorOf(environment.sunColor, [1, 0.95, 0.85]);
  sun.intensity = asNumber(environment.sunIntensity, 1) * INTENSITY_SCALE;

  const { center, radius } = shadedArea(file).getBoundingSphere(new Sphere());
  const reach = Math.max(10, radius);
  // Real worlds point this both toward the sun and away from it. Either way the light comes from above.
  const toSun = new Vector3(...(environment.sunDirection ? asVec3(environment.sunDirection, 1) : [0.5, 1, 0.3]));
  if (!toSun.lengthSq()) toSun.y = 1;
  sun.target.position.copy(center);
  sun.position.copy(toSun.setLength(toSun.y < 0 ? -reach : reach)).add(center);
  sun.castShadow = environment.shadowsEnabled !== false;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 2 * reach });
  sun.shadow.camera.updateProjectionMatrix();
  sun.shadow.normalBias = (3 * reach) / SHADOW_MAP_SIZE;
  for (const part of [sun, sun.target]) part.updateMatrixWorld();
}

/** The world's bounds, which nothing keeps up to date, and its terrain. */
function shadedArea({ bounds, terrain }: JsonObject): Box3 {
  const { min, max } = asObject(bounds);
  const corners = [min, max].map((corner) => new Vector3(...asVec3(corner, 0)));
  if (isObject(terrain)) {
    const { origin, width, depth, cellSize } = looseTerrain(terrain);
    const start = new Vector3(...origin);
    corners.push(start, new Vector3(width - 1, 0, depth - 1).multiplyScalar(cellSize).add(start));
  }
  return new Box3().setFromPoints(corners);
}

export function pointLight({ color, intensity, range }: JsonObject): Object3D {
  return new PointLight(colorOf(color), asNumber(intensity, 1) * INTENSITY_SCALE, asNumber(range, 12), 1);
}

export function applySky(scene: Scene, file: JsonObject): void {
  if (file.environment === undefined) return;
  const { skyColor, fogColor, fogStart, fogEnd } = asObject(file.environment);
  const end = asNumber(fogEnd, 0);
  scene.background = colorOf(skyColor, [0.53, 0.81, 0.92]);
  scene.fog = end > 0.0001 ? new Fog(colorOf(fogColor), Math.min(asNumber(fogStart, 0), end * 0.99), end) : null;
}
