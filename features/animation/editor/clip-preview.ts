import { signal } from '@preact/signals';
import type { AnimationClip } from 'three';
import { entriesOf } from '../../../core/model/components/component';
import type { Node } from '../../../core/model/nodes/format';
import { clipNamed, clipsOf } from '../../../core/scene/clips';
import type { Log } from '../../../kit/editor/state/log';
import type { Playback } from '../../../viewer/playback';
import type { Selection } from '../../../kit/editor/state/selection';
import type { Mirror } from '../../../viewer/mirror';
import type { Viewport } from '../../../viewer/viewport';
import { devicesOf, timingOf } from '../../behavior/model/devices';
import { rehearsedPose } from '../../behavior/model/state';
import { animation } from '../model/component';
import { ClipPoser } from './preview';

interface Parts {
  mirror: Mirror;
  viewport: Viewport;
  selection: Selection;
  playback: Playback;
  log: Log;
}

/** Shows a node's clip in the viewport while editing. The document is never touched. */
export class ClipPreview {
  readonly node = signal<Node | undefined>(undefined);
  /** In seconds of the clip. */
  readonly time = signal(0);
  readonly isRunning = signal(false);
  /** Whether it is going through the node's behavior, and not one clip. */
  readonly isRehearsing = signal(false);
  private rehearsed = 0;
  private poser: ClipPoser | undefined;

  constructor(private readonly parts: Parts) {
    const { mirror, viewport, selection, playback } = parts;
    selection.node.subscribe((node) => node !== this.node.peek() && this.stop());
    playback.state.subscribe(() => this.stop());
    // An edit may choose another clip, and an image that arrives builds objects again.
    mirror.observe({ replaced: () => this.stop(), settled: () => this.refresh() });
    viewport.loads.subscribe(() => this.refresh());
    viewport.pilots.push((seconds) => this.advance(seconds));
  }

  /** Plays, or pauses. */
  toggle(node: Node): void {
    const shouldRun = !this.isRunning.peek();
    this.seek(node, this.time.peek());
    if (!this.poser) return;
    const { speed } = this.settingsOf(node);
    const [start, end] = speed < 0 ? [this.poser.clip.duration, 0] : [0, this.poser.clip.duration];
    if (shouldRun && this.time.peek() === end) this.time.value = start;
    this.isRunning.value = shouldRun;
    this.parts.viewport.requestFrame();
  }

  /** Shows the node's behavior once, and puts it back at rest. */
  rehearse(node: Node): void {
    this.stop();
    [this.node.value, this.isRehearsing.value, this.rehearsed] = [node, true, 0];
    this.parts.viewport.requestFrame();
  }

  /** Holds the pose at a time. */
  seek(node: Node, seconds: number): void {
    this.isRehearsing.value = false;
    this.isRunning.value = false;
    this.show(node, seconds);
  }

  stop(): void {
    this.release();
    this.node.value = undefined;
    this.isRunning.value = this.isRehearsing.value = false;
    this.time.value = 0;
  }

  private refresh(): void {
    const node = this.node.peek();
    this.release();
    if (node) this.show(node, this.time.peek());
  }

  private release(): void {
    if (this.poser) this.parts.viewport.view.restore();
    this.poser = undefined;
  }

  private advance(seconds: number): boolean {
    const node = this.node.peek();
    if (node && this.isRehearsing.peek()) return this.advanceRehearsal(node, seconds);
    if (!node || !this.poser || !this.isRunning.peek()) return false;
    const [{ loop, speed }, { duration }] = [this.settingsOf(node), this.poser.clip];
    const time = this.time.peek() + seconds * speed;
    const wraps = loop && duration > 0;
    this.show(node, wraps ? time - duration * Math.floor(time / duration) : time);
    return (this.isRunning.value = wraps || this.time.peek() === time);
  }

  private advanceRehearsal(node: Node, seconds: number): boolean {
    const [device] = devicesOf(this.parts.viewport.graph!, node);
    const pose = device?.clip && rehearsedPose(timingOf(device), (this.rehearsed += seconds));
    if (pose) this.show(node, pose.time, pose.isClosing ? device.closeClip : device.clip);
    else this.stop();
    return pose !== undefined;
  }

  private show(node: Node, seconds: number, chosen?: AnimationClip): void {
    const { viewport, log } = this.parts;
    const clips = viewport.graph?.format.tree.find(node.handle) === node ? clipsOf(viewport.graph, node) : [];
    if (!clips.length) return this.stop();
    const clip = chosen ?? clipNamed(clips, this.settingsOf(node).clip) ?? clips[0]!;
    if (this.poser?.clip !== clip) this.release();
    this.poser ??= new ClipPoser(viewport.graph!, node, clip, (message) => log.warnOnce(message, node.handle));
    this.node.value = node;
    this.time.value = Math.min(Math.max(seconds, 0), clip.duration);
    viewport.view.showOperations(this.poser.at(this.time.peek()));
  }

  private settingsOf(node: Node) {
    return animation.usable(entriesOf(this.parts.mirror.format.peek()!, node));
  }
}
