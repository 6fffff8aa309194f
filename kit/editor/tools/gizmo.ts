import { computed, effect, signal } from '@preact/signals';
import { MathUtils, Object3D, Quaternion, Vector3 } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { Node } from '../../../core/model/nodes/format';
import type { Motion } from '../../../core/model/nodes/group-drag';
import { insideAny } from '../../../core/model/nodes/placement';
import type { SnapSteps } from '../../../protocol/editor';
import { isDrag } from '../../../viewer/clicks';
import { AXIS_COLORS } from '../../../viewer/grid';
import { Editor } from '../editor';
import type { Snap } from '../state/preferences';
import { DraggedNode } from './dragged-node';
import { SnapSolver } from './snapping';

const MODES = {
  move: { mode: 'translate', part: 'position' },
  rotate: { mode: 'rotate', part: 'rotation' },
  scale: { mode: 'scale', part: 'scale' },
} as const;

interface Drag {
  nodes: readonly Node[];
  dragged: DraggedNode[];
  press: PointerEvent;
  /** The gizmo's pose at the start of the drag. */
  position: Vector3;
  quaternion: Quaternion;
  snapSolver?: SnapSolver;
  motion?: Motion;
}

/** Moves, rotates and scales the selection. A drag is only shown until it ends, and then makes one edit. */
export class Gizmo {
  readonly steps = signal<SnapSteps>({ move: 0.5, rotate: 15, scale: 0.1 });
  private readonly drag = signal<Drag | undefined>(undefined);
  private readonly controls: TransformControls;
  /** `TransformControls` moves this proxy, and never one of the scene's objects. */
  private readonly proxy = new Object3D();
  private pointer!: PointerEvent;
  private snap: Snap = 'off';

  /** The nodes that may be changed now. None is inside another. */
  private readonly targets = computed(() => {
    const { canUseTools, toolbox, movable } = this.editor;
    return canUseTools.value && !toolbox.active.value ? movable.value : [];
  });

  constructor(private readonly editor: Editor) {
    const { viewport } = editor;
    for (const type of ['pointerdown', 'pointermove'] as const)
      viewport.canvas.addEventListener(type, (event) => this.notePointer(event), { capture: true });
    const controls = (this.controls = new TransformControls(viewport.orbit.camera, viewport.canvas));
    controls.setColors(...AXIS_COLORS, 0xffd54a);
    viewport.tools.add(this.proxy, controls.getHelper());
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

  /** Puts the nodes back where the drag began. */
  cancel(): void {
    const drag = this.drag.peek();
    if (!drag) return;
    for (const { handle } of drag.nodes) this.editor.viewport.view.restore(handle);
    this.controls.dragging = false;
    this.end();
  }

  private follow(): void {
    const { controls, proxy } = this;
    const { mirror, preferences, viewport } = this.editor;
    const [nodes, drag] = [this.targets.value, this.drag.value];
    const [tool, format] = [preferences.tool.value, mirror.format.value];
    void mirror.revision.value;
    if (drag) return drag.nodes === nodes ? undefined : this.cancel();

    controls.camera = viewport.orbit.camera;
    const kind = tool === 'select' || tool === 'ruler' ? undefined : MODES[tool];
    if (format && kind && (nodes.length > 1 || (nodes[0] && format.can(nodes[0], kind.part)))) {
      const { position, quaternion } = new DraggedNode(format, viewport.view, nodes.at(-1)!).worldPose;
      const isCentred = nodes.length > 1 && preferences.pivot.value !== 'active';
      if (isCentred) viewport.view.boundsOf(nodes).getCenter(proxy.position);
      else proxy.position.fromArray(position);
      const isLocal = preferences.usesLocalAxes.value || (tool === 'scale' && nodes.length === 1);
      proxy.quaternion.fromArray(isLocal ? quaternion : [0, 0, 0, 1]);
      proxy.scale.setScalar(1);
      controls.setMode(kind.mode);
      controls.setSpace(isLocal ? 'local' : 'world');
      controls.attach(proxy);
    } else controls.detach();
    viewport.tools.updateMatrixWorld(true);
    viewport.requestFrame();
  }

  /** Shift turns snapping on, or off if it is on already. */
  private notePointer(event: PointerEvent): void {
    const chosen = this.editor.preferences.snap.peek();
    this.pointer = event;
    this.snap = !event.shiftKey ? chosen : chosen === 'off' ? 'grid' : 'off';
    const { move, rotate, scale } = this.steps.peek();
    this.controls.setTranslationSnap(this.snap === 'grid' ? move : null);
    this.controls.setRotationSnap(this.snap === 'off' ? null : MathUtils.degToRad(rotate));
    this.controls.setScaleSnap(this.snap === 'off' ? null : scale);
  }

  private begin(): void {
    const [{ proxy }, { viewport }] = [this, this.editor];
    const [nodes, format] = [this.targets.peek(), this.editor.mirror.format.peek()!];
    const snapsToMeshes =
      this.controls.mode === 'translate' && /^(surface|vertex)$/.test(this.editor.preferences.snap.peek());
    viewport.orbit.hold(this, true);
    this.drag.value = {
      nodes,
      dragged: nodes.map((node) => new DraggedNode(format, viewport.view, node)),
      press: this.pointer,
      position: proxy.position.clone(),
      quaternion: proxy.quaternion.clone(),
      snapSolver: snapsToMeshes ? new SnapSolver(viewport.view, nodes, insideAny(format, nodes)) : undefined,
    };
  }

  private preview(): void {
    const drag = this.drag.peek();
    if (!drag || (!drag.motion && !isDrag(drag.press, this.pointer))) return;
    const motion = (drag.motion = this.motionOf(drag));
    for (const dragged of drag.dragged) dragged.preview(motion);
  }

  private motionOf(drag: Drag): Motion {
    const { proxy, controls } = this;
    const isShared = drag.nodes.length > 1 && this.editor.preferences.pivot.peek() !== 'each';
    const pivot = isShared ? drag.position.toArray() : undefined;
    if (controls.mode === 'rotate')
      return { pivot, turn: proxy.quaternion.clone().multiply(drag.quaternion.clone().invert()).toArray() };
    if (controls.mode === 'scale')
      return { pivot, stretch: { factors: proxy.scale.toArray(), frame: drag.quaternion.toArray() } };

    const aim = this.editor.viewport.aimOf(this.pointer);
    const pull =
      this.snap === 'off' ? undefined : drag.snapSolver?.[this.snap === 'vertex' ? 'toVertex' : 'toSurface'](aim);
    if (pull) {
      const allowed = new Vector3().fromArray([...'XYZ'].map((axis) => Number(controls.axis?.includes(axis))));
      pull.applyQuaternion(drag.quaternion.clone().invert()).multiply(allowed).applyQuaternion(drag.quaternion);
      proxy.position.addVectors(drag.position, pull);
    }
    return { shift: proxy.position.clone().sub(drag.position).toArray() };
  }

  private finish(): void {
    const { motion, dragged = [], nodes = [] } = this.drag.peek() ?? {};
    const isExact = this.snap !== 'off' || motion?.pivot !== undefined;
    const intents = motion ? dragged.flatMap((each) => each.intentFor(motion, isExact)) : [];
    if (!intents.length) return this.cancel();
    this.end();
    // The preview stays until the host has answered, so that the nodes do not jump back and forth.
    void this.editor.mirror.editAll(intents).then(() => {
      if (this.drag.peek()) return;
      for (const { handle } of nodes) this.editor.viewport.view.restore(handle);
      this.follow();
    });
  }

  private end(): void {
    this.editor.viewport.orbit.hold(this, false);
    this.drag.value = undefined;
  }
}
