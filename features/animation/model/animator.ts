import {
  AnimationClip,
  AnimationMixer,
  LoopOnce,
  LoopRepeat,
  Object3D,
  type AnimationAction,
  type AnimationBlendMode,
} from 'three';
import { getOrInsert } from '../../../core/collections';
import { INSTANCE } from '../../../core/model/nodes/instances';
import { loaderName } from '../../../core/model/scene-format/track-names';
import { ownerOf } from '../../../core/scene/node-graph';
import { holderOf } from '../../../core/scene/objects/lean-objects';
import { channelOf, isPose, type Channel, type Scalar } from './channels';

/** Where an animator's results go: to the played scene during Play, or to the viewport alone in a preview. */
export interface AnimationTarget {
  /** What a track may call an object. */
  namesOf(object: Object3D): string[];
  /** Holds the object's position, rotation and scale, which the animator changes in place. */
  poseOf(object: Object3D): Object3D | undefined;
  posed(object: Object3D): void;
  assign(object: Object3D, key: string, members: Record<string, Scalar>): void;
}

/** The object that a track of the clip finds by each name. A linked model's clip looks in that model first. */
export function objectsByName(
  root: Object3D,
  namesOf: AnimationTarget['namesOf'],
  clip?: AnimationClip,
): Map<string, Object3D> {
  const objects = new Map([['', root]]);
  const add = (object: Object3D): void => {
    const names = namesOf(object).flatMap((name) => [name, loaderName(name)]);
    for (const name of names) if (!objects.has(name)) objects.set(name, object);
  };
  root.traverse((object) => clip && object.animations.includes(clip) && object.traverse(add));
  // The loop also reaches the prefab instances that it adds, whose nodes come after the root's own.
  const scopes = [root];
  const visit = (object: Object3D): void => {
    add(object);
    if (ownerOf(object)?.value[INSTANCE] && !scopes.includes(object)) scopes.push(object);
    else object.children.forEach(visit);
  };
  for (const scope of scopes) visit(scope);
  return objects;
}

/** A three.js mixer that plays on a proxy object, each of whose properties leads to one channel of the real objects. */
export class Animator {
  private readonly proxy = new Object3D();
  readonly mixer = new AnimationMixer(this.proxy);
  private readonly properties = new Map<string, string>();
  private readonly bound = new Map<AnimationClip, AnimationClip>();
  private readonly moved = new Set<Object3D>();

  /** @param onLost Receives a warning about a clip's tracks that are left out. */
  constructor(
    private readonly root: Object3D,
    private readonly target: AnimationTarget,
    private readonly onLost?: (message: string) => void,
  ) {}

  action(clip: AnimationClip, blendMode?: AnimationBlendMode): AnimationAction {
    const bound = getOrInsert(this.bound, clip, () => this.bind(clip));
    return this.mixer.clipAction(bound, undefined, blendMode);
  }

  /** Starts a clip as a node's Animation settings describe. Without a loop it holds its last frame. */
  play(clip: AnimationClip, { loop, speed }: { loop: boolean; speed: number }): AnimationAction {
    const action = this.action(clip).reset();
    // A loop of no length would divide by zero.
    action.setLoop(loop && clip.duration > 0 ? LoopRepeat : LoopOnce, Infinity).play();
    return Object.assign(action, { clampWhenFinished: true, timeScale: speed, time: speed < 0 ? clip.duration : 0 });
  }

  advance(seconds: number): void {
    this.mixer.update(seconds);
    this.flush();
  }

  /** Call it after stopping an action, which puts back what it had moved. */
  flush(): void {
    for (const object of this.moved) this.target.posed(object);
    this.moved.clear();
  }

  private bind(clip: AnimationClip): AnimationClip {
    const objects = objectsByName(this.root, (object) => this.target.namesOf(object), clip);
    this.root.traverse((object) => {
      // Its bounds would be measured again on every frame, vertex by vertex.
      if ('isSkinnedMesh' in object) this.target.assign(object, '', { frustumCulled: false, isAnimated: true });
    });
    const lost: string[] = [];
    const tracks = clip.tracks.flatMap((track) => {
      const channel = channelOf(track, (name) => objects.get(name));
      if (!channel) lost.push(track.name);
      return channel ? [Object.assign(track.clone(), { name: `.${this.propertyFor(channel)}` })] : [];
    });
    const others = lost.length > 1 ? ` and ${lost.length - 1} more` : '';
    if (!clip.tracks.length) this.onLost?.(`The clip "${clip.name}" is empty or damaged, and moves nothing.`);
    else if (lost.length)
      this.onLost?.(
        `The clip "${clip.name}" plays without "${lost[0]}"${others}. Check that its nodes still have their names.`,
      );
    return new AnimationClip(clip.name, Math.max(clip.duration, Number.EPSILON), tracks, clip.blendMode);
  }

  private propertyFor(channel: Channel): string {
    const { object, key, members } = channel;
    const identity = [object.id, key, ...members].join();
    if (this.properties.has(identity)) return this.properties.get(identity)!;
    const property = `channel${this.properties.size}`;
    this.properties.set(identity, property);
    const holder = () => holderOf((isPose(channel) && this.target.poseOf(object)) || object, key);
    const toArray = (values: unknown[], at: number): void =>
      members.forEach((member, i) => (values[at + i] = holder()?.[member]));
    const fromArray = (values: Scalar[], at: number): void => {
      const changes = Object.fromEntries(members.map((member, i) => [member, values[at + i]!]));
      if (!isPose(channel)) return this.target.assign(object, key, changes);
      if (!this.target.poseOf(object)) return;
      Object.assign(holder()!, changes);
      this.moved.add(object);
    };
    Object.assign(this.proxy, { [property]: { toArray, fromArray } });
    return property;
  }
}
