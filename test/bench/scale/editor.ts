// The editor's whole page, with what a user does to it. Each action lasts until its frame is drawn.
// The host comes first, since the editor asks for it as it loads.
import { host } from './page-host';
import { Vector2 } from 'three';
import { applyIntents } from '../../../core/model/intents';
import { nodesUnder } from '../../../core/model/nodes/format';
import { DraggedNode } from '../../../kit/editor/tools/dragged-node';
import { editor } from '../../../webview/main';

const { mirror, viewport, selection } = editor;
const held = {};
const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
/** Another one each turn, all over the tree. */
const meshAt = (turn) => held.meshes[(7919 * turn) % held.meshes.length];
const moveOf = (node, turn) => ({ kind: 'transform', node, change: { position: [null, turn + 0.5, null] } });
const editing = (intentFor) => async (turn) => {
  await mirror.edit(intentFor(meshAt(turn), turn));
  await frame();
};

// The same few pixels as the baseline has, so that neither waits for a software rasteriser.
viewport.canvas.style.cssText = 'width: 64px; height: 64px; flex: none';

globalThis.bench = {
  async fetch(url) {
    held.bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  },
  async open() {
    await host.open(held.bytes);
    await viewport.view.loaded();
    while (!viewport.frames.peek()) await frame();
    if (viewport.failure.peek()) throw new Error(viewport.failure.peek());
  },
  /** From where the baseline looks. */
  async look() {
    const reach = mirror.format.peek().root.value.children.at(-2).shadow.camera.top;
    viewport.orbit.viewpoint = { eye: [reach, reach, reach], target: [0, 0, 0] };
    await frame();
  },
  forget: () => (held.bytes = host.file = undefined),
  /** Opens every branch, and selects a mesh so that the inspector is full. */
  async prepare() {
    const nodes = nodesUnder(mirror.format.peek());
    held.meshes = nodes.filter(({ value }) => value.type === 'Mesh').map(({ handle }) => handle);
    selection.expanded.value = new Set(nodes.filter(({ value }) => value.children).map(({ handle }) => handle));
    selection.select(meshAt(0));
    await frame();
  },
  orbit() {
    void viewport.orbit.controls.rotate(0.02, 0);
    viewport.requestFrame();
    return frame();
  },
  pick(turn) {
    const pointer = new Vector2(Math.sin(turn) / 4, Math.cos(3 * turn) / 4);
    // As large as a real viewport, or a light's marker would cover the scene.
    const aim = { camera: viewport.orbit.camera, pointer, size: new Vector2(800, 800) };
    return viewport.view.pick(aim)?.node.value.name;
  },
  save(turn) {
    applyIntents(host.file, [moveOf(meshAt(turn), turn)]);
    return host.file.document.bytes().length;
  },
  move: editing(moveOf),
  rename: editing((node, turn) => ({ kind: 'rename', node, name: `Crate ${turn}` })),
  duplicate: editing((node) => ({ kind: 'duplicate', nodes: [node] })),
  delete: editing((node) => ({ kind: 'delete', nodes: [node] })),
  undo() {
    host.undo();
    return frame();
  },
  select(turn) {
    selection.select(meshAt(turn));
    return frame();
  },
  async scroll(turn) {
    const tree = document.querySelector('[role=tree]');
    tree.scrollTop = ((0.618 * turn) % 1) * tree.scrollHeight;
    await frame();
  },
  async idle() {
    await frame();
    const before = viewport.frames.peek();
    for (let i = 0; i < 60; i++) await frame();
    return viewport.frames.peek() - before;
  },
  /** Takes the first child of the scene, as a press on the gizmo does. */
  grab() {
    const format = mirror.format.peek();
    held.carried = new DraggedNode(format, viewport.view, format.childrenOf(format.root)[0]);
    selection.select(held.carried.node.handle);
    return frame();
  },
  drag(turn) {
    held.carried.preview({ shift: [turn / 10, 0, 0] });
    return frame();
  },
  selectMany(turn) {
    selection.selectAll(held.meshes.slice(turn % 2));
    return frame();
  },
  async moveMany(turn) {
    await mirror.editAll(selection.nodes.peek().map(({ handle }) => moveOf(handle, turn)));
    await frame();
  },
};
