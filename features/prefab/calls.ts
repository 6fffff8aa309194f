import type { Handle } from '../../core/document/record-tree';

declare module '../../protocol/editor' {
  interface HostCalls {
    makeScenePrefab(nodes: Handle[]): Handle[];
    /** Without `pointers`, all of the node's overrides. */
    applyOverrides(node: Handle, pointers?: string[]): void;
    fixOverrides(node: Handle): void;
  }
}
