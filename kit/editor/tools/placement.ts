// What the Place and Scatter tools share. None of it knows a file format.
import { signal } from '@preact/signals';
import { Quaternion, Vector3 } from 'three';
import type { JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { toRadians, type Pose, type Vec3 } from '../../../core/model/nodes/transform';
import type { BuildServices } from '../../../core/scene/objects/builder';
import type { Viewport } from '../../../viewer/viewport';
import type { Editor } from '../editor';
import { Ghost } from './ghost';
import { restingPose, type Target } from './resting';

export const UP = new Vector3(0, 1, 0);

/** A model or a prefab that was chosen for the Place or Scatter tool. */
export interface Placeable {
  name: string;
  /** A small file of the document's format, with the thing standing at the origin. */
  content: JsonObject;
  /** For a model that has to be downloaded: whether that worked. Until then, `content` is a placeholder. */
  isFetched?: Promise<boolean>;
  /** Places a copy at each pose, as one edit. */
  place(poses: readonly Pose[]): Promise<Handle[] | undefined>;
  /** The positions of existing copies, which the Scatter brush keeps clear of. */
  positions(): Vec3[];
}

export class Placement {
  readonly chosen = signal<Placeable | undefined>(undefined);
  readonly ghost: Ghost;

  constructor(
    private readonly viewport: Viewport,
    services: BuildServices,
  ) {
    this.ghost = new Ghost(viewport, services);
    // Loads the ghost early, while the pointer is on its way to the viewport.
    this.chosen.subscribe((chosen) => chosen && this.ghost.show(chosen.content, []));
  }

  /** Shows the ghost where `placeOne` would put it. */
  preview({ content }: Placeable, pose: Pose, target: Target): void {
    this.ghost.replace(content);
    this.ghost.show(content, [restingPose(this.viewport.view, this.ghost.bounds, pose, target)]);
  }

  async placeOne(placeable: Placeable, pose: Pose, target: Target): Promise<Handle[] | undefined> {
    if ((await placeable.isFetched) === false) return undefined;
    const bounds = await this.ghost.measure(placeable.content);
    return placeable.place([restingPose(this.viewport.view, bounds, pose, target)]);
  }
}

/** Gives it to the Scatter brush if that is active, and otherwise to the Place tool. */
export function takeUp({ placement, flight, toolbox }: Editor, placeable: Placeable): void {
  placement.chosen.value = placeable;
  flight.isOn.value = false;
  if (toolbox.active.peek()?.id !== 'scatter') toolbox.activate('place');
}

/** @param yaw In degrees. @param up The normal of a surface to lean with. */
export function poseAt(point: Vector3, yaw = 0, scale = 1, up = UP): Pose {
  const turn = new Quaternion()
    .setFromUnitVectors(UP, up)
    .multiply(new Quaternion().setFromAxisAngle(UP, toRadians(yaw)));
  return { position: point.toArray(), quaternion: turn.toArray(), scale: [scale, scale, scale] };
}

export const randomYaw = (): number => Math.round(360 * Math.random()) - 180;

export const AT_ORIGIN = poseAt(new Vector3());
