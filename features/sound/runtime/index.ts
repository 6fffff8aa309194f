// Says which sounds play. The page makes them, so under the command line all of this is silent.
import type { Handle } from '../../../core/document/record-tree';
import { defineFeature } from '../../../core/facet';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { defineRequests } from '../../../core/runtime/context/requests';
import { Resource } from '../../../core/runtime/context/resources';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import { sound, type SoundSettings } from '../model/component';
import type { SoundCue } from '../model/cue';

const CUES = new Resource<SoundCue[]>();

/** The queue of cues that go to the page with the next frame. */
export const cuesOf = (play: PlayContext): SoundCue[] => play.resources.getOrCreate(CUES, () => []);

interface Source {
  node: Handle;
  /** Absent if it cannot be played. */
  file?: string;
  settings: SoundSettings;
}

async function startSounds(play: PlayContext): Promise<System | undefined> {
  const cues = cuesOf(play);
  const sources = new Map<number, Source>();

  async function findFile(actor: Actor): Promise<string | undefined> {
    const file = sound.fileOf(actor.entries);
    if (file && (await play.services.assets.exists(file).catch(() => false))) return file;
    const problem = file ? `${file} was not found. Restore the file or choose another` : 'it has no file. Choose one';
    return void play.warn(`The sound on "${actor.label}" is silent, because ${problem}.`, actor);
  }

  function start({ node, file, settings }: Source): void {
    if (file) cues.push({ kind: 'play', node, file, settings });
  }

  for (const actor of play.actorsWith(sound)) {
    const source = { node: actor.node.handle, file: await findFile(actor), settings: sound.usable(actor.entries) };
    sources.set(actor.index, source);
    if (source.settings.autoplay) start(source);
    else if (source.file) cues.push({ kind: 'load', node: source.node, file: source.file });
  }
  return {
    takeChanges: () => ({ sounds: cues.splice(0) }),
    dropChanges: () => void (cues.length = 0),
    requests: defineRequests({
      has_sound: (index: number) => sources.has(index),
      sound_settings: (index: number) => sources.get(index)!.settings,
      play_sound: (index: number) => start(sources.get(index)!),
      stop_sound: (index: number) => void cues.push({ kind: 'stop', node: sources.get(index)!.node }),
      adjust_sound(index: number, changes: Partial<SoundSettings>): void {
        const source = sources.get(index)!;
        source.settings = { ...source.settings, ...changes };
        cues.push({ kind: 'adjust', node: source.node, settings: source.settings });
      },
    }),
  };
}

export default defineFeature(defineSystem({ name: 'sound', after: ['animation'], create: startSounds }));
