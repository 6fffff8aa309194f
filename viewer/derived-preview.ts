import { BufferAttribute, BufferGeometry, Mesh, type Object3D } from 'three';
import { sameJson } from '../core/document/json';
import type { Handle } from '../core/document/record-tree';
import type { Part, Surface } from '../core/model/components/derivation';
import { derivingOn } from '../core/model/derive/derive';
import { matchParts } from '../core/model/derive/parts';
import { ATTRIBUTES } from '../core/model/derive/surface';
import type { Format, Node } from '../core/model/nodes/format';
import type { RenderScene } from './render-scene';

/** Shows derived meshes as a drag would leave them. Only the objects change, and only until `clear`. */
export class DerivedPreview {
  private readonly reversals: (() => void)[] = [];

  constructor(private readonly renderScene: RenderScene) {}

  /** @param format Holds the inputs to derive from. */
  show(nodes: Iterable<Node>, format = this.renderScene.graph.format): void {
    this.clear();
    for (const node of nodes) {
      for (const { derive } of derivingOn(format, node)) {
        const { surface, parts = [] } = derive.build(derive.inputsOf(format, node), true);
        this.alter(this.renderScene.graph.objectOf(node.handle)!, { surface });
        this.showParts(node, derive.tag, parts);
      }
    }
  }

  /** Derives again from the nodes' displayed poses, where a drag has made those differ from the document's. */
  followPoses(posed: Iterable<Handle>): void {
    const { graph } = this.renderScene;
    const { format } = graph;
    const matrixOf = (node: Node): number[] => graph.objectOf(node.handle)!.matrix.elements;
    const asShown = Object.assign(Object.create(format) as Format, { matrixOf });
    const above = new Set([...posed].map((handle) => format.tree.find(handle)?.parent));
    for (const node of above) above.add(node && format.isNode(node) ? format.parentOf(node) : undefined);
    const hasMoved = (node: Node | undefined): node is Node =>
      node !== undefined &&
      derivingOn(format, node).some(
        ({ derive }) => !sameJson(derive.inputsOf(format, node), derive.inputsOf(asShown, node)),
      );
    this.show([...above].filter(hasMoved), asShown);
  }

  clear(): void {
    for (const reverse of this.reversals.splice(0).reverse()) reverse();
  }

  private showParts(parent: Node, tag: string | undefined, parts: readonly Part[]): void {
    const { graph } = this.renderScene;
    const { nodes, spare } = matchParts(graph.format, parent, tag, parts);
    const objects = nodes.map((node) => node && graph.objectOf(node.handle));
    for (const { handle } of spare) this.alter(graph.objectOf(handle)!, { isHidden: true });
    parts.forEach((part, i) => {
      const object = objects[i] ?? this.copyOf(objects.find((other, j) => other && parts[j]!.role === part.role));
      if (object) this.alter(object, part);
      if (nodes[i] && part.children) this.showParts(nodes[i], part.children.tag, part.children.parts);
    });
  }

  /** A temporary clone, for a part that the document does not have yet. */
  private copyOf(alike: Object3D | undefined): Object3D | undefined {
    if (!alike) return undefined;
    const copy = alike.clone(false);
    alike.parent!.add(copy);
    this.renderScene.addPart(copy);
    this.reversals.push(() => this.renderScene.removePart(copy.removeFromParent()));
    return copy;
  }

  private alter(object: Object3D, change: Pick<Part, 'surface' | 'matrix'> & { isHidden?: boolean }): void {
    const { renderScene } = this;
    const geometry = object instanceof Mesh && change.surface && geometryOf(change.surface);
    const old = { visible: object.visible, matrix: object.matrix.clone() };
    const oldGeometry = (object as Mesh).geometry;
    const refresh = (): void => {
      object.updateMatrixWorld(true);
      renderScene.instancer.regroup(object);
      renderScene.update(object);
    };
    if (geometry) object.geometry = geometry;
    if (change.matrix) object.matrix.fromArray(change.matrix);
    if (change.isHidden) object.visible = false;
    refresh();
    this.reversals.push(() => {
      if (geometry) object.geometry = oldGeometry;
      if (geometry) geometry.dispose();
      if (change.matrix) object.matrix.copy(old.matrix);
      object.visible = old.visible;
      refresh();
    });
  }
}

export function geometryOf(surface: Surface): BufferGeometry {
  const geometry = new BufferGeometry();
  for (const [name, { itemSize }] of Object.entries(ATTRIBUTES)) {
    const values = surface[name as keyof typeof ATTRIBUTES];
    if (values) geometry.setAttribute(name, new BufferAttribute(new Float32Array(values), itemSize));
  }
  return surface.index ? geometry.setIndex(new BufferAttribute(new Uint32Array(surface.index), 1)) : geometry;
}
