import { UserError } from '../errors';

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

export type UnreadableKind = 'broken' | 'empty' | 'foreign';

/** Why a file cannot be a document. The message does not name the file; the front end does. */
export class UnreadableError extends UserError {
  constructor(
    readonly kind: UnreadableKind,
    message: string,
    readonly position?: Position,
    /** The text around `position`, split there. */
    readonly excerpt?: [before: string, after: string],
  ) {
    super(message);
  }
}
