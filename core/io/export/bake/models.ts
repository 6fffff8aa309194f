// Replaces each link to a model with the model's nodes.
import { Group, type AnimationClip, type DirectionalLight, type Object3D } from 'three';
import { stableUuid } from '../../../digest';
import { asList, asObject, asString, objectsIn, sameJson, type JsonObject } from '../../../document/json';
import { COMPONENTS } from '../../../model/components/registry';
import { presentFile } from '../../../model/formats/open';
import { LEAVES_FIRST, NewUuids } from '../../../model/scene-format/new-uuids';
import { splitTrackName } from '../../../model/scene-format/track-names';
import { objectsUnder } from '../../../scene/models/contents';
import { nodesIn } from '../../import/tables';
import { loadForExport } from '../export-glb';
import { objectsToJson } from '../objects-to-json';
import type { Bake } from './bake';

/** Where a part's userData keeps the components that it came with. */
const INACTIVE = 'inactiveComponents';

const linkOf = ({ threeppAsset }: JsonObject): string => asString(asObject(threeppAsset).path);

/** @param only The nodes whose links are replaced, if not all. */
export async function bakeModels(bake: Bake, only?: JsonObject[]): Promise<void> {
  const nodes = nodesIn(asObject(bake.file.object));
  const holders = only ?? nodes.filter(linkOf);
  if (!holders.length) return;
  // A scene of the links alone draws each model as the editor does, with its overrides and its credits.
  const children = holders.map(({ uuid, name, userData, threeppAsset }) => {
    return { uuid, type: 'Group', name, userData, threeppAsset };
  });
  const file = { object: { uuid: 'links', type: 'Group', children } };
  const { format, graph } = await loadForExport({ file, handles: presentFile(file).tree.handles() }, bake);
  const names = new Set(nodes.map(({ name }) => asString(name)).filter(Boolean));

  const models = format.childrenOf(format.root).map(({ handle }, i) => {
    const [holder, object] = [holders[i]!, graph.objectOf(handle)!];
    const model = object.children[0]!.children[0]!;
    if (Object.keys(object.userData).length) holder.userData = object.userData;
    nameApart(model, names);
    for (const part of objectsUnder(model)) {
      if (deactivate(part))
        bake.output.lose(
          `Components inside a linked model do not play, so they are kept under userData.${INACTIVE}`,
          linkOf(holder),
        );
      aimLight(part);
    }
    return model;
  });

  bake.progress('Embedding models');
  const group = Object.assign(new Group(), { children: models });
  for (const model of models) model.parent = group;
  // The ids of all nodes, so that models which are baked into an earlier export get others than it has.
  const seed = nodes.map(({ uuid }) => asString(uuid)).join();
  const baked = objectsIn(merge(bake.file, await objectsToJson(group, seed, '', bake)).children);
  for (const [i, holder] of holders.entries()) {
    handOverClips(baked[i]!, holder);
    delete holder.threeppAsset;
    holder.children = [baked[i]!, ...asList(holder.children)];
  }
}

/** Joints, scripts and tracks find a node by its name, and must not find a part in its place. */
function nameApart(model: Object3D, taken: ReadonlySet<string>): void {
  const parts = objectsUnder(model);
  const renamed = new Map<string, string>();
  for (const part of parts.filter(({ name }) => taken.has(name))) {
    let [fresh, n] = [part.name, 0];
    while (taken.has(fresh) || parts.some(({ name }) => name === fresh)) fresh = `${part.name}_${++n}`;
    if (!renamed.has(part.name)) renamed.set(part.name, fresh);
    part.userData.name ??= part.name;
    part.name = fresh;
  }
  const retargeted = (clip: AnimationClip): AnimationClip => {
    const copy = clip.clone();
    for (const track of copy.tracks) {
      const [name, property] = splitTrackName(track.name);
      if (renamed.has(name)) track.name = renamed.get(name)! + property;
    }
    return copy;
  };
  if (renamed.size) model.animations = model.animations.map(retargeted);
}

/** Play ignores the components of a linked model's parts, and would run those of nodes. @returns Whether it had any. */
function deactivate(part: Object3D): boolean {
  const userData = part.userData as JsonObject;
  const entries = (key: string) => userData[key];
  const keys = COMPONENTS.all.flatMap((each) => (each.isOn(entries) ? Object.keys(each.remove(entries)) : []));
  // A behavior plays on the root of a model, which has the clips.
  if (userData.behavior !== undefined && !part.animations.length) keys.push('behavior');
  if (!keys.length) return false;
  userData[INACTIVE] = Object.fromEntries(keys.map((key) => [key, userData[key]]));
  for (const key of keys) delete userData[key];
  return true;
}

/** A glTF light aims at a child of its own, which a copy of the model no longer knows as its target. */
function aimLight(part: Object3D): void {
  const light = part as Partial<DirectionalLight>;
  if (!light.target || light.target.parent) return;
  light.target = part.children.find(({ position }) => position.equals(light.target!.position)) ?? light.target;
}

/** A node with no clips plays those of its model, with the model's behavior unless it has its own. */
function handOverClips(model: JsonObject, holder: JsonObject): void {
  if (!asList(model.animations).length) return;
  const { behavior, ...others } = asObject(model.userData);
  const own = asObject(holder.userData);
  if (asList(holder.animations).length) {
    model.userData = {
      ...others,
      behavior: own.behavior === undefined ? behavior : undefined,
      animation: 'autoplay=0',
    };
    return;
  }
  holder.animations = model.animations;
  if (behavior !== undefined) holder.userData = { behavior, ...own };
  Object.assign(model, { animations: undefined, userData: Object.keys(others).length ? others : undefined });
}

/** Adds the entries of `content`. One that the scene has too, perhaps edited since its import, gets a new uuid. @returns Its object. */
function merge(file: JsonObject, content: JsonObject): JsonObject {
  const uuids = new NewUuids();
  for (const table of LEAVES_FIRST) {
    const entries = new Map(objectsIn(file[table]).map((entry) => [entry.uuid, entry]));
    for (const entry of objectsIn(content[table]).map((each) => asObject(uuids.relinked(each)))) {
      let uuid = asString(entry.uuid);
      while (entries.has(uuid) && !sameJson(entries.get(uuid), { ...entry, uuid })) uuid = stableUuid(uuid);
      if (uuid !== entry.uuid) uuids.renameEntry(table, entry, uuid);
      entries.set(uuid, entry);
    }
    file[table] = [...entries.values()];
  }
  return asObject(uuids.relinked(content.object!));
}
