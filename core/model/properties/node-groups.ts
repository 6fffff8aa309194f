// The settings that a light, a camera or any drawn node keeps in its own object.
import { asList, asObject, asString, isObject, memberOf, type JsonObject } from '../../document/json';
import { modernNode } from '../scene-format/entries';
import {
  angle,
  assuming,
  constant,
  each,
  flag,
  fraction,
  length,
  ofType,
  real,
  subjectIn,
  table,
  tint,
  whole,
  type Properties,
  type Property,
  type PropertyGroup,
} from './property';

export function propertyGroupByType(
  key: string,
  label: string,
  types: Readonly<Record<string, Properties>>,
): PropertyGroup {
  return {
    key,
    label,
    subjectOf(format, node) {
      const properties = ofType(types, node.value.type);
      return properties && subjectIn(format, node, properties, (value) => modernNode(value, true));
    },
  };
}

const SHADOW_SIZES = Object.fromEntries([256, 512, 1024, 2048, 4096, 8192].map((size) => [size, `${size} px`]));

/** @param lens What three.js gives a shadow whose camera is not in the file. */
function shadow(lens: JsonObject, bounds: Record<string, string>): Properties {
  const ofCamera = Object.entries(bounds).map(([key, label]): [string, Property] => [
    `shadow.${key}`,
    real(`shadow.camera.${key}`, label, Number(lens[key]), {
      unit: 'm',
      step: 0.5,
      min: lens.fov ? 0.001 : undefined,
      // ObjectLoader replaces the whole shadow camera, so a missing one is written in full.
      write: (distance, { value }) =>
        isObject(memberOf(value.shadow, 'camera'))
          ? [[['shadow', 'camera', key], distance]]
          : [[['shadow', 'camera'], { uuid: crypto.randomUUID(), ...lens, [key]: distance }]],
    }),
  ]);
  return each(
    { group: 'Shadow', when: ({ value }) => value.castShadow === true },
    {
      'shadow.size': constant('shadow.mapSize', 'Shadow size', 512, SHADOW_SIZES, {
        hint: 'Larger is sharper and slower',
        read: ({ value }) => JSON.stringify(asList(asObject(value.shadow).mapSize)[0] ?? 512),
        write: (size) => [[['shadow', 'mapSize'], [size, size].map(Number)]],
      }),
      'shadow.intensity': fraction('shadow.intensity', 'Darkness', 1),
      'shadow.radius': real('shadow.radius', 'Softness', 1, { min: 0, max: 32 }),
      'shadow.bias': real('shadow.bias', 'Bias', 0, { min: -1, max: 1, step: 0.0001 }),
      'shadow.normalBias': real('shadow.normalBias', 'Normal bias', 0, {
        unit: 'm',
        step: 0.005,
        hint: 'A little removes stripes from lit surfaces',
      }),
    },
    Object.fromEntries(ofCamera),
  );
}

const DEPTHS = { near: 'Shadow near', far: 'Shadow far' };
const SIDES = { left: 'Shadow left', right: 'Shadow right', top: 'Shadow top', bottom: 'Shadow bottom' };
const SUN_LENS = { type: 'OrthographicCamera', zoom: 1, left: -5, right: 5, top: 5, bottom: -5, near: 0.5, far: 500 };
const lampLens = (fov: number) => ({ type: 'PerspectiveCamera', fov, zoom: 1, near: 0.5, far: 500, aspect: 1 });

const INTENSITY = real('intensity', 'Intensity', 1, { min: 0 });
const GLOW = table(tint('color', 'Color', '#ffffff'), INTENSITY);
const LAMP = table(
  GLOW,
  { intensity: { ...INTENSITY, unit: 'cd', step: 1 } },
  length('distance', 'Range', 0, { step: 0.5, hint: '0 is no limit' }),
  assuming(1, real('decay', 'Decay', 2, { min: 0, hint: '2 fades as real light does' })),
);

export const light = propertyGroupByType('light', 'Light', {
  AmbientLight: GLOW,
  LightProbe: table(INTENSITY),
  HemisphereLight: table(
    tint('color', 'Sky color', '#ffffff'),
    tint('groundColor', 'Ground color', '#ffffff'),
    INTENSITY,
  ),
  RectAreaLight: table(GLOW, length('width', 'Width', 10), length('height', 'Height', 10)),
  DirectionalLight: table(GLOW, shadow(SUN_LENS, { ...SIDES, ...DEPTHS })),
  PointLight: table(LAMP, shadow(lampLens(90), DEPTHS)),
  SpotLight: table(
    LAMP,
    angle('angle', 'Cone angle', 60, { min: 0.1, max: 90, step: 1, hint: 'From the middle of the beam to its edge' }),
    fraction('penumbra', 'Penumbra', 0, { hint: 'How much of the cone fades out' }),
    shadow(lampLens(50), DEPTHS),
  ),
});

const ZOOM = real('zoom', 'Zoom', 1, { min: 0.001 });
const FAR = length('far', 'Far', 2000, { min: 0.001, step: 10 });

export const camera = propertyGroupByType('camera', 'Camera', {
  PerspectiveCamera: table(
    real('fov', 'Field of view', 50, { min: 1, max: 179, unit: '°', step: 1, hint: 'From top to bottom' }),
    ...[ZOOM, length('near', 'Near', 0.1, { min: 0.0001, step: 0.01 }), FAR],
    real('aspect', 'Aspect', 1, { min: 0.01, hint: 'Width over height, such as 16/9' }),
    each(
      { group: 'Film' },
      real('filmGauge', 'Film gauge', 35, { min: 1, unit: 'mm', step: 1 }),
      real('filmOffset', 'Film offset', 0, { unit: 'mm', step: 1 }),
    ),
  ),
  OrthographicCamera: table(
    ZOOM,
    each({ unit: 'm' }, real('left', 'Left', -1), real('right', 'Right', 1)),
    each({ unit: 'm' }, real('top', 'Top', 1), real('bottom', 'Bottom', -1), real('near', 'Near', 0.1)),
    FAR,
  ),
});

/** Newer three.js spells out every default. Other writers leave them out, and so do we in their files. */
function omittedByDefault(property: Property): Property {
  const write: Property['write'] = (wanted, { value }) => {
    const spellsDefaults = value.visible === true || value.frustumCulled === true || value.matrixAutoUpdate === true;
    return [[property.keys, wanted === property.default && !spellsDefaults ? undefined : wanted]];
  };
  return { ...property, write };
}

const ORDERED = table(
  omittedByDefault(whole('renderOrder', 'Render order', 0, { min: -1e9, max: 1e9, hint: 'Higher is drawn later' })),
);
const CULLED = table(
  omittedByDefault(flag('frustumCulled', 'Frustum culled', true, { hint: 'It is skipped while out of view' })),
  ORDERED,
);

export const drawing: PropertyGroup = {
  key: 'drawing',
  label: 'Drawing',
  startsFolded: true,
  subjectOf(format, node) {
    if (asString(node.value.type) === 'Group') return subjectIn(format, node, ORDERED);
    return /^(mesh|line)$/.test(format.typeOf(node).role) ? subjectIn(format, node, CULLED) : undefined;
  },
};
