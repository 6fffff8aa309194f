// The files of a recording, with threepp's names and columns.
import { unusedName } from '../../../core/collections';
import type { SensorType } from './component';

const MAX_LABEL_LENGTH = 180;
const SCAN = ['t', 'points', 'centroid_x', 'centroid_y', 'centroid_z', 'range_min', 'range_max'];

/** What a sample of each type holds. */
export const COLUMNS: Record<SensorType, readonly string[]> = {
  imu: ['t', 'gyro_x', 'gyro_y', 'gyro_z', 'accel_x', 'accel_y', 'accel_z'],
  encoder: ['t', 'position', 'velocity'],
  forcetorque: ['t', 'fx', 'fy', 'fz', 'tx', 'ty', 'tz'],
  contact: ['t', 'in_contact', 'force', 'fx', 'fy', 'fz', 'points'],
  depth: SCAN,
  lidar: SCAN,
  camera: [],
};
export const CLOUD_COLUMNS = ['t', 'x', 'y', 'z', 'range'];

export const lineOf = (numbers: readonly number[]): string =>
  `${numbers.map((number) => Number(number.toPrecision(9))).join()}\n`;

export const isRecordingHeader = (line: string): boolean =>
  line !== '' && [...Object.values(COLUMNS), CLOUD_COLUMNS].some((columns) => columns.join() === line);

const plain = (text: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte).replace(/[^A-Za-z\d.-]/, '_')).join(
    '',
  );

/** @param taken The stems in use, which gain the result. Real files repeat their uuids, and many disks ignore case. */
export function stemOf(label: string, uuid: string, taken: Set<string>): string {
  const wanted = `${plain(label).slice(0, MAX_LABEL_LENGTH)}_${plain(uuid.slice(0, 8))}`;
  const stem = unusedName(wanted, (each) => taken.has(each.toLowerCase()));
  taken.add(stem.toLowerCase()).add(`${stem}_cloud`.toLowerCase());
  return stem;
}
