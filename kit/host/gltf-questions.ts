import type { ImportOptions } from '../../core/io/import/document-readers';
import { choicesIn } from '../../core/io/import/gltf-choices';
import { fileNameOf, isGltfName } from '../../core/model/files/asset-kinds';
import { gltfJsonOf } from '../../core/model/world-format/model-bounds';
import { choose } from './dialogs';
import type { SceneView } from './scene-view';

/**
 * Asks only where a glTF file has several scenes, or material variants.
 * @param chosen As for `allowlistFor`.
 * @returns Nothing, if the user cancels.
 */
export async function askGltfChoices(view: SceneView, link: string, chosen = link): Promise<ImportOptions | undefined> {
  if (!isGltfName(link)) return {};
  // The import says what is wrong with a file that cannot be read.
  const gltf = await view
    .embedding(async ({ assets }) => gltfJsonOf(await assets.read(link)), chosen)
    .catch(() => ({}));
  const { scenes, defaultScene, variants } = choicesIn(gltf);
  const options: ImportOptions = {};
  if (scenes.length > 1) {
    const choices = scenes.map((label, index) => ({ label, description: index === defaultScene ? 'Default' : '' }));
    choices.sort((a, b) => b.description.length - a.description.length);
    const index = await choose(`Which scene of ${fileNameOf(link)}?`, choices);
    if (index === undefined) return undefined;
    options.scene = choices[index]!.label;
  }
  if (variants.length) {
    const choices = ['Default materials', ...variants].map((label) => ({ label }));
    const index = await choose(`Which material variant of ${fileNameOf(link)}?`, choices);
    if (index === undefined) return undefined;
    options.variant = variants[index - 1] ?? '';
  }
  return options;
}
