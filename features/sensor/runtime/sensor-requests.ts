import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import type { Requests } from '../../../core/runtime/context/system';
import type { SensorType } from '../model/component';
import type { LiveSensor } from './live-sensor';

/** For `../sensors.py`, which knows a sensor by its place in the list. @param heap Python's memory. */
export function sensorRequests(
  play: PlayContext,
  sensors: readonly LiveSensor[],
  heap: () => ArrayBufferLike,
): Requests {
  const nearest = (actor: Actor | undefined, type: SensorType): LiveSensor[] => {
    if (!actor) return [];
    const own = sensors.filter((sensor) => sensor.actor === actor && sensor.type === type);
    return own.length ? own : nearest(play.parentOf(actor), type);
  };
  return {
    sensors_of: (node: number, type: SensorType) =>
      nearest(play.at(node), type)
        .filter(({ source }) => !source.note)
        .map((sensor) => [sensor.actor.index, sensors.indexOf(sensor), sensor.source.joint ?? '', sensor.count]),
    latest_sample: (id: number) => sensors[id]!.latest,
    samples_since: (id: number, cursor: number) => [sensors[id]!.count, sensors[id]!.since(cursor)],
    scan_after(id: number, cursor: number) {
      const { count, latest, scan, source } = sensors[id]!;
      const { width, height } = source.scanner!.pattern;
      return count > cursor ? [count, latest![0], width, height, scan!.points.length, scan!.pose] : undefined;
    },
    copy_scan(id: number, rangesAddress: number, pointsAddress: number) {
      const { ranges, points } = sensors[id]!.scan!;
      new Float32Array(heap(), rangesAddress, ranges.length).set(ranges);
      new Float32Array(heap(), pointsAddress, points.length).set(points);
    },
  };
}
