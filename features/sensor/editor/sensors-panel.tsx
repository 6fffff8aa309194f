import { CommandButton } from '../../../kit/editor/controls/command-button';
import { Icon } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';
import { SENSOR_LABELS, type SensorType } from '../model/component';
import { Plot, type Chart } from './plot';
import { showsPointClouds } from './point-clouds';
import { RangeImage } from './range-image';
import { Readings, type Trace } from './readings';
import { Recording } from './recording';
import './sensors.css';

const vector = (title: string, unit: string, at: number): Chart => ({
  title,
  unit,
  lines: { x: at, y: at + 1, z: at + 2 },
});
const RANGE: Chart = { title: 'Range', unit: 'm', lines: { min: 5, max: 6 } };

const CHARTS: Record<SensorType, (trace: Trace) => Chart[]> = {
  imu: () => [vector('Gyro', 'rad/s', 1), vector('Accel.', 'm/s²', 4)],
  encoder: ({ unit }) => [
    { title: 'Position', unit: unit!, lines: { '': 1 } },
    { title: 'Velocity', unit: `${unit}/s`, lines: { '': 2 } },
  ],
  forcetorque: () => [vector('Force', 'N', 1), vector('Torque', 'N·m', 4)],
  contact: () => [vector('Force', 'N', 3)],
  depth: () => [RANGE],
  lidar: () => [RANGE],
  camera: () => [],
};

function stateOf({ type, samples, scan }: Trace): string | undefined {
  const value = samples.at(-1)?.[1];
  if (value === undefined) return undefined;
  if (type === 'contact') return value ? 'Touching' : 'Not touching';
  return scan && `${value.toLocaleString('en-US')} points`;
}

export function SensorActions({ editor }: { editor: Editor }) {
  const { isOn, folder } = editor.get(Recording);
  return (
    <>
      {folder.value && (
        <span class="sensor-folder truncated" title={folder.value}>
          <bdi>{folder.value}</bdi>
        </span>
      )}
      <CommandButton
        icon="cloud-points"
        label="Point Clouds"
        pressed={showsPointClouds.value}
        command="togglePointClouds"
        onlyReads
      />
      <CommandButton
        icon="record"
        label="Record"
        text="Record"
        pressed={isOn.value}
        command="toggleRecording"
        onlyReads
      />
    </>
  );
}

export function SensorList({ editor }: { editor: Editor }) {
  const traces = editor.get(Readings).shown.value;
  if (!traces.length)
    return (
      <p class="hint">
        Readings appear here during Play. To add a sensor, select a node and choose More… in the inspector.
      </p>
    );
  return (
    <div class="sensors" tabIndex={0} role="group" aria-label="Sensor readings">
      {traces.map((trace, i) => (
        <SensorRow key={`${i} ${trace.type}`} editor={editor} trace={trace} />
      ))}
    </div>
  );
}

function SensorRow({ editor: { selection, mirror }, trace }: { editor: Editor; trace: Trace }) {
  const { node, label, type, note, samples, scan } = trace;
  const exists = Boolean(mirror.format.value?.tree.find(node));
  return (
    <div class="sensor" role="group" aria-label={label}>
      <div class="sensor-name">
        <button class="link" title={`Select ${label}`} disabled={!exists} onClick={() => selection.select(node)}>
          {label.split(/(?<=_)/).flatMap((part) => [part, <wbr />])}
        </button>
        <span>{SENSOR_LABELS[type]}</span>
        <span>{stateOf(trace)}</span>
      </div>
      {note ? (
        <p class="sensor-note">
          <Icon name="warning" />
          {note}
        </p>
      ) : (
        <div class="sensor-views">
          {scan && <RangeImage trace={trace} />}
          {CHARTS[type](trace).map((chart) => (
            <Plot key={chart.title} chart={chart} samples={samples} />
          ))}
        </div>
      )}
    </div>
  );
}
