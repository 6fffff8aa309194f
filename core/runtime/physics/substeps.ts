// Splits a fixed step. PhysX forgets forces and kinematic targets after each `simulate`, so they are given again here.
import type PhysX from 'physx-js-webidl';
import { Vector3, type Vector3Like } from 'three';
import { FIXED_STEP } from '../context/clock';
import type { Engine } from './engine';
import { poseFrom } from './poses';

export class Substeps {
  /** In seconds. */
  readonly length: number;
  /** Called just before each substep, with how many are left of the step, that one included. */
  readonly before: ((left: number) => void)[] = [];
  private readonly pushes: { body: PhysX.PxRigidBody; force: Vector3; torque?: Vector3 }[] = [];
  private readonly swept = new Set<PhysX.PxRigidDynamic>();

  constructor(
    private readonly engine: Engine,
    readonly count: number,
  ) {
    this.length = FIXED_STEP / count;
  }

  /** Applies a force and a torque in every substep of the next step. */
  push(body: PhysX.PxRigidBody, force: Vector3Like, torque?: Vector3Like): void {
    this.apply(body, force, torque);
    if (this.count > 1)
      this.pushes.push({ body, force: new Vector3().copy(force), torque: torque && new Vector3().copy(torque) });
  }

  /** Moves a kinematic body evenly through the next step. Without `target`, PhysX has been given one already. */
  sweep(body: PhysX.PxRigidDynamic, target?: PhysX.PxTransform): void {
    if (target) body.setKinematicTarget(target);
    if (this.count > 1) this.swept.add(body);
  }

  step(): void {
    const { engine, count } = this;
    const pushes = this.pushes.splice(0).filter(({ body }) => this.isInScene(body) && !engine.isKinematic(body));
    const sweeps = this.takeSweeps();
    for (let i = 1; i <= count; i++) {
      if (i > 1) for (const { body, force, torque } of pushes) this.apply(body, force, torque);
      for (const { body, from, to } of sweeps) {
        const position = from.position.clone().lerp(to.position, i / count);
        body.setKinematicTarget(engine.pose(position, from.quaternion.clone().slerp(to.quaternion, i / count)));
      }
      for (const hook of this.before) hook(count - i + 1);
      engine.scene.simulate(this.length);
      engine.scene.fetchResults(true);
    }
  }

  private takeSweeps() {
    const { engine } = this;
    const bodies = [...this.swept].filter((body) => this.isInScene(body) && engine.isKinematic(body));
    this.swept.clear();
    return bodies.flatMap((body) => {
      const target = engine.pose();
      if (!body.getKinematicTarget(target)) return [];
      return { body, to: poseFrom(engine.floatsAt(target, 7)), from: poseFrom(engine.poseOf(body)) };
    });
  }

  private apply(body: PhysX.PxRigidBody, force: Vector3Like, torque?: Vector3Like): void {
    body.addForce(this.engine.vector(force));
    if (torque) body.addTorque(this.engine.vector(torque));
  }

  private isInScene(body: PhysX.PxRigidBody): boolean {
    return body.getScene() === this.engine.scene;
  }
}
