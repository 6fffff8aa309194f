import path from 'node:path';
import { openStored } from '../core/archive/open';
import { asObject, asString, type JsonObject } from '../core/document/json';
import { UserError } from '../core/errors';
import type { ImportOptions } from '../core/io/import/document-readers';
import { recordImport } from '../core/io/import/import-record';
import { isGltfName, MODEL_EXTENSIONS } from '../core/model/files/asset-kinds';
import { isAbsolutePath } from '../core/model/files/assets';
import { kindByName, openFile, presentFile, type OpenFile } from '../core/model/formats/open';
import { newFile } from '../core/model/formats/starters';
import { findNode } from '../core/model/nodes/find-node';
import { GLB } from '../core/model/output-kinds';
import { placement } from '../core/model/scene-format/primitives';
import { importModel } from '../core/node/converter';
import { assetsBeside } from '../core/node/disk-assets';
import { Inputs } from '../core/node/inputs';
import { linkBetween } from '../core/node/link-between';
import { ExpandedFile } from '../core/prefabs/expanded-file';
import { addToFile, PLACE_FLAGS, PLACE_USAGE, pointOf } from '../kit/cli/adding';
import { allowlistAround, explainRefusal } from '../kit/cli/allowlists';
import { about, DIST, OUTPUT, parseArguments, SWITCH, TEXT, TEXTS, UsageError, type Command } from '../kit/cli/command';
import { printWarnings, writeGlb } from '../kit/cli/converting';
import { CLI_IMPORTERS } from '../kit/cli/extension-points';
import { checkOutput, existingOutput, writeDocument } from '../kit/cli/outputs';

const FLAGS = { ...PLACE_FLAGS, output: OUTPUT, allow: TEXTS, link: SWITCH, scene: TEXT, variant: TEXT };

export const importCommand: Command = {
  usage: `Usage: scenewright import MODEL -o OUT

Reads a model with its materials, textures, skins and clips: .${MODEL_EXTENSIONS.join(' .')} .tpz

  -o, --output OUT.json   Add it to this scene and change nothing else, or make a new scene
  -o, --output OUT.glb    Convert it to GLB. Only a GLB is replaced
  --link                  Store its path and not its content. OUT can then be a world or a prefab too.
                          A scene that is linked in a scene is a prefab instance
${PLACE_USAGE}
  --scene NAME            Import this scene of a glTF file, and not its default one
  --variant NAME          Import this material variant of a glTF file
  --allow DIR             When MODEL is a .json scene, embed its linked files from DIR too

${CLI_IMPORTERS.all.map(({ usage }) => usage).join('\n\n')}`,

  async run(args) {
    const moreFlags = Object.fromEntries(CLI_IMPORTERS.all.flatMap(({ flags }) => Object.entries(flags)));
    const { values, positionals } = parseArguments(args, { ...moreFlags, ...FLAGS });
    const [model] = positionals;
    const { output = '' } = values;
    if (!model || positionals.length > 1) throw new UsageError('Name one model to import.');
    if (!/\.(json|tpz|glb)$/i.test(output))
      throw new UsageError('-o takes a file name that ends in .json, .tpz or .glb.');
    const isPlaced = ['link', 'at', 'parent'].some((flag) => flag in values);
    if (isPlaced && /\.glb$/i.test(output)) throw new UsageError('--link, --at and --parent are not for a GLB.');
    if (values.link) {
      const other = ['allow', 'scene', 'variant', ...Object.keys(moreFlags)].find((flag) => flag in values);
      if (other) throw new UsageError(`--${other} cannot be used with --link.`);
      await addToFile(output, values, async (target) => (await import('./link')).linkIntents(model, target));
      return 0;
    }
    const at = pointOf(values.at);
    const importer = CLI_IMPORTERS.all.find((each) => each.takes(model));
    for (const { flags, fileKind } of CLI_IMPORTERS.all.filter((each) => each !== importer)) {
      const misplaced = Object.keys(flags).find((flag) => flag in values);
      if (misplaced) throw new UsageError(`--${misplaced} is for ${fileKind}.`);
    }
    const { scene: gltfScene, variant } = values;
    if ((gltfScene ?? variant) !== undefined && !isGltfName(model))
      throw new UsageError('--scene and --variant are for a glTF file.');
    const isScene = /\.(json|tpz)$/i.test(model);
    if (values.allow && !isScene) throw new UsageError('--allow is for a .json scene.');
    const allowlist = isScene ? await allowlistAround(model, values.allow ?? []) : undefined;
    const plan = importer?.plan(model, output, values);
    const inputs = new Inputs([model]);

    const read = async (importing: ImportOptions = { scene: gltfScene, variant }): Promise<JsonObject> => {
      const assets = inputs.assetsBeside(plan ? output : model, allowlist);
      const work = importModel(plan?.link ?? path.basename(model), { assets, dist: DIST, importing });
      const explain = (refused: string): string => `${model}: ${explainRefusal(refused)}`;
      const { content, warnings } = await (allowlist?.around(work, explain) ?? work);
      printWarnings(model, warnings);
      return content;
    };

    if (/\.glb$/i.test(output)) {
      await checkOutput(output, GLB, inputs);
      await writeGlb(presentFile(sceneAround(await read(plan?.optionsFor()))), model, output, { inputs });
      return 0;
    }

    // OUT is opened before the import to fail early, and after it so that a save made meanwhile is not lost.
    const before = await openTarget(output, await existingOutput(inputs, output));
    const content = await read(await about(output, () => plan?.optionsFor(before?.format)));
    if (!plan) {
      const link = linkBetween(path.dirname(output), model);
      recordImport(content, isAbsolutePath(link) ? undefined : link, { scene: gltfScene, variant });
    }
    let notes: string[] = [];
    // The links of what was read already start at OUT.
    await writeDocument({ from: output, inputs }, async (current) => {
      const target = await openTarget(output, current);
      const intent = await about(output, () => plan?.intentFor?.(content, target?.format));
      if (isPlaced && intent && intent.kind !== 'insert')
        throw new UsageError('--at and --parent are for a new node. Move this one with "scenewright set".');
      if (!target && !isPlaced) return newFile(sceneAround(content));
      const scene = target ?? openFile(newFile({ metadata: content.metadata, object: rootFor(content) }));
      ({ notes } = await about(output, async () => {
        const expanded = await ExpandedFile.open(scene, assetsBeside(output));
        const parent = values.parent === undefined ? undefined : findNode(expanded.format, values.parent).handle;
        const edit = intent ?? { kind: 'insert', content };
        return expanded.edit([isPlaced && edit.kind === 'insert' ? { ...edit, at, parent } : edit]);
      }));
      return scene.document.bytes();
    });
    printWarnings(output, notes);
    return 0;
  },
};

/** The scene to add to, if there is one. */
function openTarget(output: string, existing: Uint8Array | undefined): Promise<OpenFile | undefined> {
  return about(output, async () => {
    const opened = existing?.length ? await openStored(existing) : undefined;
    const kind = opened?.format.kind ?? kindByName(output);
    if (kind !== 'scene') {
      throw new UserError(
        `A ${kind} links to its models and cannot hold one. Add --link, after importing it to a .glb if it is none.`,
      );
    }
    return opened;
  });
}

/** Its uuid comes from the model's, so that the same model always gives the same file. */
function rootFor(content: JsonObject): JsonObject {
  const uuid = `${asString(asObject(content.object).uuid).slice(0, -8)}ffffffff`;
  return { uuid, type: 'Scene', name: 'Scene', layers: 1, matrix: placement([0, 0, 0]) };
}

const sceneAround = (content: JsonObject): JsonObject => ({
  ...content,
  object: { ...rootFor(content), children: [content.object!] },
});
