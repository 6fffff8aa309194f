import * as THREE from 'three';
import type { RenderSettings } from '../core/model/render';
import type { Look } from '../core/scene/objects/builder';

const TONE_MAPPINGS = new Map<string, THREE.ToneMapping>([
  ['none', THREE.NoToneMapping],
  ['linear', THREE.LinearToneMapping],
  ['reinhard', THREE.ReinhardToneMapping],
  ['cineon', THREE.CineonToneMapping],
  ['aces', THREE.ACESFilmicToneMapping],
  ['agx', THREE.AgXToneMapping],
  ['neutral', THREE.NeutralToneMapping],
]);
const SHADOW_TYPES = new Map<string, THREE.ShadowMapType>([
  ['basic', THREE.BasicShadowMap],
  ['vsm', THREE.VSMShadowMap],
]);

/** Without any of these the scene goes straight to the canvas, and looks exactly as on a stock page. */
export function needsEffects({ ao, bloom, dof, heightfog, renderscale, msaa }: RenderSettings): boolean {
  return ao || dof || heightfog || bloom > 0 || renderscale !== 1 || msaa !== 4;
}

/** Sets the renderer's tone mapping and shadows. @param scene Holds the materials that may need new shaders. */
export function applyLook(
  renderer: THREE.WebGLRenderer,
  scene: THREE.Object3D,
  look: Look,
  settings: RenderSettings,
): void {
  renderer.toneMapping = TONE_MAPPINGS.get(look.toneMapping) ?? THREE.ACESFilmicToneMapping;
  renderer.toneMappingExposure = look.exposure;
  // three.js does not notice by itself that its shaders need shadows, or no longer do.
  if (renderer.shadowMap.enabled !== look.shadows) scene.traverse(recompile);
  renderer.shadowMap.enabled = look.shadows;
  renderer.shadowMap.type = SHADOW_TYPES.get(settings.shadowtype) ?? THREE.PCFShadowMap;
}

function recompile(part: THREE.Object3D): void {
  for (const material of [(part as Partial<THREE.Mesh>).material ?? []].flat()) material.needsUpdate = true;
}
