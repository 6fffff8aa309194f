import type { AnimationClip, Object3D } from 'three';
import { getOrInsert } from '../../../core/collections';
import { animationOf, type Operation } from '../../../core/runtime/changes/operations';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { Resource } from '../../../core/runtime/context/resources';
import { startedPhysics } from '../../../core/runtime/physics/physics-world';
import { clipNamed, clipsOf } from '../../../core/scene/clips';
import { devicesOf } from '../../behavior/model/devices';
import { Animator, type AnimationTarget } from '../model/animator';
import { animation } from '../model/component';

const ANIMATIONS = new Resource<Animations>();

/** The run's clips and animators, for any system. */
export function animationsOf(play: PlayContext): Animations {
  return play.resources.getOrCreate(ANIMATIONS, () => new Animations(play));
}

class Animations implements AnimationTarget {
  /** Those that Play advances, once a frame and before the scripts. */
  readonly running = new Map<Actor, Animator>();
  private readonly named = new WeakSet<Actor>();

  constructor(private readonly play: PlayContext) {}

  clipsOf({ node, object }: Actor): AnimationClip[] {
    if (node) return clipsOf(this.play.graph, node);
    return this.play.graph.partsOf(object).find(({ animations }) => animations.length)?.animations ?? [];
  }

  /** An animator that the caller advances, and Play does not. */
  newAnimator(actor: Actor, root = actor.object): Animator {
    return new Animator(root, this, (message) => this.play.warnAbout(actor, message));
  }

  animatorOf(actor: Actor): Animator {
    return getOrInsert(this.running, actor, () => this.newAnimator(actor));
  }

  autoplay(actor: Actor): void {
    const { entries, label } = actor;
    const settings = animation.usable(entries);
    // A pack's behavior plays its clips only when it is triggered.
    if (!settings.autoplay || (entries('behavior') !== undefined && !animation.isOn(entries))) return;
    const clips = this.clipsOf(actor);
    if (!clips.length || (actor.node && devicesOf(this.play.graph, actor.node).length)) return;
    const chosen = settings.clip ? clipNamed(clips, settings.clip) : clips[0];
    if (!chosen) this.play.warn(`"${label}" has no clip "${settings.clip}", so it plays its first.`, actor);
    this.animatorOf(actor).play(chosen ?? clips[0]!, settings);
  }

  namesOf(object: Object3D): string[] {
    const actor = this.play.actorOf(object);
    return [
      actor ? this.play.nameOf(actor) : object.name,
      actor?.node ? this.play.graph.format.idOf(actor.node) : object.uuid,
    ];
  }

  /** Nothing for a dynamic body, whose pose physics sets. */
  poseOf(object: Object3D): Object3D | undefined {
    const body = startedPhysics(this.play)?.bodyOf(this.play.actorOf(object));
    return body?.kind === 'dynamic' && body.actor.object === object ? undefined : object;
  }

  posed(object: Object3D): void {
    const actor = this.play.actorOf(object);
    object.updateMatrix();
    if (actor) this.play.markMoved(actor);
    else this.assign(object, 'matrix', { elements: [...object.matrix.elements] });
  }

  assign(object: Object3D, key: string, members: Extract<Operation, { op: 'animate' }>['members']): void {
    const { play } = this;
    let owner: Object3D | null = object;
    while (owner && !play.actorOf(owner)) owner = owner.parent;
    const actor = play.actorOf(owner);
    if (!actor) return;
    if (!this.named.has(actor)) play.registerNode(actor);
    this.named.add(actor);
    play.perform(animationOf(actor.index, actor.object, object, key, members));
  }
}
