import { asList, asObject, asString, objectsIn, type JsonObject } from '../../../document/json';
import { readMatrix } from '../../../model/scene-format/scene-transform';
import { LEAVES_FIRST } from '../../../model/scene-format/new-uuids';
import { referencesIn } from '../../../model/scene-format/shared-tables';
import { gltfCreditsIn, withGltfCredits } from '../../../model/credits/gltf-credits';
import { nodesIn } from '../../import/tables';
import { titleOf, type Bake } from './bake';

const OF_THE_SKY = /^(background|environment|fog)/;

/** Leaves `chosen` with all below them. Their ancestors, bones and light targets stay as empty nodes, for their poses. */
export function keepOnly({ file, output }: Bake, chosen: readonly JsonObject[]): void {
  const whole = new Set(chosen.flatMap((node) => nodesIn(node)));
  const skeletons = new Set([...whole].map(({ skeleton }) => skeleton));
  const bones = objectsIn(file.skeletons).flatMap(({ uuid, bones }) => (skeletons.has(uuid) ? asList(bones) : []));
  const needed = new Set([...bones, ...[...whole].flatMap(({ target }) => asString(target) || [])]);

  const keep = (node: JsonObject): boolean => {
    if (whole.has(node)) return true;
    const children = objectsIn(node.children).filter(keep);
    if (!children.length && !needed.has(node.uuid ?? null)) return false;
    if (asList(node.animations).length)
      output.lose('The clips of nodes outside the selection are left out', titleOf(node));
    const { uuid, name, type } = node;
    const { render, editorView } = asObject(node.userData);
    const userData = withGltfCredits(node === file.object ? { render, editorView } : {}, gltfCreditsIn(node.userData));
    const kept = { uuid, type: type === 'Scene' || type === 'Bone' ? type : 'Group', name, matrix: readMatrix(node) };
    for (const key in node) if (!OF_THE_SKY.test(key)) delete node[key];
    Object.assign(node, kept, Object.values(userData).some(Boolean) && { userData }, { children });
    return true;
  };
  keep(asObject(file.object));
  if (whole.has(asObject(file.object))) return;

  const used = referencesIn(file.object);
  for (const table of LEAVES_FIRST.toReversed()) {
    file[table] = objectsIn(file[table]).filter(({ uuid }) => used.has(asString(uuid)));
    referencesIn(file[table], used);
  }
}
