import { BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute, LineBasicMaterial, LineSegments } from 'three';

const NUMBERS_PER_END = 6;

/** What scripts draw with `editor.draw_*`. It lies over the scene and is no part of it. */
export class DebugLines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  private buffer = new InterleavedBuffer(new Float32Array(), NUMBERS_PER_END);

  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }));
    Object.assign(this, { frustumCulled: false, visible: false, renderOrder: 1000 });
  }

  /** @param numbers A position and a color for each end. */
  show(numbers: Float32Array): void {
    if (numbers.length > this.buffer.array.length) {
      this.geometry.dispose();
      this.buffer = new InterleavedBuffer(new Float32Array(2 * numbers.length), NUMBERS_PER_END);
      this.geometry.setAttribute('position', new InterleavedBufferAttribute(this.buffer, 3, 0));
      this.geometry.setAttribute('color', new InterleavedBufferAttribute(this.buffer, 3, 3));
    }
    this.buffer.set(numbers, 0).needsUpdate = true;
    this.geometry.setDrawRange(0, numbers.length / NUMBERS_PER_END);
    this.visible = numbers.length > 0;
  }
}
