// The arrays that Python and the player both read and write.
// `language/threepp/_bridge.py` and `features/physics/bodies.py` have the same layout.

/** Offsets into a node's numbers. `seen` starts their copy from the last sync, in which `agreed` is `euler`. */
export const NODE = { position: 0, quaternion: 3, scale: 7, euler: 10, order: 13, seen: 14, agreed: 24 } as const;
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
export const CONTROL = {
  script: 0,
  calls: 1,
  frameDt: 2,
  wallTime: 3,
  steps: 4,
  simDt: 5,
  hasEvents: 6,
  scratch: 7,
} as const;

export const EULER_ORDERS = ['XYZ', 'YZX', 'ZXY', 'XZY', 'YXZ', 'ZYX'] as const;

/** The address and length of each array. */
export type Placement = Record<'control' | 'bodies', [number, number]>;

/** `heap` is all of Python's memory. */
type Views = Record<keyof Placement | 'heap', Float64Array>;

export class SharedMemory {
  private current: Views | undefined;

  constructor(
    private readonly heap: () => ArrayBufferLike,
    private readonly placement: Placement,
  ) {}

  /** A copy of one of Python's `array("f")`. */
  floatsAt(address: number, length: number): Float32Array {
    return new Float32Array(this.heap(), address, length).slice();
  }

  /** Do not keep these across a call into Python: when its heap grows they go empty, and writes vanish. */
  get views(): Views {
    if (this.current?.control.length) return this.current;
    const { control, bodies } = this.placement;
    const heap = this.heap();
    return (this.current = {
      control: new Float64Array(heap, ...control),
      bodies: new Float64Array(heap, ...bodies),
      heap: new Float64Array(heap),
    });
  }
}
