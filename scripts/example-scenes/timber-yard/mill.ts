// The machines, in the order that a log meets them. Logs lie along Z and travel along X.
import type { JsonObject } from '../../../core/document/json';
import type { Values } from '../../../core/model/components/fields';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { bothSides, LOG_RADIUS, times, type Kit } from './kit';

export const LOGS = 8;
const [DECK, BELT_START, BELT_END, SAW, FLAP] = [1, -4.6, 3.4, -0.6, 2.2];
/** The slot is narrower than the blade, which wedges the halves apart. */
const [HALF_LOG, SLOT, BLADE] = [0.8, 0.004, 0.08];
const [RACK_SLOPE, RAMP_SLOPE] = [9, 9];
/** They turn a joint's X, which is its axis. */
const AXIS: Record<'up' | 'down' | 'across', Vec3> = { up: [0, 0, 90], down: [0, 0, -90], across: [0, -90, 0] };

const fixed = (friction = 0.5) => ({ physics: { body: 'static', shape: 'box', friction, restitution: 0 } });
const moving = (mass: number, friction: number, shape = 'box') => ({
  physics: { mass, friction, shape, restitution: 0 },
});

/** A point that is `along` a downhill slope from `origin`, and `above` it. */
function onSlope([x, y]: Vec3, degrees: number, along: number, above: number, z = 0): Vec3 {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return [x + along * cos + above * sin, y - along * sin + above * cos, z];
}
const onRack = (back: number, above: number, z = 0): Vec3 =>
  onSlope([BELT_START + 0.1, DECK + 0.04, 0], RACK_SLOPE, -back, above, z);
const onRamp = (along: number, above: number, z = 0): Vec3 =>
  onSlope([BELT_END + 0.05, DECK - 0.15, 0], RAMP_SLOPE, along, above, z);

export function mill(kit: Kit): JsonObject[] {
  return [rack(kit), logs(kit), gate(kit), clamp(kit), belt(kit), saw(kit), flap(kit), ramp(kit)];
}

function post({ author }: Kit, name: string, [x, top, z]: Vec3, material: string): JsonObject {
  return author.box(name, [0.14, 1, 0.14], material, { at: [x, top / 2, z], scale: [1, top, 1] });
}

/** Two posts and a beam, over the logs' way. */
function gantry(kit: Kit, name: string, x: number, height: number): JsonObject[] {
  return [
    kit.author.box(`${name} Beam`, [0.2, 0.18, 2.8], kit.green, { at: [x, height, 0], components: fixed() }),
    ...bothSides((side, sign) => post(kit, `${name} Post ${side}`, [x, height, 1.28 * sign], kit.green)),
  ];
}

function rack(kit: Kit): JsonObject {
  const { author, timber } = kit;
  const turn: Vec3 = [0, 0, -RACK_SLOPE];
  return author.group('Rack', [
    author.box('Rack Deck', [4.2, 0.12, 2.1], timber, { at: onRack(2.1, -0.06), turn, components: fixed(0.6) }),
    ...bothSides((side, sign) =>
      author.box(`Rack Kerb ${side}`, [4.2, 0.1, 0.1], timber, {
        at: onRack(2.1, 0.05, sign),
        turn,
        components: fixed(0.05),
      }),
    ),
    ...times(3, (i) =>
      bothSides((side, sign) =>
        post(kit, `Rack Leg ${side} ${i + 1}`, onRack(0.7 + 1.65 * i, -0.1, 0.9 * sign), timber),
      ),
    ).flat(),
  ]);
}

/** Each is two halves on a joint that the saw breaks. */
function logs({ author, log }: Kit): JsonObject {
  const components = moving(12, 0.1, 'capsule');
  const middle = (HALF_LOG + SLOT) / 2;
  const halves = times(LOGS, (i) => {
    const [name, back] = [`Log ${i + 1}`, 0.45 + (2 * LOG_RADIUS + 0.002) * i];
    const joint: Values = { type: 'fixed', body: `${name} Offcut`, breakforce: 700 };
    const cut = author.node('Object3D', `${name} Cut`, { at: [0, -middle, 0], components: { joint } });
    return [
      log(name, HALF_LOG, { at: onRack(back, LOG_RADIUS, middle), components, children: [cut] }),
      log(`${name} Offcut`, HALF_LOG, { at: onRack(back, LOG_RADIUS, -middle), components }),
    ];
  });
  return author.group('Logs', halves.flat());
}

function gate(kit: Kit): JsonObject {
  const { author } = kit;
  const [x, y] = onRack(0.18, 0.31);
  const drive = { stiffness: 4000, damping: 500 };
  const joint = { type: 'prismatic', body: 'Gate Beam', limited: true, lower: 0, upper: 0.55, ...drive };
  const components = { joint, sensor: { type: 'encoder', rate: 60, encoderres: 0.001 } };
  const slide = author.node('Object3D', 'Gate Slide', { turn: AXIS.down, components, script: 'gate.py' });
  const rods = bothSides((side, sign) =>
    author.mesh(`Gate Rod ${side}`, kit.cylinder(0.025, 1), kit.steel, { at: [0, 0.7, 0.7 * sign] }),
  );
  return author.group('Gate Frame', [
    ...gantry(kit, 'Gate', x, y + 0.95),
    author.box('Gate', [0.08, 0.5, 1.84], kit.yellow, {
      at: [x, y, 0],
      components: moving(12, 0.02),
      children: [slide, ...rods],
    }),
  ]);
}

/** It presses on the second log while the first leaves. */
function clamp(kit: Kit): JsonObject {
  const { author } = kit;
  const [x, y] = onRack(0.85, 2 * LOG_RADIUS + 0.2);
  const joint = {
    type: 'prismatic',
    body: 'Clamp Beam',
    limited: true,
    lower: 0,
    upper: 0.3,
    stiffness: 4000,
    damping: 400,
  };
  const slide = author.node('Object3D', 'Clamp Slide', { turn: AXIS.up, components: { joint } });
  const rod = author.mesh('Clamp Rod', kit.cylinder(0.04, 0.9), kit.steel, { at: [0, 0.45, 0] });
  const pad = {
    at: [x, y, 0] as Vec3,
    turn: [0, 0, -RACK_SLOPE] as Vec3,
    components: moving(6, 2),
    children: [slide, rod],
  };
  return author.group('Clamp Frame', [
    ...gantry(kit, 'Clamp', x + 0.05, y + 0.55),
    author.box('Clamp', [0.26, 0.08, 1.3], kit.red, pad),
  ]);
}

/** Logs would roll on a flat belt, so cleats push them. */
function belt({ author }: Kit): JsonObject {
  const point = (name: string, at: Vec3, components = {}) => author.node('Object3D', name, { at, components });
  const kerbs = bothSides((side, sign) =>
    author.group(`Kerb ${side}`, [point('Point', [BELT_START, 0, 0]), point('Point 2', [BELT_END, 0, 0])], {
      at: [0, DECK, 1.02 * sign],
      components: { conveyorWall: { height: 0.16 } },
    }),
  );
  const waypoints = [
    point('Waypoint', [BELT_START, DECK, 0], { conveyorWp: { seg: 'cleats' } }),
    point('Waypoint 2', [BELT_END, DECK, 0]),
  ];
  const conveyor = { width: 2, speed: 1.25, cleatHeight: 0.14, cleatSpacing: 1 };
  return author.group('Conveyor', [...waypoints, ...kerbs], { components: { conveyor } });
}

function saw(kit: Kit): JsonObject {
  const { author, cylinder, steel, dark } = kit;
  const [radius, axle] = [0.62, DECK + 0.79];
  const joint = { type: 'revolute', body: 'Saw Motor', damping: 8, velocity: 14 };
  const spindle = author.node('Object3D', 'Saw Spindle', { turn: AXIS.up, components: { joint } });
  const teeth = times(18, (i) => {
    const angle = (i * Math.PI) / 9;
    const at: Vec3 = [(radius - 0.04) * Math.cos(angle), 0, -(radius - 0.04) * Math.sin(angle)];
    return author.box(`Tooth ${i + 1}`, [0.14, 0.03, 0.14], steel, { at, turn: [0, 20 * i + 30, 0] });
  });
  const marks = [
    author.mesh('Hub', cylinder(0.13, 0.14), dark),
    author.box('Stripe', [0.9, BLADE + 0.006, 0.07], kit.red),
  ];
  const bay = { physics: { body: 'static', shape: 'box', trigger: true } };
  return author.group('Saw', [
    // It stands on the far side alone, so that nothing hides the blade.
    author.box('Saw Column', [0.36, axle + 1, 0.36], kit.green, { at: [SAW, (axle + 1) / 2, -1.4] }),
    author.box('Saw Arm', [0.26, 0.22, 1.1], kit.green, { at: [SAW, axle + 0.85, -0.8] }),
    author.box('Saw Hanger', [0.16, 0.7, 0.3], kit.green, { at: [SAW, axle + 0.5, -0.45] }),
    author.box('Saw Motor', [0.42, 0.42, 0.7], dark, { at: [SAW, axle, -0.45], components: fixed() }),
    author.mesh('Saw Blade', cylinder(radius, BLADE, 30), steel, {
      ...{ at: [SAW, axle, 0], turn: [90, 0, 0], components: moving(6, 0.1, 'convex'), script: 'saw.py' },
      children: [spindle, ...marks, author.group('Teeth', teeth)],
    }),
    author.mesh('Bay', author.geometry('box'), kit.yellow, {
      ...{
        at: [SAW, DECK + 0.35, 0],
        scale: [1.2, 0.7, 2],
        components: bay,
        script: 'bay.py',
        keys: { visible: false },
      },
    }),
  ]);
}

function flap(kit: Kit): JsonObject {
  const { author } = kit;
  const joint = {
    type: 'revolute',
    body: 'Flap Beam',
    limited: true,
    lower: -1.5,
    upper: 1.5,
    stiffness: 90,
    damping: 45,
    breakforce: 300,
  };
  const components = { joint, sensor: { type: 'forcetorque', rate: 60 } };
  const hinge = author.node('Object3D', 'Flap Hinge', {
    at: [0, 0.4, 0],
    turn: AXIS.across,
    components,
    script: 'flap.py',
  });
  return author.group('Flap Frame', [
    ...gantry(kit, 'Flap', FLAP, DECK + 1.08),
    author.box('Flap', [0.04, 0.8, 1.8], kit.yellow, {
      at: [FLAP, DECK + 0.58, 0],
      components: moving(3, 0.1),
      children: [hinge],
    }),
  ]);
}

function ramp(kit: Kit): JsonObject {
  const { author, timber } = kit;
  const turn: Vec3 = [0, 0, -RAMP_SLOPE];
  return author.group('Stack', [
    author.box('Stack Deck', [3.9, 0.12, 2.3], timber, { at: onRamp(1.95, -0.06), turn, components: fixed(0.6) }),
    author.box('Stack Stop', [0.16, 0.7, 2.3], kit.green, { at: onRamp(3.9, 0.23), turn, components: fixed() }),
    ...bothSides((side, sign) =>
      author.box(`Stack Kerb ${side}`, [3.9, 0.22, 0.1], timber, {
        at: onRamp(1.95, 0.11, 1.1 * sign),
        turn,
        components: fixed(0.05),
      }),
    ),
    ...times(3, (i) =>
      bothSides((side, sign) => post(kit, `Stack Leg ${side} ${i + 1}`, onRamp(0.3 + 1.7 * i, -0.1, sign), timber)),
    ).flat(),
  ]);
}
