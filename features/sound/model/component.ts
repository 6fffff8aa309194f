import { Vector3 } from 'three/src/math/Vector3.js';
import { asString } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { claimEntry, type Component, type Entries } from '../../../core/model/components/component';
import { defineContent, wordToggle } from '../../../core/model/components/content';
import { choice, number, text, type Values } from '../../../core/model/components/fields';
import type { Pen } from '../../../core/model/components/pen';
import type { ComponentContext, OverlayContext } from '../../../core/model/components/traits';
import { ASSET_EXTENSIONS, assetKindOf } from '../../../core/model/files/asset-kinds';

/** Range circles above this radius in meters are not drawn: they would look like straight lines. */
const MAX_RING_RADIUS = 1000;
const OUTER_RING_COLOR = 0x5aa9ff;

const isPositional = ({ positional }: Values): boolean => positional === true;
const fallsOff = (values: Values): boolean => isPositional(values) && values.model !== 'none';

// prettier-ignore
const stored = defineContent({
  key: 'sound',
  needs: () => ['play', 'sound'],
  label: 'Sound',
  icon: 'unmute',
  fields: {
    positional: wordToggle({ label: 'Positional', default: true, hint: 'Without it, the sound is as loud everywhere' }),
    autoplay: wordToggle({ label: 'Play on start', default: true }),
    loop: wordToggle({ label: 'Loop', default: true }),
    volume: number({ label: 'Volume', default: 1, min: 0, max: 10, step: 0.05 }),
    rate: number({ label: 'Rate', default: 1, min: 0.05, max: 16, step: 0.05, hint: 'Speed and pitch' }),
    minDistance: number({ label: 'Full within', default: 1, min: 0.001, unit: 'm', shown: fallsOff }),
    maxDistance: number({ label: 'Silent beyond', default: 10_000, min: 0.001, unit: 'm', shown: isPositional }),
    rolloff: number({ label: 'Rolloff', default: 1, min: 0, hint: 'Higher fades sooner', shown: fallsOff }),
    model: choice({
      label: 'Falloff', default: 'inverse', shown: isPositional,
      options: { none: 'None', inverse: 'Inverse', linear: 'Linear', exponential: 'Exponential' },
    }),
  },
});

export type SoundSettings = ReturnType<typeof stored.read>;

// The inspector has a row of its own for the file.
const fields = { file: text({ label: 'File', default: '', shown: () => false }), ...stored.fields };
const fileOf = (entries: Entries): string => asString(entries('soundFile'));
const isOn = (entries: Entries): boolean => fileOf(entries) !== '' || (entries('sound') !== '' && stored.isOn(entries));

function withFile(entries: Entries, file: string) {
  if (file && assetKindOf(file) !== 'sound') throw new UserError(`${file} is not a WAV, MP3, Ogg or FLAC sound.`);
  if (!fileOf(entries)) claimEntry(entries, 'soundFile');
  return { ...stored.add(entries), soundFile: file.replaceAll('\\', '/') || undefined };
}

function overlay({ entries, object }: OverlayContext, pen: Pen): void {
  const settings = stored.usable(entries);
  if (!settings.positional) return;
  const place = new Vector3().setFromMatrixPosition(object.matrixWorld);
  const [ground, up] = [place.clone().setY(0), new Vector3(0, 1, 0)];
  pen.line(place, ground);
  if (fallsOff(settings) && settings.minDistance <= MAX_RING_RADIUS) pen.circle(ground, up, settings.minDistance);
  pen.color = OUTER_RING_COLOR;
  if (settings.maxDistance <= MAX_RING_RADIUS) pen.circle(ground, up, settings.maxDistance);
}

function diagnostics({ entries }: ComponentContext): string[] {
  const settings = stored.usable(entries);
  const isInsideOut = fallsOff(settings) && settings.minDistance > settings.maxDistance;
  return [
    !fileOf(entries) && 'The sound has no file, so it is silent. Choose one.',
    isInsideOut && 'The sound ends before it starts to fall off. Make "Silent beyond" the larger distance.',
  ].filter((diagnostic) => diagnostic !== false);
}

const component: Component = {
  ...stored,
  fields,
  otherEntries: { soundFile: 'The path of a sound file, from the folder of this document.' },
  fileExtensions: ASSET_EXTENSIONS.sound,
  suits: undefined,
  marker: {
    color: 0xffb27f,
    path: 'M6 10h2.5L12 7v10l-3.5-3H6zM14.5 9.5a3.5 3.5 0 0 1 0 5M16.5 7.5a6.3 6.3 0 0 1 0 9',
  },
  isOn,
  links: (entries) =>
    fileOf(entries) ? [{ entry: 'soundFile', file: fileOf(entries), meanwhile: 'It is silent' }] : [],
  fieldsOf: () => fields,
  valuesOf: (entries) => ({ file: fileOf(entries), ...stored.read(entries) }),
  add: (entries, file = fileOf(entries)) => withFile(entries, file),
  remove: (entries) =>
    isOn(entries) ? { ...stored.remove(entries), ...(fileOf(entries) && { soundFile: undefined }) } : {},
  setField: (entries, name, value) =>
    name === 'file' ? withFile(entries, String(value)) : stored.setField(entries, name, value),
  overlay,
  diagnostics,
};

export const sound = { ...component, usable: stored.usable, fileOf };
