// Joins each authored sensor to what it measures.
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { startedPhysics } from '../../../core/runtime/physics/physics-world';
import { joint } from '../../physics/model/joint';
import { articulationOf } from '../../robot/runtime';
import { ALL_JOINTS, unknownJoint, type SensorSettings } from '../model/component';
import { Noise } from '../model/noise';
import { depthPattern, lidarPattern } from '../model/patterns';
import { Scanner } from '../model/scanner';
import { contactProbe, encoderProbe, imuProbe, loadProbe } from './body-probes';
import type { Source } from './live-sensor';

export function sourcesOf(play: PlayContext, actor: Actor, settings: SensorSettings): Source[] {
  const { type, fov, width, height, beams, facesize } = settings;
  const seed = BigInt(settings.seed) + BigInt(play.setup.seed ?? 0);
  if (type === 'encoder' || type === 'forcetorque') return jointSources(play, actor, settings);
  if (type === 'depth' || type === 'lidar') {
    const pattern = type === 'depth' ? depthPattern(fov, width, height) : lidarPattern(beams, facesize);
    return [{ scanner: new Scanner(pattern, settings, new Noise(seed, 'range')) }];
  }
  const physics = startedPhysics(play);
  const rigid = physics?.solids.nearestTo(actor)?.rigid;
  if (!physics || !rigid) return [{ note: 'Its body is not being simulated.' }];
  return [
    { probe: type === 'imu' ? imuProbe(physics, rigid, actor.object, settings, seed) : contactProbe(physics, rigid) },
  ];
}

const unitOf = (jointType: string) => (['revolute', 'spherical'].includes(jointType) ? 'rad' : 'm');

function jointSources(play: PlayContext, actor: Actor, settings: SensorSettings): Source[] {
  const probeOf = (measured: Parameters<typeof loadProbe>[0], position: () => number | undefined) =>
    settings.type === 'encoder' ? encoderProbe(position, settings.encoderres) : loadProbe(measured);
  if (joint.isOn(actor.entries)) {
    const own = startedPhysics(play)?.jointOf(actor);
    if (!own) return [{ note: 'Its joint is not being simulated.' }];
    return [{ unit: unitOf(own.type), probe: probeOf(own, () => (own.isReleased ? undefined : own.position())) }];
  }
  const joints = articulationOf(play, actor)?.joints;
  if (!joints) return [{ note: 'Its robot is not being simulated.' }];
  const note = unknownJoint(
    settings,
    joints.map(({ name }) => name),
  );
  if (note) return [{ note }];
  return joints
    .filter(({ name }) => settings.joint === ALL_JOINTS || name === settings.joint)
    .map((each) => ({ joint: each.name, unit: unitOf(each.rule.type), probe: probeOf(each, () => each.position()) }));
}
