import { DirectionalLight, Group, HemisphereLight } from 'three';

/** Lights a scene that has no light of its own. */
export function workLight(): Group {
  const key = new DirectionalLight(0xffffff, 1.8);
  key.position.set(3, 5, 4);
  const lights = new Group().add(key, new HemisphereLight(0xffffff, 0x555555, 1.2));
  lights.updateMatrixWorld(true);
  return lights;
}
