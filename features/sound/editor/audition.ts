import { signal } from '@preact/signals';
import type { Editor } from '../../../kit/editor/editor';
import { assets } from '../../../kit/editor/state/host';
import { decodeAudio } from '../../../viewer/audio';

/** Lets the user hear one sound file at a time. */
export class Audition {
  readonly link = signal<string | undefined>(undefined);
  /** Counts the stops, so that a file that is still being read stays silent after one. */
  private turn = 0;
  private context: AudioContext | undefined;
  private source: AudioBufferSourceNode | undefined;

  constructor({ selection, playback, mirror }: Editor) {
    for (const input of [selection.node, playback.state, mirror.format]) input.subscribe(() => this.stop());
  }

  async toggle(link: string, { volume = 1, rate = 1 } = {}): Promise<void> {
    const wasHeard = this.link.peek() === link;
    this.stop();
    if (wasHeard) return;
    const turn = this.turn;
    const buffer = await decodeAudio(assets, link);
    if (turn !== this.turn) return;
    const context = (this.context ??= new AudioContext());
    const source = (this.source = new AudioBufferSourceNode(context, { buffer, playbackRate: rate }));
    source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    source.onended = () => this.source === source && this.stop();
    source.start();
    this.link.value = link;
  }

  stop(): void {
    this.turn++;
    this.source?.stop();
    this.source = this.link.value = undefined;
  }
}
