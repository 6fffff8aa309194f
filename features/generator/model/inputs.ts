// An output records a digest of what made it, so that anyone can tell that it is stale without running any code.
import { digestOf } from '../../../core/digest';
import { asObject, type Json, type JsonObject } from '../../../core/document/json';
import type { Format, Node } from '../../../core/model/nodes/format';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';

/** The userData entry of the output's group. */
export const GENERATED_FROM = 'generatedFrom';
/** Marks an output as stale, since it equals no digest. */
export const OTHER_INPUTS = 'other';

const COMMENT = /^\s*#.*/gm;
/** `editor.scene`, however it is imported. */
const READS_SCENE = /\bscene\s*\(|\.scene\b|\bimport\b.*\bscene\b/;

export const readsScene = (program: string): boolean => READS_SCENE.test(program.replace(COMMENT, ''));

/** @param program The source with the values of its parameters. */
export function inputsOf(format: Format, program: string): string {
  return digestOf(readsScene(program) && format instanceof SceneFormat ? program + sceneDigestOf(format) : program);
}

/** The order of keys differs between an edited document and the same one reopened. */
const sorted = (value: JsonObject): Json => Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)) as Json;

/** Leaves out generated nodes, or two generators that read the scene would keep making each other stale. */
function sceneDigestOf(format: SceneFormat): string {
  const entries = new Map<Json | undefined, string>();
  // Stored vertices change only with their uuid, or with the settings that derive them.
  for (const { value } of [...format.entries('geometries'), ...format.entries('materials')])
    entries.set(value.uuid, digestOf(JSON.stringify(sorted({ ...value, data: null }))));
  const digestUnder = (node: Node): string => {
    const { userData, geometry, material } = node.value;
    const own = { ...node.value, children: null, userData: sorted({ ...asObject(userData), editorView: null }) };
    const used = [geometry, material].flat().map((uuid) => entries.get(uuid));
    const children = format.childrenOf(node).filter((child) => format.entryOf(child, 'generated') === undefined);
    return digestOf(JSON.stringify([sorted(own), used, children.map(digestUnder)]));
  };
  return digestUnder(format.root);
}
