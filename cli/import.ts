import path from 'node:path';
import type { JsonObject } from '../core/document/json';
import { UserError } from '../core/errors';
import { kindByName, openFile, presentFile, type OpenFile } from '../core/formats/open';
import { placement } from '../core/formats/scene/primitives';
import { newFile } from '../core/formats/starters';
import { MODEL_EXTENSIONS } from '../core/import/extensions';
import { applyIntents } from '../core/intents';
import { writeAtomically } from '../core/node/atomic-write';
import { importModel } from '../core/node/converter';
import { about, parseArguments, UsageError, type Command } from './command';
import { existingOutput, optionsFor, printWarnings, requireGlbOrNothing, writeGlb } from './converting';

export const importCommand: Command = {
  usage: `Usage: scenewright import MODEL -o OUT

Reads a model with its materials, textures, skins and clips: .${MODEL_EXTENSIONS.join(' .')}

  -o, --output OUT.json   Add it to this scene and change nothing else, or make a new scene
  -o, --output OUT.glb    Convert it to GLB. Only a GLB is replaced`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { output: { type: 'string', short: 'o' } });
    const [model] = positionals;
    const { output = '' } = values;
    if (!model || positionals.length > 1) throw new UsageError('Name one model to import.');
    if (!/\.(json|glb)$/i.test(output)) throw new UsageError('-o takes a file name that ends in .json or .glb.');

    if (/\.glb$/i.test(output)) {
      await requireGlbOrNothing(model, output);
      await writeGlb(presentFile(sceneAround(await read(model))), model, output);
      return 0;
    }
    // Before the import to fail early, and after it so that a save made meanwhile is not lost.
    await openTarget(model, output);
    const content = await read(model);
    const target = await openTarget(model, output);
    if (target) await about(output, () => applyIntents(target, [{ kind: 'insert', content }]));
    await writeAtomically(output, target ? target.document.bytes() : newFile(sceneAround(content)));
    return 0;
  },
};

async function read(model: string): Promise<JsonObject> {
  const { content, warnings } = await importModel(path.basename(model), optionsFor(model));
  printWarnings(model, warnings);
  return content;
}

/** The scene to add to, if there is one. */
async function openTarget(model: string, output: string): Promise<OpenFile | undefined> {
  const existing = await existingOutput(model, output);
  return about(output, () => {
    const opened = existing && openFile(existing);
    const kind = opened?.format.kind ?? kindByName(output);
    if (kind !== 'scene') {
      throw new UserError(
        `A ${kind} links to its models and cannot hold one. Import it to a .glb among the project's models.`,
      );
    }
    return opened;
  });
}

/** Its uuid comes from the model's, so that the same model always gives the same file. */
function sceneAround(content: JsonObject): JsonObject {
  const model = content.object as JsonObject & { uuid: string };
  const uuid = `${model.uuid.slice(0, -8)}ffffffff`;
  return {
    ...content,
    object: { uuid, type: 'Scene', name: 'Scene', layers: 1, matrix: placement([0, 0, 0]), children: [model] },
  };
}
