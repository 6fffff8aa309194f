import { portableBytes } from '../core/document/bytes';
import { UserError } from '../core/errors';
import { fileNameOf } from '../core/model/files/asset-kinds';
import type { AssetSource } from '../core/model/files/assets';

export async function decodeAudio(assets: AssetSource, link: string): Promise<AudioBuffer> {
  const { buffer } = portableBytes(await assets.read(link));
  return new OfflineAudioContext(1, 1, 48_000).decodeAudioData(buffer).catch(() => {
    throw new UserError(`${fileNameOf(link)} is damaged, or is not a WAV, MP3, Ogg or FLAC sound.`);
  });
}
