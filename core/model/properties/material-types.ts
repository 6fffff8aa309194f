// What each type of material has. The defaults are those of three.js.
import { asNumber } from '../../document/json';
import type { Properties, Property, Subject } from './property';
import { angle, constant, each, flag, fraction, imageSlot, length, pair, real, table, tint } from './property';

const [WHITE, BLACK] = ['#ffffff', '#000000'];
const withImage = (key: string) => ({ when: ({ value }: Subject) => typeof value[key] === 'string' });
const strength = (key: string, label: string, slot: string) => real(key, label, 1, { min: 0, ...withImage(slot) });

const COLOR = tint('color', 'Color', WHITE);
const MAP = imageSlot('map', 'Color map', 'color', { hint: 'It is multiplied by the color' });
const EMISSIVE = table(
  tint('emissive', 'Emissive', BLACK, { hint: 'The color that it has without any light' }),
  real('emissiveIntensity', 'Emissive strength', 1, { min: 0, when: ({ value }) => Boolean(value.emissive) }),
);

const maps = (...parts: (Property | Properties)[]) => each({ group: 'More maps' }, ...parts);
const ALPHA_MAP = maps(imageSlot('alphaMap', 'Alpha map', 'data', { hint: 'It needs Transparent or an alpha cutoff' }));
const SPECULAR_MAP = maps(imageSlot('specularMap', 'Specular map', 'color'));
const EMISSIVE_MAP = maps(
  imageSlot('emissiveMap', 'Emissive map', 'color', {
    hint: 'It is multiplied by Emissive, so that must not be black',
  }),
);
const DISPLACEMENT = maps(
  imageSlot('displacementMap', 'Height map', 'data', { hint: 'It moves vertices, so the geometry needs many' }),
  real('displacementScale', 'Height scale', 1, { unit: 'm', ...withImage('displacementMap') }),
  real('displacementBias', 'Height offset', 0, { unit: 'm', ...withImage('displacementMap') }),
);
const RELIEF = maps(
  imageSlot('normalMap', 'Normal map', 'data'),
  pair('normalScale', 'Normal scale', 1, withImage('normalMap')),
  imageSlot('bumpMap', 'Bump map', 'data'),
  real('bumpScale', 'Bump scale', 1, withImage('bumpMap')),
  DISPLACEMENT,
);
const BAKED_LIGHT = maps(
  imageSlot('aoMap', 'Occlusion map', 'data'),
  strength('aoMapIntensity', 'Occlusion', 'aoMap'),
  imageSlot('lightMap', 'Light map', 'color'),
  strength('lightMapIntensity', 'Light strength', 'lightMap'),
);
const REFLECTION_MAP = maps(
  imageSlot('envMap', 'Reflection map', 'panorama', { hint: "It takes the place of the scene's environment" }),
);
const REFLECTION = maps(REFLECTION_MAP, strength('envMapIntensity', 'Reflection', 'envMap'));
const MIRRORING = maps(
  fraction('reflectivity', 'Reflectivity', 1, withImage('envMap')),
  constant('combine', 'Combine', 0, { 0: 'Multiply', 1: 'Mix', 2: 'Add' }, withImage('envMap')),
);

const transparency = (isTransparent: boolean) =>
  table(
    flag('transparent', 'Transparent', isTransparent),
    fraction('opacity', 'Opacity', 1, { hint: 'It shows only while Transparent is on' }),
  );

const options = (...parts: (Property | Properties)[]) => each({ group: 'Options' }, ...parts);
const SIDE = options(constant('side', 'Side', 0, { 0: 'Front', 1: 'Back', 2: 'Both' }));
const WIREFRAME = options(SIDE, flag('wireframe', 'Wireframe', false));
const FACETS = options(WIREFRAME, flag('flatShading', 'Flat shading', false));
const BLENDINGS = { 0: 'None', 1: 'Normal', 2: 'Additive', 3: 'Subtractive', 4: 'Multiply', 5: 'Custom' };
const BLENDING = constant('blending', 'Blending', 1, BLENDINGS, {
  keptOptions: ['5'],
  // three.js refuses to subtract or multiply without premultiplied alpha.
  write: (value) => [
    [['blending'], Number(value)],
    ...(Number(value) > 2 ? [[['premultipliedAlpha'], true] as const] : []),
  ],
});
const COMPOSITING = options(
  fraction('alphaTest', 'Alpha cutoff', 0, { hint: 'Pixels that are less opaque than this are not drawn' }),
  BLENDING,
  flag('premultipliedAlpha', 'Premultiplied', false),
  flag('depthTest', 'Depth test', true),
  flag('depthWrite', 'Depth write', true),
);
const COLORING = options(
  flag('vertexColors', 'Vertex colors', false),
  flag('fog', 'Fogged', true),
  flag('toneMapped', 'Tone mapped', true),
  COMPOSITING,
);
const PERSPECTIVE = flag('sizeAttenuation', 'Shrinks with distance', true);

/** threepp stores `ior`. three.js stores only `reflectivity`, and derives `ior` from it. */
const IOR = real('ior', 'Refractive index', 1.5, {
  min: 1,
  max: 2.333,
  keys: ['ior', 'reflectivity'],
  read({ format, value }) {
    if (format.isFromThreepp && asNumber(value.ior, 0) > 0) return asNumber(value.ior, 0);
    const reflectivity = asNumber(value.reflectivity, 0.5);
    return Number(((1 + 0.4 * reflectivity) / (1 - 0.4 * reflectivity)).toFixed(6));
  },
  write: (ior) => [
    [['ior'], ior],
    [['reflectivity'], Number(((2.5 * (Number(ior) - 1)) / (Number(ior) + 1)).toFixed(9))],
  ],
});

/** threepp has no amount: any color but black turns the sheen on. */
const SHEEN = fraction('sheen', 'Sheen', 0, {
  read: ({ format, value }) => asNumber(value.sheen, format.isFromThreepp && value.sheenColor ? 1 : 0),
});
const PLAIN_SHEEN_COLOR = tint('sheenColor', 'Sheen color', BLACK);
const SHEEN_COLOR: Property = {
  ...PLAIN_SHEEN_COLOR,
  write: (color, subject) => [
    ...PLAIN_SHEEN_COLOR.write(color, subject),
    ...(subject.format.isFromThreepp && subject.value.sheen === undefined ? [[['sheen'], 1] as const] : []),
  ],
};

const LAYERS = table(
  each(
    { group: 'Glass' },
    fraction('transmission', 'Transmission', 0),
    imageSlot('transmissionMap', 'Transmission map', 'data'),
    IOR,
    length('thickness', 'Thickness', 0),
    imageSlot('thicknessMap', 'Thickness map', 'data'),
    tint('attenuationColor', 'Volume color', WHITE),
    length('attenuationDistance', 'Volume depth', 0, {
      hint: 'How far light goes before it has the volume color. 0 is no tint',
      // threepp means "none" by 0, where three.js would divide by it.
      write: (distance) => [[['attenuationDistance'], distance || undefined]],
    }),
    real('dispersion', 'Dispersion', 0, { min: 0 }),
  ),
  each(
    { group: 'Clearcoat' },
    fraction('clearcoat', 'Coat', 0),
    imageSlot('clearcoatMap', 'Coat map', 'data'),
    fraction('clearcoatRoughness', 'Coat roughness', 0),
    imageSlot('clearcoatRoughnessMap', 'Coat roughness map', 'data'),
    imageSlot('clearcoatNormalMap', 'Coat normal map', 'data'),
    pair('clearcoatNormalScale', 'Coat normal scale', 1, withImage('clearcoatNormalMap')),
  ),
  each(
    { group: 'Cloth' },
    SHEEN,
    SHEEN_COLOR,
    imageSlot('sheenColorMap', 'Sheen color map', 'color'),
    fraction('sheenRoughness', 'Sheen roughness', 1),
    imageSlot('sheenRoughnessMap', 'Sheen roughness map', 'data'),
    fraction('diffuseRoughness', 'Diffuse roughness', 0),
    imageSlot('diffuseRoughnessMap', 'Diffuse roughness map', 'data'),
  ),
  each(
    { group: 'Highlights' },
    fraction('specularIntensity', 'Specular', 1),
    imageSlot('specularIntensityMap', 'Specular map', 'data'),
    tint('specularColor', 'Specular color', WHITE),
    imageSlot('specularColorMap', 'Specular color map', 'color'),
    fraction('anisotropy', 'Anisotropy', 0),
    angle('anisotropyRotation', 'Anisotropy angle', 0),
    imageSlot('anisotropyMap', 'Anisotropy map', 'data'),
    fraction('iridescence', 'Iridescence', 0),
    imageSlot('iridescenceMap', 'Iridescence map', 'data'),
    real('iridescenceIOR', 'Film index', 1.3, { min: 1, max: 2.333 }),
    imageSlot('iridescenceThicknessMap', 'Film thickness map', 'data'),
    fraction('retroreflectivity', 'Retroreflection', 0),
  ),
);

const OPAQUE = transparency(false);
const LIT_MAPS = table(RELIEF, EMISSIVE_MAP, ALPHA_MAP, BAKED_LIGHT);
const METALLIC = table(
  ...[COLOR, MAP, fraction('roughness', 'Roughness', 1), fraction('metalness', 'Metalness', 0), EMISSIVE, OPAQUE],
  maps(imageSlot('roughnessMap', 'Roughness map', 'data'), imageSlot('metalnessMap', 'Metalness map', 'data')),
  ...[LIT_MAPS, REFLECTION],
);
const MATTE = table(EMISSIVE, OPAQUE, LIT_MAPS, SPECULAR_MAP, REFLECTION, MIRRORING, FACETS, COLORING);
const GLOSS = table(tint('specular', 'Specular', '#111111'), real('shininess', 'Shininess', 30, { min: 0, step: 5 }));
const DASHES = table(
  length('dashSize', 'Dash', 3),
  length('gapSize', 'Gap', 1),
  real('scale', 'Dash frequency', 1, { min: 0 }),
);
const DEPTH_PACKING = constant('depthPacking', 'Packing', 3200, { 3200: 'Grey', 3201: 'RGBA' });

/** All that is safe to offer for a type that we do not know. */
export const ANY_MATERIAL = table(OPAQUE, SIDE, COMPOSITING);

export interface MaterialType {
  label: string;
  /** The types of node that it is offered for. Shaders are never offered, since they need their source. */
  suits?: RegExp;
  properties: Properties;
}

const type = (label: string, suits: RegExp | undefined, ...parts: (Property | Properties)[]): MaterialType => ({
  label,
  suits,
  properties: table(...parts),
});
const [MESH, LINE] = [/Mesh$/, /^Line/];

// prettier-ignore
export const MATERIAL_TYPES: Readonly<Record<string, MaterialType>> = {
  MeshStandardMaterial: type('Standard', MESH, METALLIC, FACETS, COLORING),
  MeshPhysicalMaterial: type('Physical', MESH, METALLIC, LAYERS, FACETS, COLORING),
  MeshBasicMaterial: type('Basic', MESH, COLOR, MAP, OPAQUE, ALPHA_MAP, BAKED_LIGHT, SPECULAR_MAP, REFLECTION_MAP, MIRRORING, WIREFRAME, COLORING),
  MeshPhongMaterial: type('Phong', MESH, COLOR, MAP, GLOSS, MATTE),
  MeshLambertMaterial: type('Lambert', MESH, COLOR, MAP, MATTE),
  MeshToonMaterial: type('Toon', MESH, COLOR, MAP, imageSlot('gradientMap', 'Gradient map', 'data'), EMISSIVE, OPAQUE, LIT_MAPS, WIREFRAME, COLORING),
  MeshMatcapMaterial: type('Matcap', MESH, COLOR, imageSlot('matcap', 'Matcap', 'color'), MAP, OPAQUE, RELIEF, ALPHA_MAP, FACETS, COLORING),
  MeshNormalMaterial: type('Normal', MESH, OPAQUE, RELIEF, FACETS, COMPOSITING),
  MeshDepthMaterial: type('Depth', MESH, DEPTH_PACKING, MAP, OPAQUE, ALPHA_MAP, DISPLACEMENT, WIREFRAME, COMPOSITING),
  ShadowMaterial: type('Shadow only', MESH, tint('color', 'Color', BLACK), transparency(true), SIDE, COMPOSITING),
  LineBasicMaterial: type('Line', LINE, COLOR, MAP, OPAQUE, COLORING),
  LineDashedMaterial: type('Dashed line', LINE, COLOR, MAP, DASHES, OPAQUE, COLORING),
  PointsMaterial: type('Points', /^Points$/, COLOR, MAP, real('size', 'Point size', 1, { min: 0 }), PERSPECTIVE, OPAQUE, ALPHA_MAP, COLORING),
  SpriteMaterial: type('Sprite', /^Sprite$/, COLOR, MAP, angle('rotation', 'Sprite angle', 0), PERSPECTIVE, transparency(true), ALPHA_MAP, COLORING),
  ShaderMaterial: type('Shader', undefined, OPAQUE, WIREFRAME, COMPOSITING),
  RawShaderMaterial: type('Raw shader', undefined, OPAQUE, WIREFRAME, COMPOSITING),
};
