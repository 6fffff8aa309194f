import { Color } from 'three';
import type { Engine } from './engine';

/** A large terrain has more edges than can be sent with every frame. */
const MAX_LINES = 100_000;
const JOINT_SIZE = 0.3;
const NO_LINES = new Float32Array();

/** The colliders and joints as PhysX itself draws them. */
export class DebugLines {
  private isOn = false;

  constructor(private readonly engine: Engine) {}

  /** It takes effect in the next step. */
  setOn(isOn: boolean): void {
    if (isOn === this.isOn) return;
    this.isOn = isOn;
    const { scene, px } = this.engine;
    const drawn = px.PxVisualizationParameterEnum;
    scene.setVisualizationParameter(drawn.eSCALE, Number(isOn));
    scene.setVisualizationParameter(drawn.eCOLLISION_SHAPES, 1);
    scene.setVisualizationParameter(drawn.eJOINT_LOCAL_FRAMES, JOINT_SIZE);
    scene.setVisualizationParameter(drawn.eJOINT_LIMITS, JOINT_SIZE);
  }

  /** A position and a linear color for each end. */
  lines(): Float32Array {
    if (!this.isOn) return NO_LINES;
    const { positions, colors } = this.engine.debugLines();
    const ends = Math.min(positions.length / 4, 2 * MAX_LINES);
    const [numbers, color] = [new Float32Array(6 * ends), new Color()];
    for (let end = 0; end < ends; end++) {
      for (let axis = 0; axis < 3; axis++) numbers[6 * end + axis] = positions[4 * end + axis]!;
      if (!end || colors[4 * end + 3] !== colors[4 * end - 1]) color.set(colors[4 * end + 3]! & 0xffffff);
      color.toArray(numbers, 6 * end + 3);
    }
    return numbers;
  }
}
