// What the feature's page and host say to each other.
import type { Handle } from '../../../core/document/record-tree';
import type { WrittenFile } from '../../../core/runtime/context/protocol';
import type { SourceKey } from './sources';

/** A source in a node, or a file by its link. Lines count from 1. */
export type SourceTarget = ({ node: Handle; key: SourceKey } | { path: string }) & { line?: number };

export interface ScriptFailure {
  id: number;
  node: Handle;
  message: string;
  line: number;
  /** Absent for inline source. */
  path?: string;
  isGenerator?: boolean;
  /** The text that `line` counts in, where it is known. */
  played?: string;
}

declare module '../../../protocol/editor' {
  interface HostCalls {
    editSource(target: SourceTarget): void;
    /** Given no link, it asks for one. */
    moveScriptToFile(node: Handle, link: string): void;
    moveScriptInline(node: Handle): void;
    /** Takes all the failures of the last Play, and of each generator's last run. */
    showScriptFailures(failures: ScriptFailure[]): void;
    editJsonEntry(node: Handle, key: string): void;
    /** @returns The run's folder, from the workspace's root. */
    keepWrittenFile(run: string, file: WrittenFile): string;
  }
}
