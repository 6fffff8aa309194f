import type { Document, Element } from '@xmldom/xmldom';
import {
  ClampToEdgeWrapping,
  Matrix3,
  MirroredRepeatWrapping,
  RepeatWrapping,
  Texture,
  type Material,
  type Object3D,
} from 'three';
import { materialsUnder } from '../../scene/models/contents';
import { childrenNamed } from './collada-primitives';
import { shownOpaque } from './surfaces';
import { aboutPivot, setUvMatrix } from './uv-sets';

const SLOTS: Record<string, string> = {
  diffuse: 'map',
  specular: 'specularMap',
  bump: 'normalMap',
  ambient: 'lightMap',
  emission: 'emissiveMap',
};
const WRAPS = new Map([
  ['WRAP', RepeatWrapping],
  ['MIRROR', MirroredRepeatWrapping],
  ['CLAMP', ClampToEdgeWrapping],
  ['BORDER', ClampToEdgeWrapping],
]);

/** Loads the model, and gives its materials what the loader does not read. */
export function withCompleteMaterials(xml: Document, load: () => Object3D, warn: (message: string) => void): Object3D {
  const effects = new Map([...xml.getElementsByTagName('effect')].map((each) => [`#${each.getAttribute('id')}`, each]));
  // Only its name leads from a loaded material back to the file, so each has a unique one meanwhile.
  const sources = new Map(
    [...xml.getElementsByTagName('material')].map((element, i) => {
      const name = element.getAttribute('name') ?? '';
      const effect = effects.get(childrenNamed(element, 'instance_effect')[0]?.getAttribute('url') ?? '');
      element.setAttribute('name', `material ${i}`);
      return [`material ${i}`, { name, id: element.getAttribute('id') ?? '', effect }];
    }),
  );
  const model = load();
  for (const material of materialsUnder(model)) {
    const source = sources.get(material.name);
    if (!source) continue;
    material.name = source.name;
    if (source.effect) placeTextures(source.effect, material, warn);
    if (material.opacity > 0) continue;
    Object.assign(material, { opacity: 1, transparent: false });
    warn(shownOpaque(source.name || source.id, 'its <transparency>'));
  }
  return model;
}

function placeTextures(effect: Element, material: Material, warn: (message: string) => void): void {
  const parameters = [...effect.getElementsByTagName('newparam')];
  for (const use of effect.getElementsByTagName('texture')) {
    const texture: unknown = Reflect.get(material, SLOTS[use.parentNode!.nodeName] ?? '');
    if (!(texture instanceof Texture)) continue;
    const parameter = parameters.find((each) => each.getAttribute('sid') === use.getAttribute('texture'));
    const [sampler] = childrenNamed(parameter, 'sampler2D');
    const maya = (name: string, usual = 0): number => mayaSetting(use, name) ?? usual;
    for (const [key, standard, axis] of [
      ['wrapS', 'wrap_s', 'U'],
      ['wrapT', 'wrap_t', 'V'],
    ] as const) {
      const stated = WRAPS.get(childrenNamed(sampler, standard)[0]?.textContent?.trim() ?? '');
      const repeating = maya(`mirror${axis}`) ? MirroredRepeatWrapping : RepeatWrapping;
      texture[key] = stated ?? (maya(`wrap${axis}`, 1) ? repeating : ClampToEdgeWrapping);
    }
    setUvMatrix(texture as Texture, mayaMatrix(maya));
    if (maya('stagger') || maya('noiseU') || maya('noiseV') || maya('coverageU', 1) < 1 || maya('coverageV', 1) < 1)
      warn(`A texture of "${material.name}" has Maya's stagger, noise or partial coverage. It is tiled plainly.`);
  }
}

/** A value of the place2dTexture node, which Maya writes inside `texture`. Angles are in radians. */
function mayaSetting(use: Element, name: string): number | undefined {
  const text = use.getElementsByTagName(name)[0]?.textContent?.trim() ?? '';
  const value = parseFloat(text.replace(/^true$/i, '1').replace(/^false$/i, '0'));
  return Number.isFinite(value) ? value : undefined;
}

/** Maya places the frame first, and then the image within it. Both turn about the middle. */
function mayaMatrix(maya: (name: string, usual?: number) => number): Matrix3 {
  const turn = (name: string): Matrix3 => aboutPivot(new Matrix3().makeRotation(maya(name)), 0.5, 0.5);
  const tiling = (axis: string): number => (maya(`repeat${axis}`) || 1) / (maya(`coverage${axis}`) || 1);
  return turn('rotateUV')
    .multiply(new Matrix3().makeTranslation(maya('offsetU'), maya('offsetV')))
    .multiply(new Matrix3().makeScale(tiling('U'), tiling('V')))
    .multiply(new Matrix3().makeTranslation(-maya('translateFrameU'), -maya('translateFrameV')))
    .multiply(turn('rotateFrame'));
}
