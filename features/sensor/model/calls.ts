// What the feature's page asks of its host.
import type { Rows } from '../../../core/runtime/context/rows';

declare module '../../../protocol/editor' {
  interface HostCalls {
    /** @returns The recording's folder from the workspace's root, or nothing once it has failed. */
    record(recording: string, rows: Rows): string | undefined;
  }
}
