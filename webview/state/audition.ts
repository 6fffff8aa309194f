import { signal } from '@preact/signals';
import { fileNameOf } from '../../core/asset-kinds';
import { portableBytes } from '../../core/document/bytes';
import { UserError } from '../../core/errors';
import { assets } from '../host';

export async function decodeSound(link: string): Promise<AudioBuffer> {
  const { buffer } = portableBytes(await assets.read(link));
  return new OfflineAudioContext(1, 1, 48_000).decodeAudioData(buffer).catch(() => {
    throw new UserError(`${fileNameOf(link)} is damaged, or is not a WAV, MP3, Ogg or FLAC sound.`);
  });
}

/** Lets the user hear one sound file at a time. */
export class Audition {
  readonly link = signal<string | undefined>(undefined);
  private context: AudioContext | undefined;
  private source: AudioBufferSourceNode | undefined;

  async toggle(link: string): Promise<void> {
    const buffer = this.link.peek() === link ? undefined : await decodeSound(link);
    this.source?.stop();
    this.link.value = buffer && link;
    const source = (this.source =
      buffer && new AudioBufferSourceNode((this.context ??= new AudioContext()), { buffer }));
    if (!source) return;
    source.connect(source.context.destination);
    source.onended = () => this.source === source && (this.link.value = undefined);
    source.start();
  }
}
