// Morph weights, under the names of their targets.
import { asList, asNumber, asObject, asString, type Path } from '../../document/json';
import { shortestText } from '../../model/components/number-text';
import type { Format, Node } from '../../model/nodes/format';
import { MORPH_WEIGHTS, morphs, morphTargetsOf } from '../../model/properties/morphs';
import { PART_WEIGHTS } from '../../model/scene-format/overrides';
import { SceneFormat } from '../../model/scene-format/scene-format';
import type { Value } from '../records/same';
import { fromTo, UNSET } from '../records/words';
import type { Describer } from './pair';

/** The name of the target whose weight lies at `path`. */
export function morphTargetAt(format: Format, node: Node | undefined, [key, index]: Path): string | undefined {
  const isWeight = node && format instanceof SceneFormat && key === MORPH_WEIGHTS && typeof index === 'number';
  return isWeight ? morphTargetsOf(format, node)[index] : undefined;
}

export const describeMorph: Describer = ({ matching: { after: format }, record }, { path, before, after }) => {
  const worded = (name: string, absent: string) => {
    const spell = (weight: Value): string => (weight === undefined ? absent : shortestText(asNumber(weight, 0)));
    return { section: morphs.label, ...fromTo(name, spell(before), spell(after)) };
  };
  const own = morphTargetAt(format, record, path);
  if (own) return worded(own, '0');
  const [key, , place, entry, target] = path;
  if (key !== 'threeppAsset' || entry !== PART_WEIGHTS || target === undefined) return undefined;
  const part = asList(asObject(record.value.threeppAsset).nodes)
    .map(asObject)
    .find(({ i, name }) => [i, name].map(String).includes(String(place)));
  return worded(`${target} of ${asString(part?.name) || `part ${place}`}`, UNSET);
};
