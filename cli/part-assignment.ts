// The keys of `set` that override a part of a linked model.
import { Group } from 'three';
import { asObject, asString } from '../core/document/json';
import { UserError } from '../core/errors';
import { toggle } from '../core/model/components/fields';
import type { Intent } from '../core/model/intents';
import { labelOf } from '../core/model/nodes/format';
import { weightField } from '../core/model/properties/morphs';
import type { Part, PartChange } from '../core/model/scene-format/overrides';
import { applyOverrides, linkedParts } from '../core/scene/models/overrides';
import { UsageError } from '../kit/cli/command';
import type { Assignment } from '../kit/cli/extension-points';
import { valueFor } from '../kit/cli/flag-values';
import { readLinkedModel } from './linked-model';
import { transformChangeFor } from './transform-assignment';

const PART_KEY = /^part\.(.+?)\.(visible|reset|(?:position|rotation|scale)(?:\.\w)?|morph\..+)$/;
const MAX_LISTED = 30;

export async function partIntentFor({ key, typed, format, node, assets }: Assignment): Promise<Intent> {
  const [, name, setting] = PART_KEY.exec(key) ?? [];
  if (!name || !setting)
    throw new UsageError(
      `"${key}" cannot be set. A part has visible, position, rotation, scale, morph.NAME and reset.`,
    );
  const { path, nodes } = asObject(node.value.threeppAsset);
  if (!asString(path)) throw new UserError(`"${labelOf(format, node)}" is no linked model, so it has no parts.`);
  const model = await readLinkedModel(asString(path), assets, () => {});
  applyOverrides(model, nodes);
  const part = partNamed(linkedParts(new Group().add(new Group().add(model))), name, asString(path));
  return { kind: 'override', node: node.handle, part, change: changeFor(part, setting, key, typed) };
}

/** By name or, as the inspector calls a part that has none, by its number. */
function partNamed(parts: readonly Part[], wanted: string, path: string): Part {
  const named = parts.filter(({ name }) => name.normalize() === wanted.normalize());
  const found = named.length ? named : parts.filter(({ i }) => String(i + 1) === wanted);
  if (found.length === 1) return found[0]!;
  if (found.length)
    throw new UserError(
      `${path} has several parts called "${wanted}". Use a number: ${found.map(({ i }) => i + 1).join(', ')}.`,
    );
  const names = parts.slice(0, MAX_LISTED).map(({ name, i }) => name || i + 1);
  const more = parts.length > MAX_LISTED ? `, and ${parts.length - MAX_LISTED} more` : '';
  throw new UserError(`${path} has no part "${wanted}". It has ${names.join(', ') || 'none'}${more}.`);
}

function changeFor({ weights = [] }: Part, setting: string, key: string, typed: string): PartChange {
  const isOn = (): boolean => valueFor(toggle({ label: key, default: true }), typed) === true;
  const transform = transformChangeFor(setting, typed);
  if (transform) return { transform };
  if (setting === 'visible') return { visible: isOn() };
  if (setting === 'reset') {
    if (isOn()) return 'reset';
    throw new UsageError(`${key} takes only true.`);
  }
  const [morph, targets] = [setting.slice('morph.'.length), weights.map(([target]) => target)];
  if (targets.includes(morph)) return { morph, weight: Number(valueFor(weightField(key), typed)) };
  throw new UserError(`That part has no morph target "${morph}". It has ${targets.join(', ') || 'none'}.`);
}
