import { asString } from '../../../core/document/json';
import type { Component } from '../../../core/model/components/component';
import { defineContent } from '../../../core/model/components/content';
import { number, text, toggle } from '../../../core/model/components/fields';
import { splitFlat } from '../../../core/model/components/flat-string';
import type { ComponentContext } from '../../../core/model/components/traits';
import { clipEntriesOf, storedClipName } from '../../../core/model/scene-format/clip-entries';

const DEFAULTS = 'autoplay=1;loop=1;speed=1';
const onUnlessZero = { default: true, decode: (stored: string) => stored !== '0' };

const stored = defineContent({
  key: 'animation',
  // Its step of a build goes by the clips, which play without this entry too.
  needs: () => [],
  label: 'Animation',
  icon: 'play-circle',
  fields: {
    autoplay: toggle({ label: 'Play on start', ...onUnlessZero }),
    loop: toggle({ label: 'Loop', hint: 'Without it, the last frame is held', ...onUnlessZero }),
    speed: number({ label: 'Speed', default: 1, min: -100, max: 100, hint: 'Negative plays backwards' }),
    clip: text({ label: 'Clip', default: '' }),
  },
});

/** As threepp does, it stores no clip until one is chosen, and no entry while all is as the defaults say. */
const setField: Component['setField'] = (entries, name, value) => {
  const { animation: flat } = stored.setField(entries, name, name === 'clip' ? storedClipName(String(value)) : value);
  if (typeof flat !== 'string') return {};
  const kept = flat
    .split(';')
    .filter((piece) => piece !== 'clip=')
    .join(';');
  return { animation: kept === DEFAULTS ? undefined : kept };
};

function diagnostics({ format, node, entries }: ComponentContext): string[] {
  // A model's file is not read for a check.
  if (format.kind !== 'scene' || node.value.threeppAsset !== undefined) return [];
  const names = clipEntriesOf(format, node).map(({ name }) => asString(name));
  const { clip } = stored.read(entries);
  if (!names.length) return ['It has Animation settings but no clips, so nothing plays. Remove the settings.'];
  return !clip || names.map(storedClipName).includes(clip) ? [] : [unknownClip(clip, names)];
}

export const unknownClip = (clip: string, names: readonly string[]): string =>
  `It has no clip "${clip}", so it plays its first. Choose one of ${names.map((name) => `"${name}"`).join(', ')}.`;

/** How a node's clips play. A node with clips and no entry plays its first, in a loop. */
export const animation = {
  ...stored,
  isOn: ((entries) =>
    splitFlat(asString(entries('animation'))).some(([name]) => name in stored.fields)) as Component['isOn'],
  setField,
  diagnostics,
};
