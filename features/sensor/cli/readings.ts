// `PlayedNode.readings` of the JavaScript API.
import type { PlayedMembersOf } from '../../../kit/cli/extension-points';
import { COLUMNS } from '../model/csv';
import { sensorsOf } from '../runtime';
import type { LiveSensor } from '../runtime/live-sensor';

declare module '../../../kit/cli/extension-points' {
  interface PlayedMembers {
    readings: () => ReturnType<typeof readingOf>[];
  }
}

export const readingsOf: PlayedMembersOf = (play, actor) => ({
  readings: () =>
    sensorsOf(play).flatMap((sensor) => (sensor.actor === actor && sensor.latest ? readingOf(sensor) : [])),
});

function readingOf({ latest, type, source, scan }: LiveSensor) {
  const values = Object.fromEntries(COLUMNS[type].map((column, i) => [column, latest![i]!]));
  return { joint: source.joint, values, ranges: scan?.ranges.slice() };
}
