import type { Document, Element } from '@xmldom/xmldom';
import {
  ClampToEdgeWrapping,
  MirroredRepeatWrapping,
  RepeatWrapping,
  Texture,
  type Material,
  type Object3D,
} from 'three';
import { childrenNamed } from './collada-primitives';
import { drawnUnder, shownOpaque } from './surfaces';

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
  for (const material of new Set(drawnUnder(model).flatMap((part) => part.material))) {
    const source = sources.get(material.name);
    if (!source) continue;
    material.name = source.name;
    if (source.effect) applyWraps(source.effect, material);
    if (material.opacity > 0) continue;
    Object.assign(material, { opacity: 1, transparent: false });
    warn(shownOpaque(source.name || source.id, 'its <transparency>'));
  }
  return model;
}

function applyWraps(effect: Element, material: Material): void {
  const parameters = [...effect.getElementsByTagName('newparam')];
  for (const use of effect.getElementsByTagName('texture')) {
    const texture: unknown = Reflect.get(material, SLOTS[use.parentNode!.nodeName] ?? '');
    if (!(texture instanceof Texture)) continue;
    const parameter = parameters.find((each) => each.getAttribute('sid') === use.getAttribute('texture'));
    const [sampler] = childrenNamed(parameter, 'sampler2D');
    for (const [key, standard, maya] of [
      ['wrapS', 'wrap_s', 'wrapU'],
      ['wrapT', 'wrap_t', 'wrapV'],
    ] as const) {
      const stated = WRAPS.get(childrenNamed(sampler, standard)[0]?.textContent?.trim() ?? '');
      // The loader has read Maya's own setting, if there is one.
      texture[key] = stated ?? (use.getElementsByTagName(maya).length ? texture[key] : RepeatWrapping);
    }
  }
}
