import { signal } from '@preact/signals';
import type { AnimationClip } from 'three';
import { entriesOf } from '../../../core/model/components/component';
import type { Node } from '../../../core/model/nodes/format';
import { clipNamed, clipsOf } from '../../../core/scene/clips';
import type { Editor } from '../../../kit/editor/editor';
import { animation } from '../model/component';
import { ClipPoser } from './preview';

/** The clip and its time to show after so many seconds. Nothing once the sequence has ended. */
export type ClipSequence = (seconds: number) => { time: number; clip: AnimationClip | undefined } | undefined;

/** Shows a node's clip in the viewport while editing. The document is never touched. */
export class ClipPreview {
  readonly node = signal<Node | undefined>(undefined);
  /** In seconds of the clip. */
  readonly time = signal(0);
  readonly isRunning = signal(false);
  /** Whether it is showing a sequence, and not one clip. */
  readonly isRehearsing = signal(false);
  private rehearsal: { sequence: ClipSequence; seconds: number } | undefined;
  private poser: ClipPoser | undefined;

  constructor(private readonly editor: Editor) {
    const { mirror, viewport, selection, playback } = editor;
    this.node.subscribe((node) => (editor.posePreview.value = node && this));
    selection.node.subscribe((node) => node !== this.node.peek() && this.stop());
    playback.state.subscribe(() => this.stop());
    // An edit may choose another clip, and a loaded image rebuilds objects.
    mirror.observe({ replaced: () => this.stop(), settled: () => this.refresh() });
    viewport.view.loads.subscribe(() => this.refresh());
    // First, so that a camera that follows the node sees its new pose.
    viewport.beforeFrame.unshift((seconds) => this.advance(seconds));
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
    this.editor.viewport.requestFrame();
  }

  /** Shows a sequence once, and puts the node back at rest. */
  rehearse(node: Node, sequence: ClipSequence): void {
    this.stop();
    this.rehearsal = { sequence, seconds: 0 };
    [this.node.value, this.isRehearsing.value] = [node, true];
    this.editor.viewport.requestFrame();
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
    if (this.poser) this.editor.viewport.view.restore();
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
    const rehearsal = this.rehearsal!;
    const pose = rehearsal.sequence((rehearsal.seconds += seconds));
    if (pose) this.show(node, pose.time, pose.clip);
    else this.stop();
    return pose !== undefined;
  }

  private show(node: Node, seconds: number, chosen?: AnimationClip): void {
    const { viewport, log } = this.editor;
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
    return animation.usable(entriesOf(this.editor.mirror.format.peek()!, node));
  }
}
