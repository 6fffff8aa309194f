import { UserError } from '../../core/errors';
import { defineFeature } from '../../core/facet';
import { LEVEL_STEPS, type LevelDraft } from '../../core/io/level-steps';
import { entriesOf } from '../../core/model/components/component';
import { nodesWithUserData } from '../../core/model/components/context';
import { sound } from './model/component';

/** WAV, Ogg, FLAC, MP3 and AAC, MP4, and WebM. */
// eslint-disable-next-line no-control-regex
const SIGNATURE = /^(RIFF|RF64|OggS|fLaC|ID3|\0*\xff[\xe0-\xff]|.{4}ftyp|\x1aE\xdf\xa3)/s;
const SIGNATURE_BYTES = 4096;

async function addSounds(level: LevelDraft): Promise<void> {
  const { format } = level;
  const added = new Set<string>();
  for (const node of nodesWithUserData(format)) {
    const source = sound.fileOf(entriesOf(format, node));
    if (!source) continue;
    const link = level.linkFor(source);
    level.setEntry(node, 'soundFile', link);
    if (added.has(source)) continue;
    added.add(source);
    const bytes = await level.read(source);
    if (!SIGNATURE.test(String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES))))
      throw new UserError(
        `${source} is damaged, or is not a sound that browsers play. Save it as WAV, MP3, Ogg or FLAC.`,
      );
    level.add(link, bytes, 'sounds');
  }
}

export default defineFeature(LEVEL_STEPS.of([addSounds]));
