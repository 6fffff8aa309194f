import type { Draft } from '../../../core/document/draft';
import { asString } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { claimEntry, entriesOf, type Component, type Entries } from '../../../core/model/components/component';
import { pythonFields } from '../../../core/model/components/python-fields';
import type { ComponentContext } from '../../../core/model/components/traits';
import { outputOf } from '../../../core/model/derive/generated-output';
import type { Format, Node } from '../../../core/model/nodes/format';
import { isPart } from '../../../core/model/nodes/instances';
import { GENERATED_FROM, inputsOf, OTHER_INPUTS, readsScene } from './inputs';
import { parametersOf, withParameters } from './parameters';

const TEMPLATE = `import math
import random

import threepp
from threepp import editor

# Each constant has an input in the inspector.
count = 12
radius = 4.0
seed = 1

random.seed(seed)
geometry = threepp.BoxGeometry(0.5, 1, 0.5)
material = threepp.MeshStandardMaterial()
material.color = 0x88AA55

for i in range(count):
    angle = 2 * math.pi * i / count
    height = random.uniform(0.5, 2)
    post = threepp.Mesh(geometry, material)
    post.name = f"Post {i + 1}"
    post.cast_shadow = True
    post.scale.y = height
    post.position.x = radius * math.cos(angle)
    post.position.y = height / 2
    post.position.z = radius * math.sin(angle)
    editor.add(post)
`;

const stored = pythonFields('generatorFields');
const sourceOf = (entries: Entries): string => asString(entries('generatorSource'));
const isOn = (entries: Entries): boolean => sourceOf(entries) !== '';

/** `unrecorded` output does not say what made it, as that of threepp or of version 0.1.0. */
export type OutputState = 'current' | 'missing' | 'stale' | 'unrecorded';

export function outputStateOf(format: Format, node: Node): OutputState {
  const output = outputOf(format, node);
  if (!output) return 'missing';
  const recorded = format.entryOf(output, GENERATED_FROM);
  if (recorded === undefined) return 'unrecorded';
  return recorded === inputsOf(format, programOf(entriesOf(format, node))) ? 'current' : 'stale';
}

/** A generator inside another's output is never run. */
const isGenerated = (format: Format, node: Node | undefined): boolean =>
  node !== undefined && (format.entryOf(node, 'generated') !== undefined || isGenerated(format, format.parentOf(node)));

function diagnostics({ format, node, entries }: ComponentContext): string[] {
  // A prefab's generator ran in its own scene, which is where it can be stale.
  if (
    format.kind !== 'scene' ||
    isPart(node.value) ||
    isGenerated(format, node) ||
    outputStateOf(format, node) !== 'stale'
  )
    return [];
  const inputs = readsScene(sourceOf(entries)) ? 'source, its parameters or the scene' : 'source or its parameters';
  return [`Its output is stale: the generator's ${inputs} have changed since it ran. Regenerate it.`];
}

const component: Component = {
  key: 'generator',
  needs: () => [],
  otherEntries: {
    generatorSource: "Python that makes this node's children when you run Regenerate.",
    generatorFields: "Values for the generator's parameters, such as count=12.",
  },
  isUncheckedInPlay: true,
  label: 'Generator',
  icon: 'wand',
  suits: (format, node) => format.kind === 'scene' && /^(Scene|Group|Object3D)$/.test(format.typeOf(node).label),
  madeBy: (format, node) => [outputOf(format, node) ?? []].flat(),
  isOn,
  variant: sourceOf,
  problems: (entries) =>
    entries('generatorFields') ? stored.problemsOf(entries, component.fieldsOf(entries), 'generator') : [],
  diagnostics,
  fieldsOf: (entries) => parametersOf(sourceOf(entries)),
  valuesOf: stored.valuesOf,

  add(entries) {
    claimEntry(entries, 'generatorSource');
    return { generatorSource: TEMPLATE };
  },

  remove(entries) {
    const hasFields = typeof entries('generatorFields') === 'string';
    return isOn(entries) ? { generatorSource: undefined, ...(hasFields && { generatorFields: undefined }) } : {};
  },

  setField(entries, name, value) {
    if (!isOn(entries)) throw new UserError('This node has no generator.');
    return stored.withValue(entries, name, value);
  },
};

/** What is run: the source with the node's values for its parameters. */
function programOf(entries: Entries): string {
  return withParameters(sourceOf(entries), stored.valuesOf(entries, component.fieldsOf(entries)));
}

/** Call it before a node's entries change, and its result after. Output that records nothing is then known to be stale. */
function watchProgram(format: Format, draft: Draft, node: Node): () => void {
  const entries = entriesOf(format, node);
  const output = component.isOn(entries) && outputOf(format, node);
  if (!output || format.entryOf(output, GENERATED_FROM) !== undefined) return () => {};
  const program = programOf(entries);
  return () => {
    if (component.isOn(entries) && programOf(entries) !== program)
      format.setEntry(draft, output, GENERATED_FROM, OTHER_INPUTS);
  };
}

/** Inline Python that builds a part of the scene, when asked to. */
export const generator = { ...component, watchEntries: watchProgram, sourceOf, programOf };
