import type { Mesh, Object3D } from 'three';
import { addTo } from '../../collections';
import { asList, asNumber, asNumbers, asObject, asString, sameJson, type Json } from '../../document/json';
import { withoutNoise } from '../../model/nodes/transform';
import { targetNames } from '../../model/properties/morphs';
import { PART_WEIGHTS, type Part, type PartKey } from '../../model/scene-format/overrides';

/** For each part of a copy of a model, the override that was applied to it. */
const appliedKeys = new WeakMap<Object3D, PartKey>();

/** GLTFLoader makes names unique and takes out their spaces and dots. It keeps the file's own in userData. */
const nameOf = ({ name, userData }: Object3D): string => (typeof userData.name === 'string' ? userData.name : name);

function targetsOf(part: Object3D): string[] {
  const { morphTargetInfluences = [], morphTargetDictionary = {} } = part as Mesh;
  return targetNames(
    morphTargetInfluences.map(() => ''),
    morphTargetDictionary,
  );
}

function weightsOf(part: Object3D): Part['weights'] {
  const weights = (part as Mesh).morphTargetInfluences;
  return weights && targetsOf(part).map((name, i) => [name, weights[i]!]);
}

/** The parts of a model, depth first, and the ways to find one. */
class PartIndex {
  readonly parts: Object3D[] = [];
  /** Each part's name, with a number if an earlier sibling has it too. */
  private readonly steps = new Map<Object3D, string>();
  private readonly byName = new Map<string, Object3D[]>();

  constructor(private readonly model: Object3D) {
    this.addChildren(model);
  }

  keyOf(i: number): PartKey {
    const part = this.parts[i]!;
    const name = nameOf(part);
    return name && this.byName.get(name)!.length === 1 ? { i, name } : { i, name, within: this.pathOf(part) };
  }

  /** The part that is still where the override left it. */
  unmoved({ i, name, within }: PartKey): Object3D | undefined {
    const part = this.parts[i];
    const isSame = part && (part.name === name || nameOf(part) === name);
    return isSame && (!within || sameJson(within, this.pathOf(part))) ? part : undefined;
  }

  /** The part that the override names, now at another index. Nothing if that is ambiguous. */
  moved({ name, within }: PartKey): Object3D | undefined {
    const namesakes = this.byName.get(name) ?? [];
    if (within) return namesakes.find((part) => sameJson(within, this.pathOf(part)));
    return name && namesakes.length === 1 ? namesakes[0] : undefined;
  }

  private pathOf(part: Object3D): string[] {
    return part === this.model ? [] : [...this.pathOf(part.parent!), this.steps.get(part)!];
  }

  private addChildren({ children }: Object3D): void {
    const counts = new Map<string, number>();
    for (const part of children) {
      const name = nameOf(part);
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      this.steps.set(part, count > 1 ? `${name}#${count}` : name);
      for (const key of new Set([name, part.name])) addTo(this.byName, key, part);
      this.parts.push(part);
      this.addChildren(part);
    }
  }
}

/** A linked model's parts, with their overrides applied. `holder` is the object of the node that links to the model. */
export function linkedParts(holder: Object3D): Part[] {
  const model = holder.children[0]?.children[0];
  if (!model) return [];
  const index = new PartIndex(model);
  return index.parts.map((part, i) => ({
    ...index.keyOf(i),
    ...(appliedKeys.has(part) && { storedAs: appliedKeys.get(part) }),
    matrix: part.matrix.elements.map(withoutNoise),
    visible: part.visible ? undefined : false,
    castShadow: part.castShadow || undefined,
    receiveShadow: part.receiveShadow || undefined,
    weights: weightsOf(part),
  }));
}

/**
 * Applies the `nodes` of a `threeppAsset` to a copy of its model.
 * @returns The names in those that were skipped, because their part or morph target is gone, or cannot be told from another.
 */
export function applyOverrides(model: Object3D, stored: Json | undefined): string[] {
  const overrides = asList(stored).map(asObject);
  if (!overrides.length) return [];
  const index = new PartIndex(model);
  const keys = overrides.map(({ i, name, within }): PartKey => ({
    i: asNumber(i, -1),
    name: asString(name),
    within: Array.isArray(within) ? within.map(asString) : undefined,
  }));
  const claimed = new Set(keys.map((key) => index.unmoved(key)));
  const targets = keys.map(
    (key) => index.unmoved(key) ?? (claimed.has(index.moved(key)) ? undefined : index.moved(key)),
  );
  const skipped: string[] = [];
  for (const [at, override] of overrides.entries()) {
    const [part, key] = [targets[at], keys[at]!];
    if (!part) {
      skipped.push(key.name);
      continue;
    }
    appliedKeys.set(part, key);
    const matrix = asNumbers(override.matrix, 16);
    if (matrix) part.matrix.fromArray(matrix).decompose(part.position, part.quaternion, part.scale);
    // What an override leaves out has the default, whatever the model says.
    part.visible = override.visible !== false;
    part.frustumCulled = override.frustumCulled !== false;
    part.castShadow = override.castShadow === true;
    part.receiveShadow = override.receiveShadow === true;
    part.renderOrder = asNumber(override.renderOrder, 0);
    part.layers.mask = asNumber(override.layers, 1);
    part.userData = { ...part.userData, ...structuredClone(asObject(override.userData)) };
    const names = targetsOf(part);
    for (const [name, weight] of Object.entries(asObject(override[PART_WEIGHTS]))) {
      if (names.includes(name)) (part as Mesh).morphTargetInfluences![names.indexOf(name)] = asNumber(weight, 0);
      else skipped.push(name);
    }
  }
  return skipped;
}
