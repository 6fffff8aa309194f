// Builds a level, on the converter's thread.
import { asObject, asString, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import type { ConvertServices } from '../../io/import/services';
import { LEVEL_STEPS, type LevelSettings } from '../../io/level-steps';
import { entriesOf } from '../../model/components/component';
import { nodesWithUserData } from '../../model/components/context';
import { COMPONENTS } from '../../model/components/registry';
import { normalPath } from '../../model/files/assets';
import { kindOf } from '../../model/formats/kind';
import { presentFile } from '../../model/formats/open';
import { labelOf, nodesUnder } from '../../model/nodes/format';
import { SceneFormat } from '../../model/scene-format/scene-format';
import { noteScriptOrigins } from '../../prefabs/scripts';
import { sceneIn } from '../../prefabs/sources';
import { setSpawnableAside } from '../../runtime/spawnable';
import { openBuiltLevel } from '../../scene/built-level';
import { missingShapeOf } from '../../scene/objects/builder';
import type { BuiltLevel } from './build-level';
import { Draft } from './draft';
import { packDocument } from './pack-document';
import { PrivatePaths } from './private-paths';
import { prunedScene } from './prune';
import { addSceneLinks } from './scene-links';
import { addWorldLinks } from './world-links';

/** @param source A copy of the document, which this changes. */
export async function writeLevel(
  source: JsonObject,
  settings: LevelSettings,
  services: ConvertServices,
): Promise<Omit<BuiltLevel, 'inputs' | 'warnings'>> {
  noteScriptOrigins(asObject(sceneIn(source).object));
  const file = kindOf(source) === 'scene' ? prunedScene(source) : { ...source, $schema: undefined };
  const format = presentFile(file);
  const level = new Draft(format, settings, await PrivatePaths.around(services.assets, services.warn), services);
  await level.graph.settled();
  requireShapes(level);
  for (const { severity, message } of format.diagnostics()) if (severity === 'error') services.warn(message);

  addNeedsOfComponents(level);
  for (const step of LEVEL_STEPS.all) await step(level);
  // A script may make such a light.
  if (level.needs.has('python') || level.graph.scene.getObjectByProperty('type', 'RectAreaLight'))
    level.needs.add('area-lights');
  if (format instanceof SceneFormat) {
    await addSceneLinks(level, format.holder.value);
    await addLinkedModels(level);
  } else await addWorldLinks(level);
  for (const change of level.changes) change();
  level.paths.scrub(file, 'the document');
  if (format instanceof SceneFormat) setSpawnableAside(file);

  services.progress('Compressing');
  const { needs, credits, scripts } = level;
  const { manifest, files } = level.files.finish(packDocument(file), needs);
  if (level.checks.length) {
    const download = (name: string) => Promise.resolve(files.get(name)!.bytes);
    const { assets } = await openBuiltLevel(JSON.parse(manifest) as JsonObject, download);
    for (const check of level.checks) await check(assets);
  }
  const scriptFiles = [...new Set(scripts.files.map((each) => normalPath(each.source)))].sort();
  return { manifest, files, needs, credits, scriptFiles };
}

/** The editor draws a box for a shape that it cannot build, and says why. A page's visitor would see only the box. */
function requireShapes({ format, graph, failures }: Draft): void {
  if (failures.length) throw new UserError(failures.sort()[0]);
  for (const node of nodesUnder(format)) {
    const reason = graph.partsOf(graph.objectOf(node.handle)!).map(missingShapeOf).find(Boolean);
    if (reason) throw new UserError(`"${labelOf(format, node)}" would be a box. ${reason}`);
  }
}

function addNeedsOfComponents({ format, needs }: Draft): void {
  for (const node of nodesWithUserData(format)) {
    const entries = entriesOf(format, node);
    for (const component of COMPONENTS.all.filter(({ isOn }) => isOn(entries)))
      for (const need of component.needs?.(entries) ?? ['play' as const]) needs.add(need);
  }
}

async function addLinkedModels(level: Draft): Promise<void> {
  for (const { value } of nodesUnder(level.format)) {
    const asset = asObject(value.threeppAsset);
    const source = asString(asset.path);
    if (source) await level.addModel((asset.path = level.linkFor(source)), source);
  }
}
