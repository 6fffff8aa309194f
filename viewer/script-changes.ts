import { Material, Object3D, type Mesh } from 'three';
import type { Operation } from '../core/runtime/changes/operations';
import { SceneChanger } from '../core/runtime/changes/scene-changer';
import type { RenderScene } from './render-scene';

/** Shows what the scripts of one run do to a render scene, until `undo`. What they make is drawn, and cannot be picked. */
export class ScriptChanges {
  private readonly changer: SceneChanger;
  /** The parts of each object that a script has made. */
  private readonly spawned = new Map<Object3D, Object3D[]>();
  private readonly altered = new Set<Object3D | Material>();

  constructor(private readonly renderScene: RenderScene) {
    this.changer = new SceneChanger(renderScene.graph, {
      made: (object) => {
        this.spawned.set(object, renderScene.graph.partsOf(object));
        for (const part of this.spawned.get(object)!) renderScene.addPart(part);
      },
      released: (object) => {
        for (const part of this.spawned.get(object)!) renderScene.removePart(part);
        this.spawned.delete(object);
        this.altered.delete(object);
      },
      altered: (thing) => this.altered.add(thing),
      reshaping: (geometry) => renderScene.plugins.forEach((plugin) => plugin.reshape(geometry)),
    });
  }

  apply(operations: readonly Operation[]): void {
    for (const operation of operations) this.changer.apply(operation);
    if (operations.some((operation) => this.mayRestyle(operation))) this.renderScene.instancer.restyle();
    this.redraw();
  }

  /** Sets the matrix of an object that a script has made. */
  setPose(id: number, matrix: ArrayLike<number>, offset: number): void {
    const object = this.changer.thing(id) as Object3D | undefined;
    object?.matrix.fromArray(matrix, offset);
    if (object) this.place(object);
  }

  undo(): void {
    this.changer.undo();
    for (const plugin of this.renderScene.plugins) plugin.endReshaping();
    this.renderScene.instancer.restyle();
    this.redraw();
  }

  private mayRestyle(operation: Operation): boolean {
    if (operation.op === 'animate') return operation.key !== '' && operation.key !== 'matrix';
    if (operation.op !== 'set' && operation.op !== 'call') return false;
    const member = operation.op === 'set' ? operation.key : operation.method;
    return member.startsWith('material') || !(this.changer.thing(operation.id) instanceof Object3D);
  }

  private place(object: Object3D): void {
    object.updateMatrixWorld(true);
    this.renderScene.update(object);
  }

  private redraw(): void {
    const { renderScene, altered } = this;
    const things = [...altered];
    for (const thing of things) {
      // A spawned node may have been removed since it was changed.
      if (thing instanceof Material || !(renderScene.parts.has(thing) || thing.parent)) continue;
      renderScene.instancer.regroup(thing);
      this.place(thing);
    }
    if (things.some((thing) => thing instanceof Material)) {
      for (const part of [...renderScene.parts, ...[...this.spawned.values()].flat()])
        if (altered.has((part as Mesh).material as Material)) renderScene.instancer.regroup(part);
    }
    altered.clear();
  }
}
