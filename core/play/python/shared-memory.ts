// The arrays that Python and the player both read and write. `language/threepp/_bridge.py` has the same layout.

export const NODE = { position: 0, euler: 3, quaternion: 6, scale: 10, order: 13, size: 14 } as const;
export const NODE_FLAG = { written: 1, staleQuaternion: 2, staleEuler: 4 } as const;
export const BODY = {
  quaternion: 0,
  position: 4,
  velocity: 7,
  angularVelocity: 10,
  mass: 13,
  sleeping: 14,
  pushed: 15,
  force: 16,
  torque: 19,
  size: 22,
} as const;
export const CONTROL = { script: 0, calls: 1, frameDt: 2, wallTime: 3, steps: 4, simDt: 5, scratch: 6 } as const;

export const EULER_ORDERS = ['XYZ', 'YZX', 'ZXY', 'XZY', 'YXZ', 'ZYX'] as const;

export interface Views {
  control: Float64Array;
  nodes: Float64Array;
  bodies: Float64Array;
  flags: Uint8Array;
}

/** The address and length of each array. */
export type Placement = Record<keyof Views, [number, number]>;

export class SharedMemory {
  private current: Views | undefined;

  constructor(
    private readonly heap: () => ArrayBufferLike,
    private placement: Placement,
  ) {}

  /** The arrays have grown, to make room for objects that a script made. */
  relocate(placement: Placement): void {
    [this.placement, this.current] = [placement, undefined];
  }

  /** A copy of one of Python's `array("f")`. */
  floatsAt(address: number, length: number): Float32Array {
    return new Float32Array(this.heap(), address, length).slice();
  }

  /** Do not keep these across a call into Python: when its heap grows they go empty, and writes vanish. */
  get views(): Views {
    if (this.current?.control.length) return this.current;
    const { control, nodes, bodies, flags } = this.placement;
    const heap = this.heap();
    return (this.current = {
      control: new Float64Array(heap, ...control),
      nodes: new Float64Array(heap, ...nodes),
      bodies: new Float64Array(heap, ...bodies),
      flags: new Uint8Array(heap, ...flags),
    });
  }
}
