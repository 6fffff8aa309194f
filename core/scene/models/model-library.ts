import type { Object3D } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { messageOf } from '../../errors';
import type { Node } from '../../model/nodes/format';
import type { BuildContext } from '../objects/builder';
import { Loads } from '../objects/loads';
import { disposeModel, loadModel } from './load-model';

/** Loads each model once. Copies share its geometry and materials. */
export class ModelLibrary extends Loads<Object3D, Node> {
  /** Paths whose users must be built again even if no model arrives. */
  private readonly awaited = new Set<string>();

  constructor(context: BuildContext) {
    super(context, {
      load: async (path, assets) => ((await assets.exists(path)) ? loadModel(path, { ...context, assets }) : undefined),
      arrived: (nodes, { value, error }, replaced, path) => {
        if (error) context.warn(`${path} could not be loaded, so it is shown as a box. ${messageOf(error)}`);
        return this.awaited.delete(path) || value || replaced ? nodes : [];
      },
      release: disposeModel,
    });
  }

  /** While it is, `node` is registered to be built again whether the load succeeds or fails. */
  isLoading(path: string, node: Node): boolean {
    if (this.get(path, node)) return false;
    this.awaited.add(path);
    return true;
  }

  /** Why `copyOf` has given nothing. */
  whyMissing(path: string, node: Node): string {
    const error = this.get(path, node)?.error;
    return error
      ? `${path} could not be loaded. ${messageOf(error)}`
      : `${path} was not found. Restore the file or correct the path.`;
  }

  /** Nothing while the model is loading or missing. `node` is built again when it arrives or changes. */
  copyOf(path: string, node: Node): Object3D | undefined {
    const model = this.get(path, node)?.value;
    if (!model) return undefined;
    const copy = clone(model);
    if (model.animations.length) keepUuids(model, copy);
    return copy;
  }
}

/** A track finds a part that has no name by its uuid. */
function keepUuids(original: Object3D, copy: Object3D): void {
  if (!original.name) Object.assign(copy, { uuid: original.uuid });
  original.children.forEach((child, i) => keepUuids(child, copy.children[i]!));
}
