import type { Draft } from '../../document/draft';
import type { Format, Node } from './format';

/** What carrying out an intent is given. */
export interface Work {
  format: Format;
  draft: Draft;
  /** Tells the user of a consequence that they may not expect. */
  note: (text: string) => void;
}

/** What one intent did. With `nodes`, the label is a verb that their names complete. A side effect has no label. */
export interface Step {
  label: string;
  nodes?: string[];
  /** What the user will want selected. */
  made?: Node[];
}
