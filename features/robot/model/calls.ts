// What the feature's page and host say to each other.
import type { JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';

/** The joint table that a robot's URDF gives, or why it gives none. */
export interface FoundTable {
  table?: JsonObject;
  problem?: string;
}

declare module '../../../protocol/editor' {
  interface HostCalls {
    reimportRobot(node: Handle, changedArguments: Record<string, string>, asksForFile: boolean): void;
    findJointTable(node: Handle): FoundTable;
  }
}
