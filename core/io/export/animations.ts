import type { Accessor, Animation, GLTF, Node } from '@gltf-transform/core';
import {
  AdditiveAnimationBlendMode,
  Euler,
  InterpolateDiscrete,
  InterpolateLinear,
  PropertyBinding,
  Quaternion,
  type AnimationClip,
  type KeyframeTrack,
  type Mesh,
  type Object3D,
} from 'three';
import { getOrInsert } from '../../collections';
import { denseTimes, sampleTrack } from '../import/sampling';
import type { Output } from './output';
import { posesOf } from './poses';

/** A track, with the one number that it changes if it does not change them all. */
interface Part {
  track: KeyframeTrack;
  component?: number;
}

/** All that one clip does to one property of one object. glTF takes it as a single channel. */
interface Channel {
  object: Object3D;
  property: string;
  parts: Part[];
}

export interface BoundClip {
  clip: AnimationClip;
  /** The object that lists it. */
  owner: Object3D;
  channels: Channel[];
  /** The objects for which it has tracks that glTF cannot hold. */
  unsupported: Object3D[];
}

const PATHS: Record<string, GLTF.AnimationChannelTargetPath> = {
  position: 'translation',
  quaternion: 'rotation',
  rotation: 'rotation',
  scale: 'scale',
  morphTargetInfluences: 'weights',
};

/** Finds each track's object as an AnimationMixer on `owner` would. */
export function bindClip(clip: AnimationClip, owner: Object3D): BoundClip {
  const channels = new Map<string, Channel>();
  const unsupported: Object3D[] = [];
  for (const track of clip.tracks) {
    const path = PropertyBinding.parseTrackName(track.name);
    const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = path;
    let object = PropertyBinding.findNode(owner, nodeName) as Object3D | null | undefined;
    if (object && objectName === 'bones') {
      const bones = (object as { skeleton?: { bones: Object3D[] } }).skeleton?.bones ?? [];
      object = bones.find(({ name }) => name === objectIndex) ?? bones[Number(objectIndex)];
    }
    if (!object || !Object.hasOwn(PATHS, propertyName) || (objectName && objectName !== 'bones')) {
      unsupported.push(object ?? owner);
      continue;
    }
    const key = `${object.id}/${PATHS[propertyName]}`;
    if (channels.get(key)?.property !== propertyName) channels.set(key, { object, property: propertyName, parts: [] });
    const component = propertyIndex === undefined ? undefined : componentOf(object, propertyName, propertyIndex);
    channels.get(key)!.parts.push({ track, component });
  }
  return { clip, owner, channels: [...channels.values()], unsupported };
}

function componentOf(object: Object3D, property: string, index: string): number {
  if (property !== 'morphTargetInfluences') return 'xyzw'.indexOf(index);
  return (object as Mesh).morphTargetDictionary?.[index] ?? Number(index);
}

/** @returns Nothing if it moves none of `nodes`. */
export function writeClip(
  output: Output,
  { clip, channels, unsupported }: BoundClip,
  nodes: ReadonlyMap<Object3D, Node>,
): Animation | undefined {
  const { gltf } = output;
  const label = clip.name || 'Clip';
  const inputs = new Map<string, Accessor>();
  let animation: Animation | undefined;
  if (unsupported.some((object) => nodes.has(object)))
    output.lose('glTF animates only the poses and morphs of its nodes, so other tracks are left out of', label);
  for (const channel of channels) {
    const node = nodes.get(channel.object);
    const rest = node && restValue(channel, node);
    if (!rest?.length) continue;
    const path = PATHS[channel.property]!;
    const { times, values, isStepped } = keysOf(channel, rest);
    if (!times.length) continue;
    const input = getOrInsert(inputs, times.join(), () => output.accessor(new Float32Array(times), 'SCALAR'));
    const type = path === 'weights' ? 'SCALAR' : path === 'rotation' ? 'VEC4' : 'VEC3';
    const sampler = gltf
      .createAnimationSampler()
      .setInput(input)
      .setOutput(output.accessor(new Float32Array(values.flat()), type))
      .setInterpolation(isStepped ? 'STEP' : 'LINEAR');
    animation ??= gltf.createAnimation(clip.name).setExtras(clip.userData);
    animation
      .addSampler(sampler)
      .addChannel(gltf.createAnimationChannel().setTargetNode(node!).setTargetPath(path).setSampler(sampler));
  }
  if (animation && clip.blendMode === AdditiveAnimationBlendMode)
    output.lose('glTF has no additive clips, so these replace the pose', label);
  return animation;
}

function restValue({ object, property }: Channel, node: Node): number[] {
  if (property === 'morphTargetInfluences') return node.getWeights();
  const [{ position, rotation, scale }] = posesOf(object.matrix);
  if (property === 'rotation') return new Euler().setFromQuaternion(rotation).toArray().slice(0, 3) as number[];
  return (property === 'position' ? position : property === 'scale' ? scale : rotation).toArray();
}

function keysOf({ property, parts }: Channel, rest: number[]) {
  const all = (interpolation: number): boolean =>
    parts.every(({ track }) => track.getInterpolation() === interpolation);
  const isStepped = all(InterpolateDiscrete);
  const keyed = parts
    .flatMap(({ track }) => [...track.times])
    .filter(Number.isFinite)
    .map((time) => Math.max(0, time));
  const inOrder = (times: number[]): number[] => [...new Set(times.map(Math.fround))].sort((a, b) => a - b);
  // An angle may change by more than half a turn between two keys, which a quaternion cannot.
  const isExact = isStepped || (all(InterpolateLinear) && property !== 'rotation');
  const times = inOrder(isExact ? keyed : denseTimes(inOrder(keyed)));

  const values = times.map(() => [...rest]);
  for (const { track, component = 0 } of parts) {
    sampleTrack(track, times).forEach((sample, key) =>
      sample.forEach((value, i) => {
        if (component + i in rest && Number.isFinite(value)) values[key]![component + i] = value;
      }),
    );
  }
  if (PATHS[property] !== 'rotation') return { times, values, isStepped };
  const quaternionOf = (value: number[]): Quaternion =>
    property === 'rotation'
      ? new Quaternion().setFromEuler(new Euler(value[0], value[1], value[2]))
      : new Quaternion().fromArray(value).normalize();
  return { times, values: values.map((value) => quaternionOf(value).toArray()), isStepped };
}
