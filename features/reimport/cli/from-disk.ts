// Reads a model's file again, for the command and the API.
import path from 'node:path';
import { UserError } from '../../../core/errors';
import { isGltfName } from '../../../core/model/files/asset-kinds';
import type { Intent } from '../../../core/model/intents';
import { labelOf } from '../../../core/model/nodes/format';
import { importModel } from '../../../core/node/converter';
import { assetsBeside } from '../../../core/node/disk-assets';
import { linkBetween } from '../../../core/node/link-between';
import { isSameFile } from '../../../core/node/real-path';
import { allowlistAround, explainRefusal } from '../../../kit/cli/allowlists';
import { DIST } from '../../../kit/cli/command';
import type { ReimportOptions, ReimportTarget } from '../../../kit/cli/extension-points';
import { sourceOf } from '../imported-models';
import { choicesOf, reimportIntent, requireModelFile, requireReimportable } from '../node/reimport';

export async function intentFromDisk(
  { file, format, node, warn }: ReimportTarget,
  { from, scene, variant, reset, allow = [] }: ReimportOptions,
): Promise<Intent> {
  requireReimportable(format, node);
  const folder = path.resolve(file, '..');
  const link = from === undefined ? sourceOf(node) : linkBetween(folder, path.resolve(from));
  const label = `"${labelOf(format, node)}"`;
  if (!link) throw new UserError(`${label} names no file. Give one with --from.`);
  requireModelFile(link);
  if (!(await assetsBeside(file).exists(link)))
    throw new UserError(`${from ?? link} was not found, so ${label} was not re-imported. Give its file with --from.`);
  if (await isSameFile(path.resolve(folder, link), file))
    throw new UserError(`${label} cannot be re-imported from its own scene.`);
  if ((scene ?? variant) !== undefined && !isGltfName(link))
    throw new UserError('--scene and --variant are for a glTF file.');

  const stored = choicesOf(node, link);
  const choices = { scene: scene ?? stored.scene, variant: variant ?? stored.variant };
  // The scene names the file, and may be a stranger's.
  const allowlist = await allowlistAround(file, from === undefined ? allow : [...allow, path.dirname(from)]);
  const reading = importModel(link, { assets: assetsBeside(file, allowlist), dist: DIST, importing: choices });
  const { content, warnings } = await allowlist.around(reading, explainRefusal);
  warnings.forEach(warn);
  return reimportIntent(format, node, { content, link, choices, resets: reset });
}
