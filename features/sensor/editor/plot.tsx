import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { SECONDS_SHOWN } from './readings';

export interface Chart {
  title: string;
  unit: string;
  /** Each line's name, and its place in a sample. */
  lines: Record<string, number>;
}

const [AXIS_COLORS, OTHER_COLORS] = [
  ['red', 'green', 'blue'],
  ['blue', 'purple'],
];

export function shortNumber(value: number): string {
  const size = Math.abs(value);
  return value.toFixed(size >= 100 ? 0 : size >= 10 ? 1 : size >= 1 ? 2 : 3).replace(/^-(?=[0.]+$)/, '');
}

/** Some numbers of a sensor against simulated time. Its caption reads the newest, or those under the pointer. */
export function Plot({ chart: { title, unit, lines }, samples }: { chart: Chart; samples: readonly number[][] }) {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const [pointedAt, point] = useState<number | null>();
  const columns = Object.values(lines);
  const colors = columns.length === AXIS_COLORS.length ? AXIS_COLORS : OTHER_COLORS;

  useLayoutEffect(() => {
    const element = holder.current!;
    const themed = (name: string) => () => getComputedStyle(element).getPropertyValue(name);
    const sizeOf = () => ({ width: element.clientWidth, height: element.clientHeight });
    const options: uPlot.Options = {
      ...sizeOf(),
      padding: [5, 2, 5, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: (_, first, last) => [first, Math.max(last, SECONDS_SHOWN)] },
        // Without a floor, the rounding errors of a body at rest would fill the plot.
        y: { range: (_, least, most) => uPlot.rangeNum(least - 0.002, most + 0.002, 0.1, true) },
      },
      axes: [
        { show: false },
        {
          ...{ size: 40, gap: 4, space: 13, font: `10px ${getComputedStyle(element).fontFamily}` },
          stroke: themed('--vscode-descriptionForeground'),
          grid: { stroke: '#8883', width: 1 },
          ticks: { show: false },
          values: (_, ticks) => ticks.map((tick) => Number(tick.toPrecision(5))),
        },
      ],
      series: [{}, ...columns.map((_, i) => ({ stroke: themed(`--line-${colors[i]}`), points: { show: false } }))],
      hooks: { setCursor: [({ cursor }) => point(cursor.idx)] },
    };
    const made = (plot.current = new uPlot(options, [[], ...columns.map(() => [])], element));
    const resizing = new ResizeObserver(() => made.setSize(sizeOf()));
    resizing.observe(element);
    const theming = new MutationObserver(() => made.redraw());
    theming.observe(document.documentElement, { attributeFilter: ['style'] });
    return () => {
      for (const observer of [resizing, theming]) observer.disconnect();
      made.destroy();
    };
  }, []);
  useLayoutEffect(() => {
    const data = [0, ...columns].map((column) => samples.map((sample) => sample[column]!));
    plot.current!.setData(data as uPlot.AlignedData);
  }, [samples]);

  const pointed = samples[pointedAt ?? -1];
  const read = pointed ?? samples.at(-1);
  return (
    <figure class="sensor-figure" aria-label={title}>
      <figcaption>
        <span class="sensor-quantity truncated">
          {pointed ? `At ${pointed[0]!.toFixed(2)} s` : `${title}, ${unit}`}
        </span>
        {Object.entries(lines).map(([name, column], i) => (
          <span key={name} class="sensor-value">
            {name && <b style={{ color: `var(--line-${colors[i]})` }}>{name} </b>}
            {read && shortNumber(read[column]!)}
          </span>
        ))}
      </figcaption>
      <div ref={holder} class="sensor-plot" />
    </figure>
  );
}
