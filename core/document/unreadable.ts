import { UserError } from '../errors';

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** Why a file cannot be a document. The message does not name the file; the front end does. */
export class UnreadableError extends UserError {
  constructor(
    readonly kind: 'broken' | 'empty' | 'foreign',
    message: string,
    readonly position?: Position,
    /** The text around `position`, split there. */
    readonly excerpt?: [before: string, after: string],
  ) {
    super(message);
  }
}
