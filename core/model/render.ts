// The `render` entry of a scene's root: a flat string that holds only what differs from a baseline.
import { asString } from '../document/json';
import { UserError } from '../errors';
import { claimEntry, entriesOf } from './components/component';
import type { Field, FieldValue, Values, ValuesOf } from './components/fields';
import { choice, clamped, fieldIn, number, requireAccepted, toggle } from './components/fields';
import { decodeFlatValue, encodeFlatValue, splitFlat, withFlatValue } from './components/flat-string';
import type { Format } from './nodes/format';
import { projectLook } from './scene-format/project';
import { SceneFormat } from './scene-format/scene-format';

const KEY_ORDER = (
  'tonemap exposure shadows shadowtype renderscale upscaler msaa aniso autoexposure autoexposurespeed wbk wbtint ' +
  'sharpen ao probegi denoise restir sunsoft envsun fireflyclamp physcam physunits aperture shutter iso evcomp dof ' +
  'focus motionblur bloom bloomthreshold heightfog fogdensity fogbase fogfalloff fognoise foganiso beams beamaniso ' +
  'clouds cloudcoverage clouddensity cloudbottom cloudtop cloudwindx cloudwindz cloudevolve occlusion autolod lodpx toksvig'
).split(' ');

const whenOn = (key: string) => (values: Values) => Boolean(values[key]);

/** The defaults are those of a stock three.js page, so `ao` and `msaa` differ from threepp's baseline. */
export const RENDER_FIELDS = {
  tonemap: choice({
    label: 'Tone map',
    default: 'aces',
    options: {
      none: 'None',
      linear: 'Linear',
      reinhard: 'Reinhard',
      cineon: 'Cineon',
      aces: 'ACES filmic',
      custom: 'Custom',
      neutral: 'Neutral',
      agx: 'AgX',
    },
    keptOptions: ['custom'],
    hint: 'How bright light is fitted to the screen. Any but None has an exposure',
  }),
  exposure: number({ label: 'Exposure', default: 1, min: 0, max: 100, shown: ({ tonemap }) => tonemap !== 'none' }),
  shadows: toggle({ label: 'Shadows', default: true }),
  shadowtype: choice({
    label: 'Shadow filter',
    default: 'pcf',
    options: { basic: 'Hard', pcf: 'PCF', pcfsoft: 'Soft PCF', vsm: 'Variance' },
    shown: whenOn('shadows'),
  }),
  renderscale: number({ label: 'Render scale', default: 1, min: 0.25, max: 2, hint: 'Below 1 is faster and blurrier' }),
  msaa: choice({ label: 'Antialiasing', default: '4', options: { '1': 'Off', '2': '2×', '4': '4×', '8': '8×' } }),
  ao: toggle({ label: 'Ambient occlusion', default: false, hint: 'Darkens creases and corners' }),
  bloom: number({ label: 'Bloom', default: 0, min: 0, max: 5, hint: 'The glow round bright things. 0 is off' }),
  bloomthreshold: number({ label: 'Bloom threshold', default: 1, min: 0, max: 100, shown: whenOn('bloom') }),
  dof: toggle({ label: 'Depth of field', default: false }),
  focus: number({ label: 'Focus distance', default: 10, min: 0.01, unit: 'm', shown: whenOn('dof') }),
  aperture: number({
    label: 'Aperture',
    default: 16,
    min: 0.5,
    max: 64,
    hint: 'The f-number. Lower blurs more',
    shown: whenOn('dof'),
  }),
  heightfog: toggle({ label: 'Height fog', default: false, hint: 'Mist that thins out upward' }),
  fogdensity: number({
    label: 'Mist density',
    default: 0.02,
    min: 0,
    max: 10,
    step: 0.001,
    shown: whenOn('heightfog'),
  }),
  fogbase: number({ label: 'Mist base', default: 0, unit: 'm', shown: whenOn('heightfog') }),
  fogfalloff: number({ label: 'Mist falloff', default: 80, min: 0.01, unit: 'm', shown: whenOn('heightfog') }),
};

type RenderValues = ValuesOf<typeof RENDER_FIELDS>;

/** `msaa` is the number of samples, and 1 is off. `bloom` is a strength, and 0 is off. */
export type RenderSettings = Omit<RenderValues, 'msaa'> & { msaa: number };

const storedRender = (format: Format): string =>
  format.kind === 'scene' ? asString(format.entryOf(format.root, 'render')) : '';

export function readRender(format: Format): RenderSettings {
  const values = renderValues(format);
  return { ...values, msaa: Number(values.msaa) };
}

/** The settings as field values, in which `msaa` is text. */
export function renderValues(format: Format, flat = storedRender(format)): RenderValues {
  const stored = new Map(splitFlat(flat));
  const absent = absentValues(format, stored.size > 0);
  const values = Object.entries<Field>(RENDER_FIELDS).map(([key, field]) => [
    key,
    decode(field, stored.get(key)) ?? absent[key] ?? field.default,
  ]);
  return Object.fromEntries(values) as RenderValues;
}

/** This file's values for absent keys, if not the fields' defaults. A three.js editor project has its own. */
function absentValues(format: Format, hasEntry: boolean): Partial<Values> {
  const { toneMapping, exposure, shadows } = projectLook(format);
  // threepp's editor uses ACES unless told otherwise; a three.js page uses none.
  const usesAces = hasEntry || (format instanceof SceneFormat && format.isFromThreepp);
  return { tonemap: toneMapping ?? (usesAces ? 'aces' : 'none'), exposure, shadows };
}

/** The stored settings that are kept and not drawn. */
export function undrawnRenderSettings(format: Format): [key: string, text: string][] {
  return [...new Map(splitFlat(storedRender(format)))].filter(([key]) => !Object.hasOwn(RENDER_FIELDS, key));
}

/** The entry with one setting changed, or `undefined` if it would say nothing. */
export function withRenderSetting(format: Format, key: string, value: FieldValue): string | undefined {
  if (format.kind !== 'scene') throw new UserError('Only a three.js scene has render settings.');
  const field = fieldIn<Field>(RENDER_FIELDS, key, 'Render');
  requireAccepted(field, value);
  const entries = entriesOf(format, format.root);
  if (typeof entries('render') !== 'string') claimEntry(entries, 'render');
  const before: Values = renderValues(format);
  let flat = storedRender(format);
  if (before[key] === value) return entries('render') === undefined ? undefined : flat;

  const needsNoKey = key === 'tonemap' || value === renderValues(format, '')[key as keyof RenderValues];
  flat = needsNoKey ? without(flat, key) : withOrdered(flat, key, value);
  // An absent tone map depends on whether there is an entry at all, so it is spelled out where it would shift.
  const tonemap = key === 'tonemap' ? value : before.tonemap!;
  if (splitFlat(flat).every(([name]) => name === 'tonemap')) flat = without(flat, 'tonemap');
  if (renderValues(format, flat).tonemap !== tonemap) flat = withOrdered(flat, 'tonemap', tonemap);
  return flat.replaceAll(';', '') ? flat : undefined;
}

function decode(field: Field, text: string | undefined): FieldValue | undefined {
  if (text === undefined) return undefined;
  if (field.type === 'toggle') return /^(1|[Tt]rue)$/.test(text) || (/^(0|[Ff]alse)$/.test(text) ? false : undefined);
  const value = decodeFlatValue(field, text);
  return typeof value === 'number' ? clamped(field, value) : value;
}

function without(flat: string, key: string): string {
  return flat
    .split(';')
    .filter((piece) => !piece.startsWith(`${key}=`))
    .join(';');
}

function withOrdered(flat: string, key: string, value: FieldValue): string {
  const pieces = flat.split(';');
  const ranks = pieces.map((piece) => KEY_ORDER.indexOf(piece.split('=')[0]!));
  const rank = KEY_ORDER.indexOf(key);
  const next = ranks.findIndex((other) => other > rank);
  if (ranks.includes(rank) || next < 0) return withFlatValue(flat, key, encodeFlatValue(value));
  return pieces.toSpliced(next, 0, `${key}=${encodeFlatValue(value)}`).join(';');
}
