import { animation } from '../../../features/animation/model/component';
import type { Component } from './component';
import { conveyor, conveyorWall, conveyorWaypoint } from '../../../features/conveyor/model/components';
import { generator } from '../../../features/generator/model/component';
import { joint } from './joint';
import { lettering } from '../../../features/text/model/component';
import { physics } from './physics';
import { articulation, missingMesh, robot } from '../../../features/robot/model/components';
import { script } from './script';
import { sensor } from '../../../features/sensor/model/component';
import { sound } from '../../../features/sound/model/component';
import { spline } from '../../../features/spline/model/component';
import { tree } from '../../../features/tree/model/component';
import { vehicle } from '../../../features/vehicle/model/component';

/** In the order that the inspector shows them. */
export const COMPONENTS: readonly Component[] = [
  spline,
  conveyor,
  conveyorWaypoint,
  conveyorWall,
  tree,
  lettering,
  robot,
  missingMesh,
  articulation,
  physics,
  vehicle,
  joint,
  sensor,
  animation,
  sound,
  script,
  generator,
];

export function findComponent(key: string): Component | undefined {
  return COMPONENTS.find((component) => component.key === key);
}
