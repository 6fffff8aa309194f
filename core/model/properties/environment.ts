// What surrounds a scene: its background, the light from its environment, and fog.
import { asNumber, asObject, asString, memberOf } from '../../document/json';
import { UserError } from '../../errors';
import { propertyGroupByType } from './node-groups';
import { fraction, imageSlot, length, mode, real, table, tint, type Assignment, type Subject } from './property';

function backgroundOf({ value: { background, environment } }: Subject): string {
  if (typeof background === 'number') return 'color';
  if (!asString(background)) return 'none';
  return background === environment ? 'environment' : 'image';
}

const FOGS = { Fog: { near: 10, far: 60 }, FogExp2: { density: 0.03 } };
const fogOf = ({ value }: Subject): string => asString(memberOf(value.fog, 'type')) || 'none';

const whenBackground = (kinds: RegExp) => ({ when: (subject: Subject) => kinds.test(backgroundOf(subject)) });
const whenFog = (types: RegExp) => ({ when: (subject: Subject) => types.test(fogOf(subject)) });

const BACKGROUND = mode({
  label: 'Background',
  default: 'none',
  options: { none: 'None', color: 'Color', image: 'Image…', environment: 'Environment' },
  asksFor: { image: 'backgroundImage' },
  keys: ['background'],
  read: backgroundOf,
  write(kind, { value: { environment } }) {
    if (kind === 'image') throw new UserError('Choose an image for the background.');
    if (kind !== 'environment') return [[['background'], kind === 'color' ? 0x1c1f24 : undefined]];
    if (!asString(environment)) throw new UserError('This scene has no environment yet. Choose one first.');
    return [[['background'], environment]];
  },
});

const ENVIRONMENT = imageSlot('environment', 'Environment', 'panorama', {
  hint: 'A panorama that lights the scene and shows in reflections',
  write: (uuid, subject) => [
    [['environment'], uuid || undefined],
    ...(uuid && backgroundOf(subject) === 'environment' ? [[['background'], uuid] as const] : []),
  ],
});

const FOG = mode({
  label: 'Fog',
  default: 'none',
  options: { none: 'None', Fog: 'Linear', FogExp2: 'Exponential' },
  keys: ['fog'],
  read: fogOf,
  write(type, { value }) {
    if (type !== 'Fog' && type !== 'FogExp2') return [[['fog'], undefined]];
    // Fog in the color of the background makes things fade away.
    const color = asNumber(memberOf(value.fog, 'color') ?? value.background, 0xaab4c0);
    const wanted = { near: undefined, far: undefined, density: undefined, type, color, ...FOGS[type] };
    if (!Object.keys(asObject(value.fog)).length) return [[['fog'], { type, color, ...FOGS[type] }]];
    return Object.entries(wanted).map(([key, member]): Assignment => [['fog', key], member]);
  },
});

export const environment = propertyGroupByType('environment', 'Surroundings', {
  Scene: table(
    BACKGROUND,
    {
      backgroundColor: tint('background', 'Background color', '#000000', whenBackground(/color/)),
      backgroundImage: imageSlot('background', 'Background image', 'panorama', whenBackground(/image/)),
    },
    real('backgroundIntensity', 'Background intensity', 1, { min: 0, ...whenBackground(/image|environment/) }),
    fraction('backgroundBlurriness', 'Background blur', 0, whenBackground(/image|environment/)),
    ENVIRONMENT,
    real('environmentIntensity', 'Environment intensity', 1, {
      min: 0,
      when: ({ value }) => Boolean(value.environment),
    }),
    FOG,
    {
      fogColor: tint('fog.color', 'Fog color', '#ffffff', whenFog(/^Fog/)),
      fogNear: length('fog.near', 'Fog start', 1, { step: 1, ...whenFog(/^Fog$/) }),
      fogFar: length('fog.far', 'Fog end', 1000, { step: 1, ...whenFog(/^Fog$/) }),
      fogDensity: real('fog.density', 'Fog density', 0.00025, { min: 0, step: 0.005, ...whenFog(/^FogExp2$/) }),
    },
  ),
});
