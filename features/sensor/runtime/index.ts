import type { PyodideAPI } from 'pyodide';
import type { Object3D } from 'three';
import { defineFeature } from '../../../core/facet';
import { contextOf } from '../../../core/model/components/context';
import { entryOf, type NodeActor, type PlayContext } from '../../../core/runtime/context/play-context';
import type { FrameChanges, PlayStats } from '../../../core/runtime/context/protocol';
import type { Requests } from '../../../core/runtime/context/requests';
import { Resource } from '../../../core/runtime/context/resources';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import { heapOf } from '../../../core/runtime/python/interpreter';
import { ALL_JOINTS, mountOf, nothingToMeasure, sensor, sensorSettingsOf, unreachableRate } from '../model/component';
import type { Scan } from '../model/scanner';
import { surfacesOf, type Surface } from '../model/surfaces';
import type { Probe } from './body-probes';
import { LiveSensor, type SensorFeed, type Source } from './live-sensor';
import { Recorder } from './recorder';
import { sensorRequests } from './sensor-requests';
import { sourcesOf } from './sources';

declare module '../../../core/runtime/context/protocol' {
  interface FrameChanges {
    /** Absent in a scene that has none. */
    sensors?: SensorFeed[];
  }
  interface PlayStats {
    sensors?: number;
    /** The samples that have been recorded. */
    rows?: number;
  }
}

const SENSORS = new Resource<readonly LiveSensor[]>();

export const sensorsOf = (play: PlayContext): readonly LiveSensor[] => play.resources.get(SENSORS) ?? [];

function startSensors(play: PlayContext): System | undefined {
  const sensors = play.actorsWith(sensor).flatMap((actor) => createSensors(play, actor));
  play.resources.set(SENSORS, sensors);
  return sensors.length ? new SensorSystem(play, sensors) : undefined;
}

function createSensors(play: PlayContext, actor: NodeActor): LiveSensor[] {
  const { format } = play.graph;
  const context = contextOf(format, actor.node);
  const [settings, note] = [sensorSettingsOf(context), nothingToMeasure(context)];
  const name = play.nameOf(actor) || `sensor ${format.idOf(actor.node).slice(0, 8)}`;
  const sources: Source[] = note ? [{ note }] : sourcesOf(play, actor, settings);
  const tooFast = !note && unreachableRate(settings);
  if (tooFast) play.warn(`The sensor on "${actor.label}": ${tooFast}`, actor);
  return sources.map((source) => {
    if (source.note) play.warn(`The sensor on "${actor.label}" is left out. ${source.note}`, actor);
    const label = source.joint && settings.joint === ALL_JOINTS ? `${name} ${source.joint}` : name;
    return new LiveSensor(actor, label, settings.type, source, settings.rate, mountOf(context));
  });
}

class SensorSystem implements System {
  readonly requests: Requests;
  private python: PyodideAPI | undefined;
  private recorder: Recorder | undefined;
  private takes = 0;
  /** Each sensor's sample count when it was last sent to the view. */
  private readonly shown: number[];

  constructor(
    private readonly play: PlayContext,
    private readonly sensors: readonly LiveSensor[],
  ) {
    this.requests = sensorRequests(play, sensors, () => heapOf(this.python!));
    this.shown = sensors.map(() => 0);
  }

  async prepare(): Promise<void> {
    this.python = await this.play.services.python();
  }

  /** Sensors sample after fixed steps, so that no reading depends on the frame rate. */
  afterStep(): void {
    let surfaces: Surface[] | undefined;
    for (const each of this.sensors) {
      const { probe, scanner } = each.source;
      if (probe) this.sample(each, probe);
      if (!scanner) continue;
      this.sample(each, () => {
        surfaces ??= surfacesOf(this.play.graph.scene, this.isCollider);
        return summaryOf((each.scan = scanner.scan(surfaces, ...each.worldPose())));
      });
    }
  }

  update(): void {
    if (this.play.records) return this.recorder?.sendIfDue();
    this.recorder?.finish();
    this.recorder = undefined;
  }

  takeChanges(): Partial<FrameChanges> {
    return { sensors: this.sensors.map((each, i) => this.feedOf(each, i)) };
  }

  stop(): void {
    this.recorder?.finish();
  }

  stats(): Partial<PlayStats> {
    return { sensors: this.sensors.length, ...(this.play.records && { rows: this.recorder?.rows ?? 0 }) };
  }

  /** Show Colliders is a way of looking at a robot, and must not change what is measured. */
  private readonly isCollider = (object: Object3D): boolean => {
    const actor = this.play.actorOf(object);
    return actor !== undefined && entryOf(actor, 'collider') === true;
  };

  private sample(each: LiveSensor, probe: Probe): void {
    const { clock, graph, records, services } = this.play;
    if (!each.isDue(clock.simTime)) return;
    const sample = each.take(clock.simTime, probe);
    if (!records) return;
    this.recorder ??= new Recorder(
      this.sensors,
      ({ actor }) => graph.format.idOf(actor.node!),
      this.takes++,
      (rows) => services.post({ type: 'rows', rows }),
    );
    this.recorder.add(each, sample);
  }

  private feedOf(each: LiveSensor, i: number): SensorFeed {
    const { actor, label, type, source, scan } = each;
    const samples = each.since(this.shown[i]!);
    this.shown[i] = each.count;
    const feed = { node: actor.node!.handle, label, type, note: source.note, unit: source.unit, samples };
    if (!scan || !samples.length) return feed;
    const { width, height, fans } = source.scanner!.pattern;
    return { ...feed, scan: { ...scan, width, height, isImage: fans[0]!.isImage } };
  }
}

/** The number of points, their centroid, and the least and the most range. All are 0 for a scan with no returns. */
function summaryOf({ points, ranges }: Scan): number[] {
  const count = points.length / 3;
  if (!count) return [0, 0, 0, 0, 0, 0];
  const sums = new Float64Array(3);
  for (let at = 0; at < points.length; at++) sums[at % 3]! += points[at]!;
  let [least, most] = [Infinity, 0];
  for (let ray = 0; ray < ranges.length; ray++) {
    least = Math.min(least, ranges[ray]!);
    if (ranges[ray] !== Infinity) most = Math.max(most, ranges[ray]!);
  }
  return [count, ...sums.map((sum) => sum / count), least, most];
}

export default defineFeature(
  defineSystem({ name: 'sensors', after: ['joints', 'soft bodies', 'animation'], create: startSensors }),
);
