import { defineComponent, entriesOf } from '../../../core/model/components/component';
import {
  choice,
  IN_DEGREES,
  nodeRef,
  number,
  toggle,
  withinRanges,
  type Values,
  type ValuesOf,
} from '../../../core/model/components/fields';
import type { ComponentContext, DrawnNodes } from '../../../core/model/components/traits';
import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';
import { ancestry } from '../../../core/model/nodes/placement';
import { articulation } from '../../robot/model/components';
import { springProblem, whyNoVehicle } from './diagnostics';
import { measureVehicle, type Measured } from './measure';
import { drawVehicle } from './overlay';
import { countMeshes } from './wheels';

const wheel = (label: string, corner: string) =>
  nodeRef({
    label,
    hint: 'A mesh, or a group that holds all the parts of one wheel',
    entry: `vehicleWheel${corner}`,
    none: 'Not picked',
    isBelow: true,
    offers: (format, candidate) => countMeshes(format, candidate, 1) > 0,
  });
const isTyped = ({ auto }: Values): boolean => !auto;
const length = (label: string, meters: number, min: number) =>
  number({ label, default: meters, min, max: 1000, step: 0.05, unit: 'm', shown: isTyped });

const FIELDS = {
  wheelfr: wheel('Front right', 'FR'),
  wheelfl: wheel('Front left', 'FL'),
  wheelrr: wheel('Rear right', 'RR'),
  wheelrl: wheel('Rear left', 'RL'),
  drive: choice({
    label: 'Drive',
    default: 'direct',
    options: { direct: 'Direct', engine: 'Engine' },
    hint: 'Direct puts the throttle torque on the wheels. Engine has a clutch and an automatic gearbox',
  }),
  driven: choice({ label: 'Driven wheels', default: 'awd', options: { awd: 'All', rwd: 'Rear', fwd: 'Front' } }),
  auto: toggle({ label: 'Auto geometry', default: true, hint: 'Measures the chassis and the wheels from the model' }),
  chassiswidth: length('Chassis width', 1.8, 0.01),
  chassisheight: length('Chassis height', 1, 0.01),
  chassislength: length('Chassis length', 4.5, 0.01),
  wheelradius: length('Wheel radius', 0.4, 0.005),
  wheelwidth: length('Wheel width', 0.3, 0.005),
  track: length('Track', 1.6, 0.05),
  wheelbase: length('Wheelbase', 2.8, 0.05),
  suspensiony: {
    ...length('Suspension Y', -0.4, -1000),
    hint: "The highest that a hub can go, from the chassis's center",
  },
  mass: number({ label: 'Mass', default: 1500, min: 0.1, max: 1e7, step: 10, unit: 'kg' }),
  travel: number({ label: 'Travel', default: 0.3, min: 0.001, max: 100, step: 0.01, unit: 'm', hint: 'Of a spring' }),
  stiffness: number({ label: 'Stiffness', default: 35_000, min: 1, step: 1000, unit: 'N/m', hint: 'Of each spring' }),
  damping: number({ label: 'Damping', default: 4500, min: 0, step: 100, unit: 'N·s/m', hint: 'Of each spring' }),
  friction: number({ label: 'Tire friction', default: 2, min: 0, max: 100, hint: 'The same on any ground' }),
  brake: number({ label: 'Brake torque', default: 5000, min: 0, max: 1e9, step: 100, unit: 'N·m' }),
  steer: number({ label: 'Steering angle', default: 0.6, min: 0, max: 1.570796, shownAs: () => IN_DEGREES }),
  throttle: number({
    label: 'Throttle torque',
    default: 1500,
    min: 0,
    max: 1e9,
    step: 100,
    unit: 'N·m',
    hint: 'On each driven wheel',
    shown: ({ drive }) => drive === 'direct',
  }),
};

export type VehicleSettings = ValuesOf<typeof FIELDS>;

/** The wheel fields, in the order that PhysX and scripts use. */
export const WHEELS = ['wheelfr', 'wheelfl', 'wheelrr', 'wheelrl'] as const;
const WHEEL_FIELDS = WHEELS.map((name) => FIELDS[name]);

export const couldBeVehicle = (format: Format, node: Node): boolean =>
  node !== format.root && countMeshes(format, node, 5) - Number('geometry' in node.value) >= WHEELS.length;

export const vehicle = defineComponent({
  key: 'vehicle',
  needs: () => ['play', 'physics'],
  isUncheckedInPlay: true,
  label: 'Vehicle',
  icon: 'dashboard',
  fields: FIELDS,
  marker: {
    color: 0x6fd3a0,
    path: 'M7 15H5v-3l2-.8L9 8h5l2.4 3.2L19 12v3h-2M10.5 15h3M7 15.2a1.7 1.7 0 1 0 3.4 0a1.7 1.7 0 1 0-3.4 0M13.6 15.2a1.7 1.7 0 1 0 3.4 0a1.7 1.7 0 1 0-3.4 0',
  },
  suits: couldBeVehicle,
  diagnostics: (context): string[] =>
    [refusalOf(context), springProblem(usableSettings(context))].filter((text) => text !== undefined),
  overlaysFromBelow: true,
  overlay(context, pen): void {
    drawVehicle(pen, context, wheelsOf(context), measured(context, context.graph));
  },
  seedsFor(context, graph, name, value): Values {
    const found = name === 'auto' && !value ? measured(context, graph) : undefined;
    const sizes = Object.entries(typeof found === 'object' ? found.sizes : {});
    return Object.fromEntries(sizes.map(([size, meters]) => [size, Number(meters.toFixed(4))]));
  },
});

export const wheelsOf = ({ names, node }: ComponentContext): (Node | undefined)[] =>
  WHEEL_FIELDS.map((field) => names.picked(node, field));

/** Why it cannot be driven, as far as the document shows. A wheel reference that names no node is reported elsewhere. */
export function refusalOf(context: ComponentContext): string | undefined {
  const { format, node } = context;
  const isMaker = (each: Node): boolean => [vehicle, articulation].some((maker) => maker.isOn(entriesOf(format, each)));
  const above = ancestry(format, format.parentOf(node)).find(isMaker);
  if (above) return `It is inside "${labelOf(format, above)}", which is the body of all that it holds. Move it out.`;
  return whyNoVehicle(context, WHEEL_FIELDS);
}

/** @returns Why not, if its wheels make no vehicle. */
export function measured(context: ComponentContext, graph: DrawnNodes): Measured | string {
  return measureVehicle(graph, context.node, wheelsOf(context), usableSettings(context));
}

/** The settings, with each number clamped to its range. */
export function usableSettings({ entries }: Pick<ComponentContext, 'entries'>): VehicleSettings {
  return withinRanges(FIELDS, vehicle.read(entries));
}
