// threepp's `editorView`: where the camera stands and what it looks at, as `x,y,z@x,y,z`.
import type { Vec3 } from './transform';

export interface Viewpoint {
  eye: Vec3;
  target: Vec3;
}

export function parseViewpoint(text: string): Viewpoint | undefined {
  const points = text.split('@').map((point) => point.split(',').map((number) => Number.parseFloat(number)));
  const isWhole = points.length === 2 && points.every((point) => point.length === 3 && point.every(Number.isFinite));
  const [eye, target] = points as [Vec3, Vec3];
  return isWhole && String(eye) !== String(target) ? { eye, target } : undefined;
}

export function writeViewpoint({ eye, target }: Viewpoint): string {
  return [eye, target].map((point) => point.map((value) => Number(value.toFixed(3)) + 0).join()).join('@');
}
