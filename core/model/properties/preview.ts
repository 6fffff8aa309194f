import { toUtf8 } from '../../document/bytes';
import { Draft } from '../../document/draft';
import { asList, isObject, memberOf, putMember, sameJson, valueAt, type Json, type Path } from '../../document/json';
import type { Effect, JsonRecord, RecordTree } from '../../document/record-tree';
import { SourceText } from '../../document/source-text';
import { detectStyle } from '../../document/text-style';

const NO_TEXT = toUtf8('{}');

/**
 * A draft for a view, which has values and no text. It lets a drag show just what the host will do, and is taken
 * back afterwards. It can set and remove values, but not records.
 */
export class Preview extends Draft {
  readonly effects: Effect[] = [];
  /** The nodes whose derived content no longer matches its inputs. */
  outdated: readonly JsonRecord[] = [];
  private readonly reversals: (() => void)[] = [];

  constructor(
    tree: RecordTree,
    private readonly willChange?: (record: JsonRecord) => void,
  ) {
    super(tree, new SourceText(NO_TEXT), detectStyle(NO_TEXT), () => {
      throw new Error('This edit cannot be previewed.');
    });
  }

  override set(record: JsonRecord, path: Path, value: Json): void {
    if (sameJson(valueAt(record.value, path), value)) return;
    const parentPath = path.slice(0, -1);
    const hasParent = (valueAt(record.value, parentPath) ?? null) !== null;
    if (hasParent) this.put(record, path, value);
    else this.set(record, parentPath, { [path.at(-1)!]: value });
  }

  override append(record: JsonRecord, path: Path, value: Json): void {
    this.set(record, path, [...asList(valueAt(record.value, path)), structuredClone(value)]);
  }

  override remove(record: JsonRecord, path: Path): void {
    if (valueAt(record.value, path) !== undefined) this.put(record, path, undefined);
  }

  /** A preview is only drawn, and a hint changes no picture. */
  override setHint(): void {}

  takeBack(): void {
    for (const reverse of this.reversals.splice(0).reverse()) reverse();
  }

  private put(target: JsonRecord, path: Path, value: Json | undefined): void {
    const [container, step] = [valueAt(target.value, path.slice(0, -1)), path.at(-1)!];
    // The host will refuse this, and say why.
    if (!isObject(container) && !Array.isArray(container)) return;
    const assign = (member: Json | undefined): void =>
      member === undefined ? void Reflect.deleteProperty(container, step) : putMember(container, step, member);
    const old = memberOf(container, step);
    this.willChange?.(target);
    assign(value);
    this.reversals.push(() => assign(old));
    this.effects.push({ target, path, added: [], removed: [] });
  }
}
