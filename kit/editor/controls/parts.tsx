import { Facet } from '../../../core/facet';
import type { Editor } from '../editor';
import type { EditorPart } from '../extension-points';

/** Renders what the features have given to a facet. */
export function Parts({ of, editor }: { of: Facet<EditorPart>; editor: Editor }) {
  return of.all.map((Part, i) => <Part key={i} editor={editor} />);
}
