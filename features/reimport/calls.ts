import type { Handle } from '../../core/document/record-tree';

export interface ReimportWishes {
  asksForFile?: boolean;
  resets?: boolean;
}

declare module '../../protocol/editor' {
  interface HostCalls {
    reimportModels(nodes: Handle[], wishes: ReimportWishes): void;
  }
}
