import { ValueDraft } from '../../../core/document/value-draft';
import { UserError } from '../../../core/errors';
import { presentFile } from '../../../core/model/formats/open';
import { nodesUnder } from '../../../core/model/nodes/format';
import type { LevelOptions } from '../../../core/node/level/build-level';
import type { PathAllowlist } from '../../../core/node/path-allowlist';
import { copyOfValue } from '../../../core/prefabs/copy';
import type { SceneView } from '../../../kit/host/scene-view';
import { settingFor } from '../../../kit/host/settings';
import { resolveLink } from '../../../kit/host/workspace-files';
import { assembleSite, buildSiteLevel } from '../node/site';
import { TEXTURE_FORMATS } from '../texture-formats';

/** The site of what Play would run now: with unsaved edits, and the text of unsaved script tabs. */
export async function buildShownSite(
  view: SceneView,
  allowlist: PathAllowlist,
  progress: Pick<LevelOptions, 'signal' | 'onProgress'>,
) {
  const { drafts, wheelFolder } = await view.playSettings();
  const { uri, name, expanded } = view.document;
  if (!expanded) throw new UserError('It cannot be read as a scene or a world. Correct it with Open as Text.');
  // A copy, which takes the drafts, and which later edits do not reach.
  const { tree } = expanded.format;
  const format = presentFile(copyOfValue(tree.root.value), tree.handles());
  const [sources, draft] = [new Map(drafts), new ValueDraft(format.tree)];
  for (const node of nodesUnder(format).filter(({ handle }) => sources.has(handle)))
    format.setEntry(draft, node, 'scriptSource', sources.get(node.handle));

  const { assets, dist } = view.surroundingsAsShown(allowlist);
  const [size, typedFormat] = [settingFor(uri, 'build.textureSize'), settingFor(uri, 'build.textureFormat')];
  const build = () =>
    buildSiteLevel(format, (resolveLink(name, uri) ?? uri).fsPath, {
      ...progress,
      assets,
      dist,
      wheelFolder,
      textureSize: typeof size === 'number' && size >= 1 ? Math.floor(size) : undefined,
      textureFormat: TEXTURE_FORMATS.find((each) => each === typedFormat),
    });
  const work = view.admitPrefabs({ assets, dist }).then(build);
  const level = await allowlist.around(work, (refused) => `${refused} is outside the workspace, so nothing was built.`);
  return { level, files: await assembleSite([level], dist) };
}
