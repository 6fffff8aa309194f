import type { TextRange } from '../../document/locate';
import type { UnreadableError } from '../../document/unreadable';

export interface Problem {
  severity: 'error' | 'warning';
  message: string;
  range: TextRange;
  /** The name of the node that it concerns. */
  node?: string;
  /** VS Code's text editor reports these itself, from the same schemas. */
  fromSchema?: boolean;
  /** As for a `Diagnostic`. */
  missingFile?: string;
  lostOverride?: string;
}

export function problemOf(error: UnreadableError): Problem {
  const start = error.position ?? { line: 1, column: 1 };
  return { severity: 'error', message: error.message, range: { start, end: start }, fromSchema: true };
}
