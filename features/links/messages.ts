// What the feature's host says to its page.
import type { Handle } from '../../core/document/record-tree';

declare module '../../protocol/editor' {
  interface FeatureMessages {
    links: { type: 'showUsers'; nodes: Handle[] };
  }
}
