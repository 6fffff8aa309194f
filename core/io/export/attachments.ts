// What a glTF node can carry besides its mesh.
import type { Node } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, KHRLightsPunctual } from '@gltf-transform/extensions';
import {
  DirectionalLight,
  MathUtils,
  Matrix4,
  PerspectiveCamera,
  PointLight,
  Quaternion,
  SpotLight,
  Vector3,
  type InstancedMesh,
  type Light,
  type OrthographicCamera,
} from 'three';
import { labelOf, within, type Output } from './output';
import { rgbOf } from './physical-layers';
import { posesOf } from './poses';
import { finiteValues } from './vertex-data';

const FORWARD = new Vector3(0, 0, -1);
const TINY = 1e-6;

export function attachLight(output: Output, node: Node, source: Light): void {
  const label = labelOf(source);
  const type =
    source instanceof DirectionalLight
      ? 'directional'
      : source instanceof SpotLight
        ? 'spot'
        : source instanceof PointLight && 'point';
  if (!type) return output.lose(`glTF has no ${source.type}, so it is left out`, label);
  if (source.castShadow) output.lose('glTF has no shadow settings, so each viewer decides on the shadows of', label);
  const peak = Math.max(1, ...source.color.toArray());
  const light = output.gltf
    .createExtension(KHRLightsPunctual)
    .createLight(source.name)
    .setType(type)
    .setColor(rgbOf(source.color.clone().multiplyScalar(1 / peak)))
    .setIntensity(within(source.intensity * peak, 0, Infinity));
  if (source instanceof PointLight || source instanceof SpotLight) {
    if (source.distance > 0) light.setRange(source.distance);
    if (source.decay !== 2)
      output.lose("glTF's lights always fade with the square of distance, so these reach differently", label);
  }
  if (source instanceof SpotLight) {
    const outer = within(source.angle, TINY, Math.PI / 2 - TINY);
    light.setOuterConeAngle(outer).setInnerConeAngle(outer * within(1 - source.penumbra, 0, 1 - TINY));
    if (source.map) output.lose('glTF has no pictures on spot lights', label);
  }

  // three.js aims a light at its target, and glTF along the -Z of its node.
  let holder = node;
  if (source instanceof DirectionalLight || source instanceof SpotLight) {
    const aim = new Vector3().setFromMatrixPosition(source.target.matrixWorld);
    aim.applyMatrix4(source.matrixWorld.clone().invert()).normalize();
    if (aim.lengthSq() && aim.distanceTo(FORWARD) > TINY) {
      holder = output.gltf
        .createNode(`${label} beam`)
        .setRotation(new Quaternion().setFromUnitVectors(FORWARD, aim).toArray());
      node.addChild(holder);
    }
  }
  holder.setExtension(KHRLightsPunctual.EXTENSION_NAME, light);
}

export function attachCamera(output: Output, node: Node, source: PerspectiveCamera | OrthographicCamera): void {
  const camera = output.gltf.createCamera(source.name);
  const near = within(source.near, source instanceof PerspectiveCamera ? TINY : 0, Infinity);
  camera.setZNear(near).setZFar(within(source.far, near + 1e-3, Infinity));
  if (source instanceof PerspectiveCamera) {
    camera.setYFov(within(MathUtils.degToRad(source.getEffectiveFOV()), TINY, Math.PI - TINY));
    if (source.aspect > 0) camera.setAspectRatio(source.aspect);
  } else {
    const half = (span: number): number => within(Math.abs(span / source.zoom / 2), TINY, Number.MAX_VALUE);
    camera
      .setType('orthographic')
      .setXMag(half(source.right - source.left))
      .setYMag(half(source.top - source.bottom));
  }
  const isCentered =
    source instanceof PerspectiveCamera
      ? !source.filmOffset
      : !(source.left + source.right) && !(source.top + source.bottom);
  if (!isCentered || source.view?.enabled)
    output.lose("glTF's cameras always look along their center line", labelOf(source));
  node.setCamera(camera);
}

export const instanceCountOf = ({ count, instanceMatrix }: InstancedMesh): number =>
  Math.floor(Math.min(count, instanceMatrix.count));

export function attachInstances(output: Output, node: Node, source: InstancedMesh): void {
  const count = instanceCountOf(source);
  const positions = new Float32Array(count * 3);
  const rotations = new Float32Array(count * 4);
  const scales = new Float32Array(count * 3);
  for (let i = 0; i < count; i++) {
    const matrix = new Matrix4().fromArray(source.instanceMatrix.array, i * 16);
    const [pose, shear] = posesOf(matrix);
    if (shear) {
      output.lose('glTF cannot shear an instance, so those that are lose it', labelOf(source));
      matrix.decompose(pose.position, pose.rotation, pose.scale);
    }
    pose.position.toArray(positions, i * 3);
    pose.rotation.normalize().toArray(rotations, i * 4);
    pose.scale.toArray(scales, i * 3);
  }
  const instances = output.gltf
    .createExtension(EXTMeshGPUInstancing)
    .setRequired(true)
    .createInstancedMesh()
    .setAttribute('TRANSLATION', output.accessor(positions, 'VEC3'))
    .setAttribute('ROTATION', output.accessor(rotations, 'VEC4'))
    .setAttribute('SCALE', output.accessor(scales, 'VEC3'));
  if (source.instanceColor)
    instances.setAttribute('_COLOR_0', output.accessor(finiteValues(source.instanceColor, count, 3), 'VEC3'));
  node.setExtension(EXTMeshGPUInstancing.EXTENSION_NAME, instances);
}
