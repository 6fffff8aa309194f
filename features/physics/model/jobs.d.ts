// What the editor needs PhysX for outside Play. These jobs run none of the document's code.
import type { Handle } from '../../../core/document/record-tree';
import type { Splitting } from '../../../core/runtime/physics/collider-plan';
import type { Soup } from '../../../core/runtime/physics/parts';

declare module '../../../core/runtime/context/protocol' {
  interface Jobs {
    /** Gives the edges of a mesh's hull or pieces, as two points each. None, if it is flat. */
    outline: { input: { soup: Soup; splitting?: Splitting }; output: number[] };
    /** Gives, for each node that can move, its world matrix at rest. */
    settle: { input: { setup: PlaySetup; nodes: Handle[] }; output: [node: Handle, world: number[]][] };
  }
}
