import { animation } from './animation';
import type { Component } from './component';
import { conveyor, conveyorWall, conveyorWaypoint } from './conveyor';
import { generator } from './generator';
import { joint } from './joint';
import { lettering } from './lettering';
import { physics } from './physics';
import { articulation, missingMesh, robot } from './robot';
import { script } from './script';
import { sensor } from './sensor';
import { sound } from './sound';
import { spline } from './spline';
import { tree } from './tree';
import { vehicle } from './vehicle';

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
