// Content that nobody wrote by hand: what a component derives, and what a generator puts out.
import type { Json, Path } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { derivedContent, derivingOn, type Origin } from '../../model/derive/derive';
import { outputOf } from '../../model/derive/generated-output';
import type { Format, Node } from '../../model/nodes/format';
import { TRANSFORM_KEYS } from '../../model/scene-format/scene-transform';
import { entryNamed } from '../describe/properties';
import { isEntry } from '../records/records';
import type { Value } from '../records/same';

/** The inputs of all of a node's derived content. */
export function inputsOf(format: Format, node: Node | undefined): Json[] {
  return (node ? derivingOn(format, node) : []).map(({ key, derive }) => [key, derive.inputsOf(format, node!)]);
}

export const isOutput = (format: Format, node: Node): boolean =>
  format.kind === 'scene' &&
  format.entryOf(node, 'generated') !== undefined &&
  node !== format.root &&
  outputOf(format, node.parent!) === node;

/** The derived content of one version. It is indexed on first use. */
export class DerivedIndex {
  private found: Map<JsonRecord, Origin> | undefined;

  constructor(private readonly format: Format) {}

  get origins(): Map<JsonRecord, Origin> {
    return (this.found ??= derivedContent(this.format));
  }

  /** Of a whole record, or of one field. A derived node's name, material and userData are the user's own. */
  originOf(record: JsonRecord | undefined, field?: { path: Path; value: Value }): Origin | undefined {
    const origin = record && this.origins.get(record);
    if (!field) return origin;
    const [key, entry] = field.path.map(String);
    const isMade = record && (isEntry(record) || TRANSFORM_KEYS.includes(key!) || key === 'uuid');
    const isTag = key === 'userData' && entry === origin?.component.derive.tag;
    const named = entryNamed(this.format, field.value, key);
    return ((isMade || isTag) && origin) || (named && this.origins.get(named));
  }
}
