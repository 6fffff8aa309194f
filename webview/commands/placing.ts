import type { Vector3 } from 'three';
import type { Handle } from '../../core/document/record-tree';
import type { Vec3 } from '../../core/formats/transform';
import type { Editor } from '../editor';

export const rounded = (point: Vector3): Vec3 =>
  point.toArray().map((value) => Math.round((value || 0) * 10) / 10 + 0) as Vec3;

/** Selects what an edit has made. */
export function present({ selection, visibility }: Editor, handles: readonly Handle[] | undefined): void {
  if (!handles?.length) return;
  visibility.include(handles);
  selection.selectAll(handles);
}
