// What a component may declare beyond its fields.
import type { Object3D } from 'three';
import type { Draft } from '../../document/draft';
import type { Handle } from '../../document/record-tree';
import type { Need } from '../needs';
import type { Format, Node } from '../nodes/format';
import type { Entries } from './component';
import type { Field, FieldValue, Values } from './fields';
import type { NodeNames } from './node-names';
import type { Pen } from './pen';

/** One node of a document. */
export interface ComponentContext {
  format: Format;
  node: Node;
  entries: Entries;
  /** Resolves its node fields. */
  names: NodeNames;
}

/** The three.js objects of a document's nodes. */
export interface DrawnNodes {
  readonly format: Format;
  objectOf(handle: Handle): Object3D | undefined;
}

/** A component's node as the viewport has it. World matrices are current, also during a drag. */
export interface OverlayContext extends ComponentContext {
  graph: DrawnNodes;
  object: Object3D;
  /** The meters that one pixel covers at the node, for marks of a constant size. */
  pixel: number;
}

export interface Glyph {
  color: number;
  /** SVG, stroked in a square of 24. */
  path: string;
}

/** A checkbox of the inspector that is not stored. It is on while one of its fields is above zero. */
export interface Switch {
  label: string;
  /** The values that checking it sets. Unchecking sets zeros. The checkbox is shown above the first of these fields. */
  seeds: Readonly<Record<string, number>>;
  shown?: (values: Values) => boolean;
}

export interface Traits {
  /** A badge at the node's origin, which can be clicked. */
  marker?: Glyph;
  /** Draws over the scene, in world space, for each frame while editing. */
  overlay?(context: OverlayContext, pen: Pen): void;
  /** Also shows the overlay while a descendant is selected. */
  overlaysFromBelow?: boolean;
  /** Always shows the overlay, in this color while the node is not selected. */
  lastingOverlay?: number;
  /** Warnings for Problems, `check` and the inspector. Each is a whole sentence or two, without the node's name. */
  diagnostics?(context: ComponentContext): string[];
  /** Files that it names in entries of their own. `meanwhile` says what happens while one is missing. */
  links?: (entries: Entries) => { entry: string; file: string; meanwhile: string }[];
  /** The line that heads its section of the inspector. */
  describe?(context: ComponentContext): string;
  /** Overrides a field for this node in the inspector, such as its options. `undefined` hides the field. */
  fieldFor?(name: string, context: ComponentContext): Partial<Field> | undefined;
  /** Whether the inspector offers it for a node. Absent if it suits every node. */
  suits?: (format: Format, node: Node) => boolean;
  /** Whether a node has its fields, at their defaults, without an entry. It is then neither added nor removed. */
  isImplied?: (format: Format, node: Node) => boolean;
  /** Other fields that the inspector sets in the same edit as this one, from the node as it is drawn. */
  seedsFor?(context: ComponentContext, graph: DrawnNodes, name: string, value: FieldValue): Values;
  /** Called before any entry of a node changes. What it returns is called afterward, within the same edit. */
  watchEntries?(format: Format, draft: Draft, node: Node): () => void;
  /** Play leaves its bad settings unreported: its own system reports them, or they do not affect a run. */
  isUncheckedInPlay?: boolean;
  /** What a built level with it needs of the runtime. By default, `play` alone. */
  needs?: (entries: Entries) => readonly Need[];
  /** How many parts each physics step is split into, in a scene that has it. */
  substeps?: number;
  switches?: readonly Switch[];
}
