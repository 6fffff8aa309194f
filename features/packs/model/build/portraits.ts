// The scene and the camera for a thumbnail, and its transparent background.
import { decode, encode } from 'fast-png';
import { Box3 } from 'three/src/math/Box3.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { JsonObject } from '../../../../core/document/json';
import type { Vec3 } from '../../../../core/model/nodes/transform';
import type { Viewpoint } from '../../../../core/model/nodes/viewpoint';
import { placement } from '../../../../core/model/scene-format/primitives';

const HALF_FIELD = (25 * Math.PI) / 180;
const TO_EYE = new Vector3(0.46, 0.4, 0.793);
const MARGIN = 1.04;

/** @param content A scene file, whose object is the subject. */
export function portraitScene(content: JsonObject, background: number): JsonObject {
  const light = (uuid: string, type: string, intensity: number, at: Vec3): JsonObject => {
    return { uuid, type, color: 0xffffff, intensity, matrix: placement(at) };
  };
  const children = [
    content.object!,
    { ...light('sky', 'HemisphereLight', 1.5, [0, 1, 0]), groundColor: 0x66605a },
    light('key', 'DirectionalLight', 2.1, [-2, 5, 4]),
    light('rim', 'DirectionalLight', 0.6, [5, 2, -1]),
  ];
  return {
    ...content,
    object: { uuid: 'portrait', type: 'Scene', background, matrix: placement([0, 0, 0]), children },
  };
}

/** The nearest viewpoint that shows every corner of the box. */
export function portraitViewpoint(box: readonly number[]): Viewpoint {
  const bounds = new Box3().setFromArray(box);
  const [target, half] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3()).divideScalar(2)];
  const right = new Vector3(TO_EYE.z, 0, -TO_EYE.x).normalize();
  const up = TO_EYE.clone().cross(right);
  let distance = 1e-3;
  for (let i = 0; i < 8; i++) {
    const corner = new Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1).multiply(half);
    const offCenter = Math.max(Math.abs(corner.dot(right)), Math.abs(corner.dot(up)));
    distance = Math.max(distance, corner.dot(TO_EYE) + (MARGIN * offCenter) / Math.tan(HALF_FIELD));
  }
  return { target: target.toArray(), eye: target.addScaledVector(TO_EYE, distance).toArray() };
}

/** Difference matting: alpha comes from the difference between a PNG on black and one on white. */
export function cutOut(onBlack: Uint8Array, onWhite: Uint8Array): Uint8Array {
  const [black, white] = [decode(onBlack), decode(onWhite)];
  const { width, height, channels } = black;
  const data = new Uint8Array(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const alpha = Math.min(255, 255 - (white.data[channels * i + 1]! - black.data[channels * i + 1]!));
    for (let c = 0; c < 3 && alpha; c++) data[4 * i + c] = Math.min(255, (255 * black.data[channels * i + c]!) / alpha);
    data[4 * i + 3] = alpha;
  }
  return encode({ width, height, data });
}

/** One picture, or four from across the pack in a square of the same size. */
export function coverOf(thumbnails: readonly Uint8Array[]): Uint8Array {
  if (thumbnails.length < 4) return thumbnails[0]!;
  const pictures = [0, 1, 2, 3].map((i) => decode(thumbnails[Math.floor((i * thumbnails.length) / 4)]!));
  const half = pictures[0]!.width >> 1;
  const data = new Uint8Array(16 * half * half);
  pictures.forEach(({ data: pixels, width }, quarter) => {
    for (let i = 0; i < half * half; i++) {
      const [x, y] = [i % half, Math.floor(i / half)];
      const four = [0, 1, width, width + 1].map((step) => 4 * (2 * y * width + 2 * x + step));
      const sum = (of: (at: number) => number): number =>
        four.reduce((total, at) => total + of(at) * pixels[at + 3]!, 0);
      const alpha = sum(() => 1);
      const color = [0, 1, 2].map((c) => (alpha ? sum((at) => pixels[at + c]!) / alpha : 0));
      data.set([...color, alpha / 4], 4 * ((y + half * (quarter >> 1)) * 2 * half + x + half * (quarter & 1)));
    }
  });
  return encode({ width: 2 * half, height: 2 * half, data });
}
