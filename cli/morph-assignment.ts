import { UserError } from '../core/errors';
import type { FieldValue } from '../core/model/components/fields';
import type { Intent } from '../core/model/intents';
import { labelOf, nodesUnder, type Format, type Node } from '../core/model/nodes/format';
import { morphs, morphTargetsOf } from '../core/model/properties/morphs';
import { SceneFormat } from '../core/model/scene-format/scene-format';

/** A node without morph targets stands for the meshes in it, since a model has one mesh for each material. */
export function morphIntent(format: Format, node: Node, name: string, value: FieldValue): Intent {
  const targetsOf = (each: Node): string[] => (format instanceof SceneFormat ? morphTargetsOf(format, each) : []);
  const meshes = targetsOf(node).length ? [node] : nodesUnder(format, node);
  const nodes = meshes.filter((mesh) => targetsOf(mesh).includes(name)).map(({ handle }) => handle);
  if (nodes.length) return { kind: 'property', propertyGroup: morphs.key, nodes, property: name, value };
  const names = [...new Set(meshes.flatMap(targetsOf))];
  const remedy = names.length
    ? `It has ${names.join(', ')}.`
    : node.value.threeppAsset
      ? "A linked model's weights are set in the inspector."
      : 'It has none.';
  throw new UserError(`"${labelOf(format, node)}" has no morph target "${name}". ${remedy}`);
}
