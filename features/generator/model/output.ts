// A generator's output is one tagged child of its node, and is replaced whole.
import { toUtf8 } from '../../../core/document/bytes';
import type { Draft } from '../../../core/document/draft';
import { asList, asObject, isObject, sameJson, type Json, type JsonObject } from '../../../core/document/json';
import { detectStyle, writeValue } from '../../../core/document/text-style';
import { UserError } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import { outputOf } from '../../../core/model/derive/generated-output';
import { labelOf, requireAbility, type Format, type Node } from '../../../core/model/nodes/format';
import { FILE_KEYS, OBJECT_KEYS } from '../../../core/model/scene-format/key-order';
import { LEAVES_FIRST } from '../../../core/model/scene-format/new-uuids';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { releaseEntries } from '../../../core/model/scene-format/shared-tables';
import { generator } from './component';
import { GENERATED_FROM } from './inputs';

/** The node whose generator made this one. */
export function makerOf(format: Format, node: Node): Node | undefined {
  const parent = format.parentOf(node);
  if (!parent) return undefined;
  const isOutput = generator.isOn(entriesOf(format, parent)) && outputOf(format, parent) === node;
  return makerOf(format, parent) ?? (isOutput ? parent : undefined);
}

/** The node itself if it has a generator to run, or else the one that made it. */
export function generatorAbove(format: Format, node: Node): Node | undefined {
  if (format.kind !== 'scene') return undefined;
  return generator.isOn(entriesOf(format, node)) ? node : makerOf(format, node);
}

/** Parents first, and none that is itself generated, since its parent's run replaces it. */
export function generatorsIn(format: Format, node = format.root): Node[] {
  const isOn = format.kind === 'scene' && generator.isOn(entriesOf(format, node));
  const output = isOn && outputOf(format, node);
  const below = format.childrenOf(node).flatMap((child) => (child === output ? [] : generatorsIn(format, child)));
  return isOn ? [node, ...below] : below;
}

/** @param program What was run to make `content`. */
export function replaceOutput(format: Format, draft: Draft, node: Node, program: string, content: JsonObject): void {
  if (!(format instanceof SceneFormat)) throw new UserError('Only a three.js scene has generators.');
  requireAbility(format, node, 'children');
  if (generator.programOf(entriesOf(format, node)) !== program)
    throw new UserError(`The generator of "${labelOf(format, node)}" changed while it ran. Regenerate it again.`);
  const asStored = (value: Json): Json =>
    JSON.parse(writeValue(value, detectStyle(toUtf8('{}'), format.spellNumber), undefined)) as Json;

  for (const table of LEAVES_FIRST) {
    const present = new Map(format.entries(table).map((record) => [record.value.uuid, record]));
    for (const entry of asList(content[table]).filter(isObject)) {
      const old = present.get(entry.uuid);
      // An entry that has been edited by hand goes back to what the generator says.
      if (!old) draft.append(format.holder, [table], entry, [FILE_KEYS]);
      else if (!sameJson(old.value, asStored(entry))) draft.set(format.holder, format.tree.placeOf(old), entry);
    }
  }
  const [old, output] = [outputOf(format, node), asObject(content.object)];
  if (!old) draft.insertRecord(node, 'children', undefined, output, [OBJECT_KEYS]);
  else if (!sameJson(old.value, asStored(output))) {
    draft.set(node, format.tree.placeOf(old), output);
    releaseEntries(draft, format.holder, old.value);
  }
}

/** Removes the generator. Baking keeps its output as ordinary nodes, and clearing drops that too. */
export function endGenerator(format: Format, draft: Draft, node: Node, keepsOutput: boolean): void {
  const entries = entriesOf(format, node);
  if (!generator.isOn(entries)) throw new UserError(`"${labelOf(format, node)}" has no generator.`);
  const output = outputOf(format, node);
  for (const key of Object.keys(generator.remove(entries))) format.setEntry(draft, node, key, undefined);
  if (output && !keepsOutput) format.delete(draft, [output]);
  else if (output) for (const key of [GENERATED_FROM, 'generated']) format.setEntry(draft, output, key, undefined);
}
