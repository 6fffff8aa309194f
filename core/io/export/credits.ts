import type { JsonObject } from '../../document/json';
import { gltfCreditsIn, withGltfCredits } from '../../model/credits/gltf-credits';
import type { AssetSource } from '../../model/files/assets';
import { readLinkedModels } from '../../model/linked-models';
import type { Node } from '../../model/nodes/format';
import { ancestry } from '../../model/nodes/placement';
import type { SceneGraph } from '../../scene/scene-graph';

/** An export embeds linked models and may take a part out of a model, so their credits go into the objects' userData. */
export async function attachCredits(
  graph: SceneGraph,
  chosen: readonly Node[],
  exported: ReadonlySet<Node>,
  assets: AssetSource,
): Promise<void> {
  const attach = (node: Node, credits: JsonObject[]): void => {
    const object = graph.objectOf(node.handle)!;
    object.userData = withGltfCredits(object.userData, credits);
  };
  const models = await readLinkedModels(graph.format, exported, assets);
  for (const [node, links] of models.linksOf) {
    const credits = links.flatMap((link) => models.files.get(link)?.credits ?? []);
    attach(node, credits);
  }
  for (const top of chosen) {
    const inherited = ancestry(graph.format, top).flatMap(({ value }) => gltfCreditsIn(value.userData));
    attach(top, inherited);
  }
}
