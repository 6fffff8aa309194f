// What a feature's `editor` entry may add to the editor's page.
import type { FunctionComponent } from 'preact';
import type { Vector3 } from 'three';
import { Facet } from '../../core/facet';
import type { Component } from '../../core/model/components/component';
import type { Intent } from '../../core/model/intents';
import type { Format, Node } from '../../core/model/nodes/format';
import type { Editor } from './editor';

/** It may throw `NotNow`, to say why it does not apply. */
export type Command = (editor: Editor, argument?: unknown) => unknown;

/** Handlers, by the command's name without `scenewright.`. */
export const COMMANDS = new Facet<Record<string, Command>>('editor');

/** What the inspector shows. It is made anew for each revision, because records change in place. */
export interface Inspected {
  editor: Editor;
  format: Format;
  /** At least one. */
  nodes: readonly Node[];
}

export type InspectorPart = FunctionComponent<{ inspected: Inspected }>;

export interface ComponentButtons {
  component: Pick<Component, 'key'>;
  Buttons: InspectorPart;
  /** Hides the component's warnings while work that will resolve them is running. */
  isUpdating?(editor: Editor, node: Node): boolean;
}

/** Shown at the top of a component's section, above its fields. */
export const COMPONENT_BUTTONS = new Facet<ComponentButtons>('editor');

/** A handle in the viewport. The inspector must have a field or a button for all that it does. */
export interface Grip {
  kind: 'point' | 'edge' | 'insert';
  label: string;
  hint: string;
  at: Vector3;
  /** The edit that a drag to that point makes. */
  drag?: (to: Vector3) => Intent[];
  /** Whether a drag with Alt goes up and down. */
  lifts?: boolean;
  click?: Intent;
  remove?: Intent;
}

/** Each gives its grips on the one selected node. */
export const GRIPS = new Facet<(editor: Editor, node: Node) => Grip[]>('editor');
