// Finds what a track changes. The objects of a scene graph have no names, so three.js cannot do that itself.
import { PropertyBinding, type KeyframeTrack, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import { holderOf } from '../../../core/scene/objects/lean-objects';

export type Scalar = number | boolean;

/** The properties of one object that a track writes. */
export interface Channel {
  object: Object3D;
  /** From the object to what holds them, with dots, such as `material.color`. Empty for the object itself. */
  key: string;
  members: string[];
}

const POSE = /^(position|quaternion|rotation|scale)$/;
const HOLDERS = new Map([
  [undefined, []],
  ['bones', []],
  ['material', ['material']],
  ['map', ['material', 'map']],
]);

export const isPose = ({ key }: Channel): boolean => POSE.test(key);

/** `undefined` for a track whose node or property is not there. */
export function channelOf(track: KeyframeTrack, find: (name: string) => Object3D | undefined): Channel | undefined {
  let parts: ReturnType<typeof PropertyBinding.parseTrackName>;
  try {
    parts = PropertyBinding.parseTrackName(track.name);
  } catch {
    return undefined;
  }
  const { nodeName = '', objectName, objectIndex, propertyName, propertyIndex } = parts as Partial<typeof parts>;
  let object = find(nodeName);
  if (objectName === 'bones')
    object = (object as Partial<SkinnedMesh>)?.skeleton?.bones[Number(objectIndex)] ?? find(objectIndex!);
  const steps = HOLDERS.get(objectName)?.slice();
  if (!object || !steps || !propertyName) return undefined;
  if (objectName === 'material' && objectIndex) steps.push(objectIndex);

  const compound = holderOf(object, [...steps, propertyName].join('.'));
  // Each key of glTF's splines has two tangents too.
  const isSpline = 'isInterpolantFactoryMethodGLTFCubicSpline' in (Reflect.get(track, 'createInterpolant') as object);
  const size = track.getValueSize() / (isSpline ? 3 : 1);
  let members = [propertyName];
  if (compound) {
    const named = Array.isArray(compound) ? Object.keys(compound) : [...('isColor' in compound ? 'rgb' : 'xyzw')];
    const index = (object as Mesh).morphTargetDictionary?.[propertyIndex!] ?? propertyIndex;
    members = index === undefined ? named.slice(0, size) : [named[Number(index)] ?? String(index)];
    steps.push(propertyName);
  }
  const holder = holderOf(object, steps.join('.'));
  const isSettable = (member: string): boolean =>
    /^(number|boolean)$/.test(typeof holder?.[member]) && member !== 'id' && member !== 'length';
  const hasFiniteValues = Array.from<Scalar>(track.values).every(
    (value) => typeof value === 'boolean' || Number.isFinite(value),
  );
  return members.length === size && members.every(isSettable) && hasFiniteValues
    ? { object, key: steps.join('.'), members }
    : undefined;
}
