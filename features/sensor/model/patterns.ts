// Where the rays of a lidar or a depth sensor point, in the sensor's own frame.
import { DEG2RAD } from 'three/src/math/MathUtils.js';

/** Elevations and the azimuth step are in degrees. */
export const LIDARS = {
  vlp16: { rings: 16, lowest: -15, highest: 15, step: 0.2 },
  hdl32e: { rings: 32, lowest: -30.67, highest: 10.67, step: 0.1 },
  os1_64: { rings: 64, lowest: -22.5, highest: 22.5, step: 0.35 },
  os0_128: { rings: 128, lowest: -45, highest: 45, step: 0.35 },
};

/** Rays in columns and rows. One of them points along (`xs[column]`, `ys[row]`, `zs[column]`). */
export interface Fan {
  /** The columns turn from -X through -Z to +X, within one turn that starts and ends at +Z. */
  xs: Float64Array;
  zs: Float64Array;
  /** In ascending order. */
  ys: Float64Array;
  /** Turns the fan within the sensor, as a quaternion. */
  turn: readonly number[];
  /** Whether a scan lists it row by row, as an image, and not column by column. */
  isImage: boolean;
}

export interface Pattern {
  fans: Fan[];
  /** A scan is `height` runs of `width` rays. */
  width: number;
  height: number;
}

const IDENTITY = [0, 0, 0, 1];
const HALF = Math.SQRT1_2;
/** The rotations of a cube's faces, toward +X, -X, +Y, -Y, +Z and -Z. */
// prettier-ignore
const FACES = [[0, -HALF, 0, HALF], [0, HALF, 0, HALF], [HALF, 0, 0, HALF], [-HALF, 0, 0, HALF], [0, 1, 0, 0], IDENTITY];

const listOf = (length: number, at: (i: number) => number) => Float64Array.from({ length }, (_, i) => at(i));

function pinhole(fov: number, width: number, height: number, turn = IDENTITY): Fan {
  const pixel = (2 * Math.tan((fov * DEG2RAD) / 2)) / height;
  const centers = (count: number) => listOf(count, (i) => (i + 0.5 - count / 2) * pixel);
  return { xs: centers(width), zs: listOf(width, () => -1), ys: centers(height), turn, isImage: true };
}

/** @param fov Vertical, in degrees. */
export function depthPattern(fov: number, width: number, height: number): Pattern {
  return { fans: [pinhole(fov, width, height)], width, height };
}

export function lidarPattern(beams: keyof typeof LIDARS | 'dense', faceSize: number): Pattern {
  if (beams === 'dense')
    return { fans: FACES.map((turn) => pinhole(90, faceSize, faceSize, turn)), width: faceSize, height: 6 * faceSize };
  const { rings, lowest, highest, step } = LIDARS[beams];
  const azimuths = listOf(Math.round(360 / step), (i) => (i * step - 180) * DEG2RAD);
  const ys = listOf(rings, (i) => Math.tan((lowest + ((highest - lowest) * i) / (rings - 1)) * DEG2RAD));
  const fan = { xs: azimuths.map(Math.sin), zs: azimuths.map((a) => -Math.cos(a)), ys, turn: IDENTITY, isImage: false };
  return { fans: [fan], width: rings, height: azimuths.length };
}
