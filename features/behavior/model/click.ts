import type { Handle } from '../../../core/document/record-tree';
import type { Vec3 } from '../../../core/model/nodes/transform';

declare module '../../../core/runtime/context/protocol' {
  interface Tick {
    clicks?: Click[];
  }
}

/** The user's click on a surface in the viewport. */
export interface Click {
  node: Handle;
  /** In world space. */
  point: Vec3;
}
