import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { defineRequests, type Requests } from '../../../core/runtime/context/requests';
import type { SensorType } from '../model/component';
import type { LiveSensor } from './live-sensor';

type ScanHeader = [count: number, time: number, width: number, height: number, pointNumbers: number, pose: number[]];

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
  return defineRequests({
    sensors_of: (node: number, type: SensorType): [node: number, id: number, joint: string, count: number][] =>
      nearest(play.at(node), type)
        .filter(({ source }) => !source.note)
        .map((sensor) => [sensor.actor.index, sensors.indexOf(sensor), sensor.source.joint ?? '', sensor.count]),
    latest_sample: (id: number) => sensors[id]!.latest,
    samples_since: (id: number, cursor: number): [count: number, samples: number[][]] => [
      sensors[id]!.count,
      sensors[id]!.since(cursor),
    ],
    scan_after(id: number, cursor: number): ScanHeader | undefined {
      const { count, latest, scan, source } = sensors[id]!;
      const { width, height } = source.scanner!.pattern;
      return count > cursor ? [count, latest![0]!, width, height, scan!.points.length, scan!.pose] : undefined;
    },
    copy_scan(id: number, rangesAddress: number, pointsAddress: number) {
      const { ranges, points } = sensors[id]!.scan!;
      new Float32Array(heap(), rangesAddress, ranges.length).set(ranges);
      new Float32Array(heap(), pointsAddress, points.length).set(points);
    },
  });
}
