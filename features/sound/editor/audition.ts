import { signal } from '@preact/signals';
import { portableBytes } from '../../../core/document/bytes';
import { UserError } from '../../../core/errors';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import { assets } from '../../../kit/editor/state/host';

export async function decodeSound(link: string): Promise<AudioBuffer> {
  const { buffer } = portableBytes(await assets.read(link));
  return new OfflineAudioContext(1, 1, 48_000).decodeAudioData(buffer).catch(() => {
    throw new UserError(`${fileNameOf(link)} is damaged, or is not a WAV, MP3, Ogg or FLAC sound.`);
  });
}

/** Lets the user hear one sound file at a time. */
export class Audition {
  readonly link = signal<string | undefined>(undefined);
  /** Counts the stops, so that a file that is still being read stays silent after one. */
  private turn = 0;
  private context: AudioContext | undefined;
  private source: AudioBufferSourceNode | undefined;

  async toggle(link: string, { volume = 1, rate = 1 } = {}): Promise<void> {
    const wasHeard = this.link.peek() === link;
    this.stop();
    if (wasHeard) return;
    const turn = this.turn;
    const buffer = await decodeSound(link);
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
