import {
  AmbientLight,
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  CircleGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DirectionalLight,
  Fog,
  FogExp2,
  Group,
  HemisphereLight,
  IcosahedronGeometry,
  InstancedMesh,
  Line,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshLambertMaterial,
  MeshNormalMaterial,
  MeshPhongMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  Object3D,
  OctahedronGeometry,
  OrthographicCamera,
  PerspectiveCamera,
  PlaneGeometry,
  PointLight,
  Points,
  PointsMaterial,
  RectAreaLight,
  RingGeometry,
  Scene,
  ShadowMaterial,
  SphereGeometry,
  SpotLight,
  Sprite,
  SpriteMaterial,
  Texture,
  TorusGeometry,
  TorusKnotGeometry,
} from 'three';

// prettier-ignore
const CLASSES = {
  Object3D, Group, Scene, Mesh, InstancedMesh, Points, Line, LineSegments, Sprite,
  AmbientLight, DirectionalLight, PointLight, SpotLight, HemisphereLight, RectAreaLight,
  PerspectiveCamera, OrthographicCamera,
  BufferGeometry, BoxGeometry, SphereGeometry, PlaneGeometry, CylinderGeometry, ConeGeometry, CapsuleGeometry,
  TorusGeometry, TorusKnotGeometry, CircleGeometry, RingGeometry, IcosahedronGeometry, OctahedronGeometry,
  MeshStandardMaterial, MeshPhysicalMaterial, MeshBasicMaterial, MeshPhongMaterial, MeshLambertMaterial,
  MeshNormalMaterial, MeshDepthMaterial, PointsMaterial, SpriteMaterial, LineBasicMaterial, ShadowMaterial,
  Texture, Color, Fog, FogExp2,
};

/** Constructs one of the three.js classes that scripts are allowed. */
export function make(type: string, args: unknown[]): object {
  if (!Object.hasOwn(CLASSES, type)) throw new Error(`a script cannot make a ${type}`);
  const Class = CLASSES[type as keyof typeof CLASSES] as new (...args: unknown[]) => object;
  return new Class(...args);
}

/** The name of the nearest of those classes, so that a SkinnedMesh is a Mesh to a script. */
export function kindOf(thing: object): string {
  for (let at: unknown = thing; at; at = Object.getPrototypeOf(at)) {
    const found = Object.entries(CLASSES).find(([, { prototype }]) => prototype === at);
    if (found) return found[0];
  }
  return 'Material';
}
