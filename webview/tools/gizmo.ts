import { effect, signal, type ReadonlySignal } from '@preact/signals';
import { Matrix4, Object3D } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { Node } from '../../core/formats/format';
import { draggedChange } from '../../core/formats/dragged-change';
import { compose, decompose, type Pose, type TransformPart } from '../../core/formats/transform';
import type { Mirror } from '../state/mirror';
import type { Preferences, Tool } from '../state/preferences';
import type { Viewport } from '../view/viewport';

const MODES = { move: 'translate', rotate: 'rotate', scale: 'scale' } as const;
const PARTS: Record<Tool, TransformPart> = { move: 'position', rotate: 'rotation', scale: 'scale' };

interface Drag {
  node: Node;
  part: TransformPart;
  from: Pose;
  matrix: Matrix4;
}

/** Moves, rotates and scales the selection. A drag is only shown until it ends, and then makes one edit. */
export class Gizmo {
  private readonly drag = signal<Drag | undefined>(undefined);
  private readonly controls: TransformControls;
  /** The controls move this stand-in, and never one of the view's objects. */
  private readonly proxy = new Object3D();
  private readonly proxyParent = Object.assign(new Object3D(), { matrixAutoUpdate: false }).add(this.proxy);

  /** @param target The node that may be changed now. */
  constructor(
    private readonly viewport: Viewport,
    private readonly mirror: Mirror,
    private readonly target: ReadonlySignal<Node | undefined>,
    private readonly preferences: Preferences,
  ) {
    const controls = (this.controls = new TransformControls(viewport.orbit.camera, viewport.canvas));
    controls.setColors(0xf0524f, 0x5fc14e, 0x4a8cf7, 0xffd54a);
    viewport.tools.add(this.proxyParent, controls.getHelper());
    controls.addEventListener('mouseDown', () => this.begin());
    controls.addEventListener('objectChange', () => this.preview());
    controls.addEventListener('mouseUp', () => this.finish());
    controls.addEventListener('axis-changed', () => viewport.requestFrame());
    viewport.canvas.addEventListener('pointercancel', () => this.cancel());
    effect(() => this.follow());
  }

  get isDragging(): boolean {
    return this.drag.value !== undefined;
  }

  /** Puts the node back where the drag began. */
  cancel(): void {
    const drag = this.drag.peek();
    if (!drag) return;
    this.viewport.view.restore(drag.node.handle);
    this.controls.dragging = false;
    this.end();
  }

  private follow(): void {
    const { controls, mirror, proxy } = this;
    const [node, tool, drag] = [this.target.value, this.preferences.tool.value, this.drag.value];
    void mirror.revision.value;
    if (drag) return drag.node === node ? undefined : this.cancel();

    const pose = node && mirror.format.value?.can(node, PARTS[tool]) && this.viewport.view.poseOf(node.handle);
    controls.setMode(MODES[tool]);
    controls.setSpace(this.preferences.usesLocalAxes.value ? 'local' : 'world');
    if (pose) {
      const { position, quaternion, scale } = this.shownPose(node, pose.local);
      this.proxyParent.matrix.copy(pose.parentWorld);
      proxy.position.fromArray(position);
      proxy.quaternion.fromArray(quaternion);
      proxy.scale.fromArray(scale);
      controls.attach(proxy);
    } else controls.detach();
    this.viewport.tools.updateMatrixWorld(true);
    this.viewport.requestFrame();
  }

  /** A matrix does not say which axis is mirrored, and a world's entity does. */
  private shownPose(node: Node, matrix: Matrix4): Pose {
    const signs = this.mirror.format
      .peek()!
      .transformOf(node)
      .scale.map((factor) => (factor < 0 ? -1 : 1));
    const unmirrored = matrix.clone().multiply(new Matrix4().makeScale(signs[0]!, signs[1]!, signs[2]!));
    const pose = decompose(unmirrored.elements);
    return { ...pose, scale: pose.scale.map((factor, axis) => factor * signs[axis]!) as Pose['scale'] };
  }

  private proxyPose(): Pose {
    const { position, quaternion, scale } = this.proxy;
    return { position: position.toArray(), quaternion: quaternion.toArray(), scale: scale.toArray() };
  }

  private begin(): void {
    const node = this.target.peek()!;
    const matrix = this.viewport.view.poseOf(node.handle)!.local;
    this.viewport.orbit.controls.enabled = false;
    this.drag.value = { node, matrix, part: PARTS[this.preferences.tool.peek()], from: this.proxyPose() };
  }

  private preview(): void {
    const drag = this.drag.peek();
    if (!drag) return;
    const moved = drag.part === 'position' && drag.matrix.clone().setPosition(this.proxy.position).elements;
    this.viewport.view.setPose(drag.node.handle, moved || compose(this.proxyPose()));
  }

  private finish(): void {
    const drag = this.drag.peek();
    if (!drag) return;
    const { node, part, from } = drag;
    const format = this.mirror.format.peek()!;
    const change = draggedChange(part, from, this.proxyPose(), format.eulerOrder);
    if (!change) return this.cancel();
    this.end();
    // The preview stays until the host has answered, so that the node does not jump back and forth.
    void this.mirror.edit({ kind: 'transform', node: node.handle, change }).then(() => {
      if (this.drag.peek()?.node === node) return;
      this.viewport.view.restore(node.handle);
      this.follow();
    });
  }

  private end(): void {
    this.viewport.orbit.controls.enabled = true;
    this.drag.value = undefined;
  }
}
