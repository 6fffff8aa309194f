// What an import can choose in a glTF file: one of its scenes, and one of its material variants.
import { asList, asNumber, asObject, asString, objectsIn, type Json, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import type { ImportOptions } from './document-readers';

const VARIANTS = 'KHR_materials_variants';

const variantsOf = ({ extensions }: JsonObject): JsonObject => asObject(asObject(extensions)[VARIANTS]);

/** glTF's names are optional and may repeat. Such an entry also gets its index. */
function labelsOf(entries: Json | undefined): string[] {
  const names = asList(entries).map((entry) => asString(asObject(entry).name));
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name, index) => (name && counts.get(name) === 1 ? name : `${name}#${index}`));
}

export const choicesIn = (gltf: JsonObject) => ({
  scenes: labelsOf(gltf.scenes),
  defaultScene: asNumber(gltf.scene, 0),
  variants: labelsOf(variantsOf(gltf).variants),
});

const listed = (labels: readonly string[]): string => labels.map((label) => `"${label}"`).join(', ');

function indexOf(label: string, labels: readonly string[], kind: string): number {
  if (labels.includes(label)) return labels.indexOf(label);
  throw new UserError(
    labels.length ? `It has no ${kind} "${label}". Choose one of ${listed(labels)}.` : `It has no ${kind}s.`,
  );
}

/** Makes what was chosen the file's default. */
export function applyChoices(gltf: JsonObject, { scene, variant }: ImportOptions, warn: (text: string) => void): void {
  const { scenes, variants } = choicesIn(gltf);
  if (scene !== undefined) gltf.scene = indexOf(scene, scenes, 'scene');
  else if (scenes.length > 1)
    warn(`It has ${scenes.length} scenes, and only the default one is imported. They are ${listed(scenes)}.`);
  if (variant === undefined && variants.length)
    warn(`Its default materials are imported, and not its material variants: ${listed(variants)}.`);
  if (!variant) return;
  const index = indexOf(variant, variants, 'material variant');
  for (const primitive of objectsIn(gltf.meshes).flatMap(({ primitives }) => objectsIn(primitives))) {
    const mapping = objectsIn(variantsOf(primitive).mappings).find((each) => asList(each.variants).includes(index));
    if (mapping) primitive.material = mapping.material;
  }
}
