// What crosses between `kit/cli/studio` and the page in `webview/studio`.
import type { Handle } from '../core/document/record-tree';
import type { Viewpoint } from '../core/model/nodes/viewpoint';
import type { Packet } from '../core/rpc';
import type { FrameChanges } from '../core/runtime/context/protocol';

export interface Size {
  width: number;
  height: number;
}

export interface PlayedFrame {
  dt: number;
  changes: FrameChanges;
}

export interface StudioCalls {
  /** Replaces the document. @returns What cannot be drawn, once its models and images have arrived. */
  load(utf8: Uint8Array, handles: Handle[], size: Size): Promise<string[]>;
  /** Shows what Play has changed and lets the camera follow, but draws nothing. */
  advance(frames: PlayedFrame[]): void;
  aim(viewpoint: Viewpoint): void;
  photograph(): Promise<Uint8Array>;
  /** @returns The milliseconds from the frame's changes to its finished pixels. */
  timeFrame(frame?: PlayedFrame): number;
  /** What WebGL calls the graphics device. */
  device(): string;
}

/** `call` carries `StudioCalls`, and `asset` the document's linked files. */
export interface StudioMessage {
  type: 'call' | 'asset';
  packet: Packet;
}
