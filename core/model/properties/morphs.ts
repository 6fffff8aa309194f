// The weights of a mesh's morph targets, which ObjectLoader reads from the node's `morphTargetInfluences`.
import { asList, asNumber, asObject, asString, type Json } from '../../document/json';
import { number, type Field } from '../components/fields';
import type { Node } from '../nodes/format';
import type { SceneFormat } from '../scene-format/scene-format';
import { entryFor } from './entries';
import { real, subjectIn, type Property, type PropertyGroup } from './property';

export const MORPH_WEIGHTS = 'morphTargetInfluences';

/** A weight may lie outside 0 to 1, which exaggerates or reverses its target. */
export const weightField = (name: string): Field<number> =>
  number({ label: name, default: 0, step: 0.05, hint: '0 is none of this shape, and 1 is all of it' });

/**
 * A name for each target, and none twice.
 * @param own The names that the targets themselves have. The dictionary comes first, as it does in three.js.
 */
export function targetNames(own: readonly string[], dictionary: Readonly<Record<string, Json | undefined>>): string[] {
  const listed = new Map(Object.entries(dictionary).map(([name, index]) => [index, name]));
  const taken = new Set<string>();
  return own.map((name, i) => {
    let unique = listed.get(i) || name || String(i);
    while (taken.has(unique)) unique += `#${i}`;
    taken.add(unique);
    return unique;
  });
}

export function morphTargetsOf(format: SceneFormat, { value }: Node): string[] {
  const geometry = asObject(entryFor(format, 'geometries', value.geometry)?.value);
  const { morphAttributes, morphTargets } = asObject(geometry.data ?? geometry);
  const targets = asList(geometry.type === 'Geometry' ? morphTargets : Object.values(asObject(morphAttributes))[0]);
  return targetNames(
    targets.map((target) => asString(asObject(target).name)),
    asObject(value.morphTargetDictionary),
  );
}

export const morphs: PropertyGroup = {
  key: 'morph',
  label: 'Morph Targets',
  subjectOf(format, node) {
    const names = morphTargetsOf(format, node);
    if (!names.length) return undefined;
    // ObjectLoader takes the list as it is, and a target without a weight would be drawn with NaN.
    const weights = (stored: Json | undefined): Json[] => names.map((_, i) => asNumber(asList(stored)[i], 0));
    const properties = names.map((name, i): [string, Property] => [
      name,
      real(MORPH_WEIGHTS, name, 0, {
        ...weightField(name),
        read: ({ value }) => asNumber(asList(value[MORPH_WEIGHTS])[i], 0),
        write: (weight, { value }) => [[[MORPH_WEIGHTS], weights(value[MORPH_WEIGHTS]).with(i, Number(weight))]],
      }),
    ]);
    return subjectIn(format, node, Object.fromEntries(properties));
  },
};
