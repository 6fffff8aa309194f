import path from 'node:path';
import type { JsonObject } from '../core/document/json';
import { UserError } from '../core/errors';
import { entriesOf } from '../core/model/components/component';
import { MODEL_EXTENSIONS } from '../core/model/files/asset-kinds';
import { kindByName, openFile, presentFile, type OpenFile } from '../core/model/formats/open';
import { newFile } from '../core/model/formats/starters';
import { applyIntents, type Intent } from '../core/model/intents';
import type { Node } from '../core/model/nodes/format';
import { GLB } from '../core/model/output-kinds';
import { placement } from '../core/model/scene-format/primitives';
import { importModel } from '../core/node/converter';
import { Inputs } from '../core/node/inputs';
import type { PathAllowlist } from '../core/node/path-allowlist';
import { linkFrom, ROBOT_FLAGS, ROBOT_USAGE, robotOptionsOf } from '../features/robot/cli/importer';
import { reimportIntent } from '../features/robot/model/reimport';
import { isRobot } from '../features/robot/model/table';
import { argumentsOf, isRobotFile, type RobotOptions } from '../features/robot/model/urdf/arguments';
import { allowlistAround, explainRefusal } from '../kit/cli/allowlists';
import { about, DIST, parseArguments, UsageError, type Command } from '../kit/cli/command';
import { printWarnings, writeGlb } from '../kit/cli/converting';
import { checkOutput, existingOutput, writeDocument } from '../kit/cli/outputs';
import { findNode } from '../kit/cli/find-node';

export const importCommand: Command = {
  usage: `Usage: scenewright import MODEL -o OUT

Reads a model with its materials, textures, skins and clips: .${MODEL_EXTENSIONS.join(' .')}

  -o, --output OUT.json   Add it to this scene and change nothing else, or make a new scene
  -o, --output OUT.glb    Convert it to GLB. Only a GLB is replaced
  --allow DIR             When MODEL is a .json scene, embed its linked files from DIR too

${ROBOT_USAGE}`,

  async run(args) {
    const { values, positionals } = parseArguments(args, {
      output: { type: 'string', short: 'o' },
      allow: { type: 'string', multiple: true },
      ...ROBOT_FLAGS,
    });
    const [model] = positionals;
    const { output = '' } = values;
    if (!model || positionals.length > 1) throw new UsageError('Name one model to import.');
    if (!/\.(json|glb)$/i.test(output)) throw new UsageError('-o takes a file name that ends in .json or .glb.');
    const misplaced = !isRobotFile(model) && Object.keys(ROBOT_FLAGS).find((flag) => flag in values);
    if (misplaced) throw new UsageError(`--${misplaced} is for a .urdf or .xacro file.`);
    const isScene = /\.json$/i.test(model);
    if (values.allow && !isScene) throw new UsageError('--allow is for a .json scene.');
    const allowlist = isScene ? await allowlistAround(model, values.allow ?? []) : undefined;
    const robot = robotOptionsOf(values, output);
    const { replace } = values;
    if (replace !== undefined && (!replace || values.upright || !/json$/i.test(output)))
      throw new UsageError(
        '--replace takes the name of a robot in OUT.json. It keeps its place, so --upright cannot go with it.',
      );

    const inputs = new Inputs([model]);
    if (/\.glb$/i.test(output)) {
      await checkOutput(output, GLB, inputs);
      const scene = presentFile(sceneAround(await read(model, output, robot, inputs, allowlist)));
      await writeGlb(scene, model, output, { inputs });
      return 0;
    }
    // Before the import to fail early, and after it so that a save made meanwhile is not lost.
    const before = await openTarget(output, await existingOutput(inputs, output));
    if (replace) {
      const root = await about(output, () => robotIn(before, replace));
      robot.arguments = { ...argumentsOf(entriesOf(before!.format, root)), ...robot.arguments };
    }
    const content = await read(model, output, robot, inputs, allowlist);
    let notes: string[] = [];
    // The links of what was read already start at OUT.
    await writeDocument({ from: output, inputs }, async (current) => {
      const target = await openTarget(output, current);
      const intent = async (): Promise<Intent> =>
        replace ? reimportIntent(robotIn(target, replace).handle, content) : { kind: 'insert', content };
      if (!target && !replace) return newFile(sceneAround(content));
      ({ notes } = await about(output, async () => applyIntents(target!, [await intent()])));
      return target!.document.bytes();
    });
    printWarnings(output, notes);
    return 0;
  },
};

function robotIn(target: OpenFile | undefined, wanted: string): Node {
  if (!target) throw new UserError('There is no such scene, so it has no robot to replace.');
  const node = findNode(target.format, wanted);
  if (!isRobot(target.format, node)) throw new UserError(`"${wanted}" is not a robot.`);
  return node;
}

async function read(
  model: string,
  output: string,
  robot: RobotOptions,
  inputs: Inputs,
  allowlist?: PathAllowlist,
): Promise<JsonObject> {
  // A robot links to its file, so its paths start where the scene is.
  const work = isRobotFile(model)
    ? importModel(linkFrom(output, model), { assets: inputs.assetsBeside(output), dist: DIST, importing: robot })
    : importModel(path.basename(model), { assets: inputs.assetsBeside(model, allowlist), dist: DIST });
  const { content, warnings } = await (allowlist?.around(work, (refused) => `${model}: ${explainRefusal(refused)}`) ??
    work);
  printWarnings(model, warnings);
  return content;
}

/** The scene to add to, if there is one. */
function openTarget(output: string, existing: Uint8Array | undefined): Promise<OpenFile | undefined> {
  return about(output, () => {
    const opened = existing?.length ? openFile(existing) : undefined;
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
