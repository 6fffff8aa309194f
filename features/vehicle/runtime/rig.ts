// PhysX's model of a car, with the constants of threepp's editor.
import type PhysX from 'physx-js-webidl';
import { Vector3 } from 'three';
import { addressOf, type Engine } from '../../../core/runtime/physics/engine';
import type { VehicleSettings } from '../model/component';
import type { Measured } from '../model/measure';
import { GRAVITY, springsOf } from '../model/wheels';

const ALL_WHEELS = [0, 1, 2, 3];
const DRIVEN = { awd: ALL_WHEELS, fwd: [0, 1], rwd: [2, 3] };
const RPM = Math.PI / 30;
const GEARS = [-4, 0, 4.2, 2.6, 1.7, 1.25, 0.95, 0.78];
/** Pairs of engine speed and torque, as shares of their maximums. */
// prettier-ignore
const TORQUE_CURVE = [[0, 0.72], [0.33, 1], [0.66, 0.96], [1, 0.74]] as const;
export const [REVERSE_GEAR, FIRST_GEAR] = [0, 2];
/** In kg. A lighter vehicle has wheels and tires in proportion, or they would throw it about. */
const FULL_SIZE = 500;
/** In meters. A smaller wheel spins faster, so its bearing drags less. */
const SMALL_WHEEL = 0.2;

/** The typings show arrays where the binding has a getter and a setter that take an index. */
type Accessors = Record<string, (index: number, value?: unknown) => unknown>;
type Lists<T> = { [K in keyof T & string as T[K] extends readonly unknown[] ? K : never]: T[K] };
type Item<List> = List extends readonly (infer Each)[] ? Each : never;

export function itemOf<T, K extends keyof Lists<T> & string>(struct: T, list: K, index: number): Item<Lists<T>[K]> {
  return (struct as Accessors)[`get_${list}`]!(index) as Item<Lists<T>[K]>;
}

export function setItems<T>(struct: T, list: keyof Lists<T> & string, numbers: number[]): void {
  numbers.forEach((value, index) => (struct as Accessors)[`set_${list}`]!(index, value));
}

export type Rig = PhysX.DirectDriveVehicle | PhysX.EngineDriveVehicle;

const on = (wheels: number[], value = 1): number[] => ALL_WHEELS.map((i) => (wheels.includes(i) ? value : 0));

/** Sets the torque or angle that a control gives at full input, and the wheels that get it. */
function respond(response: PhysX.PxVehicleCommandResponseParams, max: number, wheels: number[]): void {
  response.maxResponse = max;
  setItems(response, 'wheelResponseMultipliers', on(wheels));
}

/** Builds a vehicle whose chassis is at the origin, and not yet in the scene. Nothing if PhysX refuses the numbers. */
export function buildRig(
  engine: Engine,
  settings: VehicleSettings,
  measured: Measured,
  material: PhysX.PxMaterial,
): Rig | undefined {
  const { px, physics, cooking } = engine;
  const rig = settings.drive === 'engine' ? new px.EngineDriveVehicle() : new px.DirectDriveVehicle();
  describeChassis(engine, rig.baseParams, settings, measured);
  describeWheels(engine, rig.baseParams, settings, measured);
  describeShapes(engine, rig, settings, measured);
  if ('directDriveParams' in rig) {
    respond(rig.directDriveParams.directDriveThrottleResponseParams, settings.throttle, DRIVEN[settings.driven]);
    return rig.initialize(physics, cooking, material, true) ? rig : undefined;
  }
  describeEngine(engine, rig.engineDriveParams, settings);
  const differential = px.EngineDriveVehicleEnum.eDIFFTYPE_MULTIWHEELDRIVE;
  return rig.initialize(physics, cooking, material, differential, true) ? rig : undefined;
}

/** One for all the vehicles of a scene. */
export function buildContext(engine: Engine): PhysX.PxVehiclePhysXSimulationContext {
  const { px } = engine;
  engine.staticsOf(px.PxVehicleTopLevelFunctions).InitVehicleExtension(engine.physics.getFoundation());
  const context = new px.PxVehiclePhysXSimulationContext();
  context.setToDefault();
  orient(engine, context);
  context.physxScene = engine.scene;
  context.physxActorUpdateMode = px.PxVehiclePhysXActorUpdateModeEnum.eAPPLY_VELOCITY;
  context.tireSlipParams.minActiveLongSlipDenominator = 2;
  for (const direction of [0, 1])
    Object.assign(itemOf(context.tireStickyParams, 'stickyParams', direction), { thresholdTime: 0.1, damping: 1 });
  return context;
}

function orient({ px }: Engine, { frame, scale }: Pick<PhysX.BaseVehicleParams, 'frame' | 'scale'>): void {
  const { ePosX, ePosY, ePosZ } = px.PxVehicleAxesEnum;
  Object.assign(frame, { lngAxis: ePosZ, latAxis: ePosX, vrtAxis: ePosY });
  scale.scale = 1;
}

function describeChassis(
  engine: Engine,
  base: PhysX.BaseVehicleParams,
  settings: VehicleSettings,
  { sizes }: Measured,
) {
  orient(engine, base);
  const axles = Object.assign(base.axleDescription, { nbAxles: 2, nbWheels: 4 });
  setItems(axles, 'nbWheelsPerAxle', [2, 2]);
  setItems(axles, 'axleToWheelIds', [0, 2]);
  setItems(axles, 'wheelIdsInAxleOrder', ALL_WHEELS);

  const { mass } = settings;
  const [x, y, z] = [sizes.chassiswidth ** 2, sizes.chassisheight ** 2, sizes.chassislength ** 2];
  const inertia = new Vector3(y + z, x + z, x + y).multiplyScalar(mass / 12);
  Object.assign(base.rigidBodyParams, { mass, moi: engine.vector(inertia) });
  Object.assign(base.suspensionStateCalculationParams, {
    suspensionJounceCalculationType: engine.px.PxVehicleSuspensionJounceCalculationTypeEnum.eRAYCAST,
    limitSuspensionExpansionVelocity: false,
  });
  base.nbAntiRollForceParams = 0;

  respond(base.steerResponseParams, settings.steer, DRIVEN.fwd);
  respond(itemOf(base, 'brakeResponseParams', 0), settings.brake, ALL_WHEELS);
  respond(itemOf(base, 'brakeResponseParams', 1), 1.8 * settings.brake, DRIVEN.rwd);
  const ackermann = itemOf(base, 'ackermannParams', 0);
  Object.assign(ackermann, { wheelBase: sizes.wheelbase, trackWidth: sizes.track, strength: 0 });
  setItems(ackermann, 'wheelIds', DRIVEN.fwd);
}

function describeWheels(engine: Engine, base: PhysX.BaseVehicleParams, settings: VehicleSettings, measured: Measured) {
  const { wheelradius: radius, wheelwidth, suspensiony } = measured.sizes;
  const { stiffness, damping } = springsOf(settings);
  const hasEngine = settings.drive === 'engine';
  const [share, load] = [Math.min(settings.mass / FULL_SIZE, 1), settings.mass / 4];
  const tables = engine.staticsOf(engine.px.PxVehicleTireForceParamsExt);
  for (const [i, { rest }] of measured.wheels.entries()) {
    const mass = 25 * share;
    const spin = {
      moi: (mass * radius ** 2) / 2,
      dampingRate: (hasEngine ? 0.25 : 2) * share * Math.min((radius / SMALL_WHEEL) ** 2, 1),
    };
    Object.assign(itemOf(base, 'wheelParams', i), { radius, halfWidth: wheelwidth / 2, mass, ...spin });

    const suspension = itemOf(base, 'suspensionParams', i);
    suspension.suspensionAttachment = engine.pose(rest.clone().setY(suspensiony));
    suspension.wheelAttachment = engine.pose();
    suspension.suspensionTravelDir = engine.vector({ x: 0, y: -1, z: 0 });
    suspension.suspensionTravelDist = settings.travel;
    Object.assign(itemOf(base, 'suspensionForceParams', i), { stiffness, damping, sprungMass: load });

    const tire = Object.assign(itemOf(base, 'tireForceParams', i), {
      latStiffX: 0,
      latStiffY: (hasEngine ? 9e4 : 8e4) * share,
      longStiff: 1e5 * share,
      camberStiff: 0,
      restLoad: load * GRAVITY,
    });
    const grip = [0, 0.1, 1].map((slip) => [slip, 1]);
    grip.forEach((row, at) => row.forEach((value, column) => tables.setFrictionVsSlip(tire, at, column, value)));
    const loads = [0, 3].map((ratio) => [ratio, ratio || 0.23]);
    loads.forEach((row, at) => row.forEach((value, column) => tables.setLoadFilter(tire, at, column, value)));
  }
}

function describeShapes(engine: Engine, rig: Rig, { friction }: VehicleSettings, { collider }: Measured): void {
  const { px } = engine;
  const { eNONE, eBLOCK } = px.PxQueryHitType;
  const flag = px.PxShapeFlagEnum;
  const isRoad = (shape: number, actor: number): boolean =>
    actor !== addressOf(rig.physXState.physxActor.rigidBody) &&
    !engine.wrap(shape, px.PxShape).getFlags().isSet(flag.eTRIGGER_SHAPE);
  const filter = Object.assign(new px.PxQueryFilterCallbackImpl(), {
    simplePreFilter: (_: number, shape: number, actor: number) => (isRoad(shape, actor) ? eBLOCK : eNONE),
    simplePostFilter: () => eBLOCK,
  });
  const query = new px.PxQueryFilterData();
  query.flags.raise(px.PxQueryFlagEnum.ePREFILTER);

  const { physXParams: params } = rig;
  const half = collider.getSize(new Vector3()).divideScalar(2);
  const box = new px.PxBoxGeometry(half.x, half.y, half.z);
  const center = new px.PxTransform(px.PxIDENTITYEnum.PxIdentity);
  const noMaterials = null as unknown as PhysX.PxVehiclePhysXMaterialFriction;
  const [boxPose, byRay] = [engine.pose(collider.getCenter(half)), px.PxVehiclePhysXRoadGeometryQueryTypeEnum.eRAYCAST];
  params.create(rig.baseParams.axleDescription, query, filter, noMaterials, 0, friction, center, box, boxPose, byRay);
  params.physxActorShapeFlags = new px.PxShapeFlags(
    flag.eSIMULATION_SHAPE | flag.eSCENE_QUERY_SHAPE | flag.eVISUALIZATION,
  );
  params.physxActorSimulationFilterData = engine.defaultFilter;
  params.physxActorWheelShapeFlags = new px.PxShapeFlags(flag.eVISUALIZATION);
}

function describeEngine({ px }: Engine, train: PhysX.EngineDrivetrainParams, { driven }: VehicleSettings): void {
  const { engineParams: motor, gearBoxParams: gearbox, autoboxParams: shifter } = train;
  for (const [speed, torque] of TORQUE_CURVE) motor.torqueCurve.addPair(speed, torque);
  Object.assign(motor, {
    moi: 1,
    peakTorque: 520,
    idleOmega: 900 * RPM,
    maxOmega: 6200 * RPM,
    dampingRateFullThrottle: 0.15,
    dampingRateZeroThrottleClutchEngaged: 2,
    dampingRateZeroThrottleClutchDisengaged: 0.35,
  });
  Object.assign(gearbox, { neutralGear: 1, nbRatios: GEARS.length, finalRatio: 4, switchTime: 0.5 });
  setItems(gearbox, 'ratios', GEARS);
  const [ups, downs] = [GEARS.map(() => 0.65).with(-1, 1), GEARS.map(() => 0.25).with(FIRST_GEAR, 0)];
  setItems(shifter, 'upRatios', ups);
  setItems(shifter, 'downRatios', downs);
  shifter.latency = 0.4;
  train.clutchCommandResponseParams.maxResponse = 10;
  Object.assign(train.clutchParams, {
    accuracyMode: px.PxVehicleClutchAccuracyModeEnum.eESTIMATE,
    estimateIterations: 5,
  });
  // PhysX checks all three, though it uses one.
  const { multiWheelDifferentialParams, fourWheelDifferentialParams, tankDifferentialParams } = train;
  for (const differential of [multiWheelDifferentialParams, fourWheelDifferentialParams, tankDifferentialParams]) {
    differential.setToDefault();
    for (const list of ['torqueRatios', 'aveWheelSpeedRatios'] as const)
      setItems(differential, list, on(DRIVEN[driven], 1 / DRIVEN[driven].length));
  }
}
