// Says which sounds play. The page makes them, so under the command line all of this is silent.
import type { Handle } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import { defineFeature } from '../../../core/facet';
import type { Actor, NodeActor, PlayContext } from '../../../core/runtime/context/play-context';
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

  function sourceAt(index: number): Source {
    const source = sources.get(index);
    if (!source) throw new UserError('the object of this sound has been despawned');
    return source;
  }

  function start({ node, file, settings }: Source): void {
    if (file) cues.push({ kind: 'play', node, file, settings });
  }

  function add({ node, entries, index }: NodeActor, file: string | undefined): void {
    const source = { node: node.handle, file, settings: sound.usable(entries) };
    sources.set(index, source);
    if (source.settings.autoplay) start(source);
    else if (file) cues.push({ kind: 'load', node: source.node, file });
  }

  for (const actor of play.actorsWith(sound)) add(actor, await findFile(actor));
  const found = new Set<string | undefined>();
  const sounding = (actors: readonly NodeActor[]) => actors.filter(({ entries }) => sound.isOn(entries));
  return {
    spawning: {
      components: [sound.key],
      async prepare(actors) {
        for (const actor of sounding(actors)) found.add(await findFile(actor));
      },
      add(actors) {
        for (const actor of sounding(actors))
          add(
            actor,
            [sound.fileOf(actor.entries)].find((file) => found.has(file)),
          );
      },
      remove(actors) {
        for (const { index, node } of actors)
          if (index >= play.actors.length && sources.delete(index)) cues.push({ kind: 'stop', node: node!.handle });
      },
    },
    takeChanges: () => ({ sounds: cues.splice(0) }),
    dropChanges: () => void (cues.length = 0),
    requests: defineRequests({
      has_sound: (index: number) => sources.has(index),
      sound_settings: (index: number) => sourceAt(index).settings,
      play_sound: (index: number) => start(sourceAt(index)),
      stop_sound: (index: number) => void cues.push({ kind: 'stop', node: sourceAt(index).node }),
      adjust_sound(index: number, changes: Partial<SoundSettings>): void {
        const source = sourceAt(index);
        source.settings = { ...source.settings, ...changes };
        cues.push({ kind: 'adjust', node: source.node, settings: source.settings });
      },
    }),
  };
}

export default defineFeature(defineSystem({ name: 'sound', after: ['animation'], create: startSounds }));
