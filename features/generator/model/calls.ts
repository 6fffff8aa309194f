// What the feature's page and host say to each other.
import type { Handle } from '../../../core/document/record-tree';

declare module '../../../protocol/editor' {
  interface HostCalls {
    /** @returns Nothing in an untrusted workspace. */
    allowGenerator(isUnasked: boolean): { wheelFolder?: string } | undefined;
    /** Stores what the generator's Python tab has not saved. @returns False, if that failed. */
    saveGeneratorTab(node: Handle): boolean;
    /** No output will follow the last change to this generator. */
    abandonGenerator(node: Handle): void;
  }
  interface FeatureMessages {
    generator:
      | { type: 'generatorSaved'; node: Handle }
      /** Those whose Python tabs have unsaved changes. */
      | { type: 'unsavedGenerators'; nodes: Handle[] };
  }
}
