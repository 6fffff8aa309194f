import type { Object3D } from 'three';
import { nodesUnder, type Node } from '../../../core/model/nodes/format';
import type { SceneGraph } from '../../../core/scene/scene-graph';

/** Finds the nodes that serve as another's level. It costs nothing until the first is asked for. */
export class LevelObjects {
  private byId: Map<string, Node> | undefined;
  private readonly wanted = new Set<string>();
  private isChanged = false;

  constructor(private readonly graph: SceneGraph) {}

  find(id: string): Object3D | undefined {
    const { format } = this.graph;
    this.byId ??= new Map(nodesUnder(format).map((node) => [format.idOf(node), node]));
    this.wanted.add(id);
    const node = this.byId.get(id);
    return node && this.graph.objectOf(node.handle);
  }

  add(node: Node): void {
    this.byId?.set(this.graph.format.idOf(node), node);
  }

  remove(node: Node): void {
    const id = this.byId && this.graph.format.idOf(node);
    if (id === undefined || this.byId!.get(id) !== node) return;
    this.byId!.delete(id);
    this.isChanged ||= this.wanted.has(id);
  }

  /** Call it when a node has been given another id. */
  reindex(): void {
    this.byId = undefined;
    this.isChanged ||= this.wanted.size > 0;
  }

  /** Call it for a part that has come, changed or gone. */
  notice(part: Object3D): void {
    if (!this.byId) return;
    const { format } = this.graph;
    for (let node = this.graph.nodeOf(part); node && !this.isChanged; node = format.parentOf(node))
      this.isChanged = this.wanted.has(format.idOf(node));
  }

  /** Since the last call. */
  haveChanged(): boolean {
    const { isChanged } = this;
    this.isChanged = false;
    return isChanged;
  }
}
