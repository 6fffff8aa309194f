// Says which sounds play. The page makes them, so under the command line all of this is silent.
import type { Effect } from '../model/effects';
import { sound, type SoundSettings } from '../model/component';
import type { Handle } from '../../../core/document/record-tree';
import type { SessionFactory } from '../../../core/runtime/context/system';
import type { Actor } from '../../../core/runtime/context/play-context';

/** An order for the one voice that a node has. */
export type SoundCue = { node: Handle } & (
  | { kind: 'load'; file: string }
  /** From the start. */
  | { kind: 'play'; file: string; settings: SoundSettings }
  | { kind: 'adjust'; settings: SoundSettings }
  | { kind: 'stop' }
  /** A behavior's, which is heard beside that voice. */
  | { kind: 'effect'; effect: Effect }
);

interface Source {
  node: Handle;
  /** Absent if it cannot be played. */
  file?: string;
  settings: SoundSettings;
}

export const startSounds: SessionFactory = async (stage) => {
  const actors = stage.actors.filter(({ entries }) => sound.isOn(entries));
  if (!actors.length) return undefined;
  const sources = new Map<number, Source>();

  async function findFile(actor: Actor): Promise<string | undefined> {
    const file = sound.fileOf(actor.entries);
    if (file && (await stage.services.assets.exists(file).catch(() => false))) return file;
    const fault = file ? `${file} was not found. Restore the file or choose another` : 'it has no file. Choose one';
    return void stage.warn(`The sound on "${actor.label}" is silent, because ${fault}.`, actor);
  }

  function play({ node, file, settings }: Source): void {
    if (file) stage.sounds.push({ kind: 'play', node, file, settings });
  }

  for (const actor of actors) {
    const source = { node: actor.node.handle, file: await findFile(actor), settings: sound.usable(actor.entries) };
    sources.set(actor.index, source);
    if (source.settings.autoplay) play(source);
    else if (source.file) stage.sounds.push({ kind: 'load', node: source.node, file: source.file });
  }
  return {
    requests: {
      sound_settings: (index: number) => sources.get(index)?.settings,
      play_sound: (index: number) => play(sources.get(index)!),
      stop_sound: (index: number) => void stage.sounds.push({ kind: 'stop', node: sources.get(index)!.node }),
      adjust_sound(index: number, changes: Partial<SoundSettings>): void {
        const source = sources.get(index)!;
        source.settings = { ...source.settings, ...changes };
        stage.sounds.push({ kind: 'adjust', node: source.node, settings: source.settings });
      },
    },
  };
};
