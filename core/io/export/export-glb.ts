import { VertexLayout, WebIO, type Animation } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { AnimationClip, type AnimationClipJSON, type Object3D } from 'three';
import { portableBytes } from '../../document/bytes';
import { asList, asString, type JsonObject } from '../../document/json';
import type { Handle } from '../../document/record-tree';
import { UserError } from '../../errors';
import { assetFor, gltfCreditsIn } from '../../model/credits/gltf-credits';
import { isRemotePath, locateUrl } from '../../model/files/assets';
import { kindOf } from '../../model/formats/kind';
import { presentFile } from '../../model/formats/open';
import { labelOf, nodesUnder, type Format, type Node } from '../../model/nodes/format';
import { modernClip } from '../../model/scene-format/entries';
import { SceneFormat } from '../../model/scene-format/scene-format';
import { chosenNodes } from '../../model/structure';
import { findProject } from '../../model/world-format/project';
import { flatten } from '../../prefabs/flatten';
import { orderChildren, userDataOf } from '../../scene/describe-objects';
import { SceneGraph } from '../../scene/scene-graph';
import type { Picture } from '../import/images';
import { modelToDocument } from '../import/import-model';
import { whyMissing } from '../import/linked-files';
import type { ConvertServices } from '../import/services';
import { bindClip, writeClip, type BoundClip } from './animations';
import { nameClipsApart } from './clip-names';
import { attachCredits } from './credits';
import { Hierarchy } from './hierarchy';
import { isBareMarker } from './markers';
import { Materials } from './materials';
import { Meshes } from './meshes';
import { Output } from './output';
import { bakeTerrain } from './terrain-texture';
import { Textures } from './textures';

export interface ExportSource {
  /** With `handles`, as `presentFile` takes them. */
  file: JsonObject;
  handles: Handle[];
  /** Only these nodes and what is below them, where they stand in the world. */
  nodes?: Handle[];
  /** A three.js scene in place of a GLB. */
  asScene?: boolean;
  /** A GLB with meshopt compression. */
  isCompressed?: boolean;
}

/** Builds what the editor draws, with names and userData, and warns of each file that is missing. */
export async function loadForExport({ file, handles, nodes }: ExportSource, services: ConvertServices) {
  const { assets, warn, progress } = services;
  if (kindOf(file) !== 'scene') flatten(file);
  const format = presentFile(file, handles);
  const chosen = nodes ? chosenNodes(format, nodes) : [format.root];
  const exported = new Set(chosen.flatMap((node) => nodesUnder(format, node)));

  progress('Loading models and images');
  const output = new Output();
  const graph = new SceneGraph(format, {
    assets,
    decodeImage: (bytes, type) =>
      Promise.resolve({ blob: new Blob([portableBytes(bytes)], { type }) } satisfies Picture as never),
    convertModel: (path) => modelToDocument(path, { ...services, purpose: 'link' }),
    warn(message, node) {
      if (node && !exported.has(node)) return;
      const isUnknown = node && format.typeOf(node).role === 'unknown' && !node.value.geometry;
      if (isUnknown)
        output.lose(`glTF has no ${format.typeOf(node).label}, so an empty node stands in`, labelOf(format, node));
      else warn(message);
    },
  });
  await graph.settled();
  graph.scene.updateMatrixWorld(true);
  for (const node of exported) if (isBareMarker(format, node)) graph.objectOf(node.handle)!.clear();
  for (const node of exported) if (node.kind === 'terrain') await bakeTerrain(graph, node, services);
  // The build says nothing about a missing file, because the editor lists those in Problems.
  const folder = format.kind === 'scene' ? '' : (await findProject(assets)).root;
  // A hidden node hides its descendants too.
  const isShown = (node: Node): boolean =>
    chosen.includes(node) || (node.value.visible !== false && isShown(format.parentOf(node)!));
  const shown = new Set([...exported].filter(isShown));
  const geometries = new Set([...shown].map(({ value }) => value.geometry));
  for (const { file: path, record } of format.links()) {
    const isGeometry = record.key === 'geometries';
    const isDrawn = format.isNode(record) ? shown.has(record) : !isGeometry || geometries.has(record.value.uuid);
    if (!isDrawn || (await locateUrl(assets, path, isRemotePath(path) ? '' : folder))) continue;
    const isShape = isGeometry || (format.isNode(record) && record.kind !== 'terrain');
    warn(`${whyMissing(path)}, so ${isShape ? 'a box stands in for it' : 'the export lacks it'}.`);
  }
  const clips = describeObjects(format, graph, output);
  await attachCredits(graph, chosen, exported, assets);
  return { format, graph, chosen, exported, output, clips };
}

/** What the editor draws for a document, as one GLB file. */
export async function documentToGlb(source: ExportSource, services: ConvertServices): Promise<Uint8Array> {
  const { warn, progress } = services;
  const { format, graph, chosen, exported, output, clips } = await loadForExport(source, services);
  progress('Converting to glTF');
  const objectOf = (handle: Handle): Object3D => graph.objectOf(handle)!;
  const root = objectOf(format.root.handle);
  const poseChannels = clips
    .flatMap(({ channels }) => channels)
    .filter(({ property }) => property !== 'morphTargetInfluences');
  const meshes = new Meshes(output, new Materials(output, new Textures(output, services.codecs)));
  const tops = chosen.map(({ handle }) => objectOf(handle));
  const animated = new Set(poseChannels.map(({ object }) => object));
  const hierarchy = new Hierarchy(output, meshes, { root, tops, animated });
  const scene = output.gltf.createScene(root.name);
  await hierarchy.write(scene);
  if (!hierarchy.nodes.size) throw new UserError('There is nothing to export: no node is visible.');
  const owners = new Map<Animation, Object3D>();
  for (const clip of clips) {
    const animation = writeClip(output, clip, hierarchy.nodes);
    if (animation) owners.set(animation, clip.owner);
  }
  nameClipsApart(graph, owners, (object) => hierarchy.nodes.get(object) ?? (object === root ? scene : undefined));

  const { background, environment, fog } = graph.scene;
  if (exported.has(format.root) && (background || environment || fog))
    warn('glTF has no background, environment or fog, so they are left out.');
  for (const node of exported) {
    if (node.value.threeppRobot && hierarchy.nodes.has(objectOf(node.handle)))
      output.lose('glTF has no joints, so a robot keeps only its pose', labelOf(format, node));
  }
  output.warnings().forEach(warn);

  progress('Writing the GLB');
  const written = output.gltf.getRoot().setDefaultScene(scene);
  const credits = [scene, ...written.listNodes()].flatMap((holder) => gltfCreditsIn(holder.getExtras() as JsonObject));
  Object.assign(written.getAsset(), { generator: 'Scenewright' }, assetFor(credits));
  const io = new WebIO().registerExtensions(ALL_EXTENSIONS).setVertexLayout(VertexLayout.SEPARATE);
  if (source.isCompressed) await (await import('./compress')).compress(output.gltf, io);
  return io.writeBinary(output.gltf);
}

/** Gives the objects their names, userData and order, which the viewport leaves out. @returns The clips that play on them. */
function describeObjects(format: Format, graph: SceneGraph, output: Output): BoundClip[] {
  const entries = format instanceof SceneFormat ? format.entries('animations').map(({ value }) => value) : [];
  const listed = new Set<JsonObject>();
  const add = (object: Object3D, entry: JsonObject): void => {
    listed.add(entry);
    try {
      object.animations.push(AnimationClip.parse(modernClip(entry) as unknown as AnimationClipJSON));
    } catch {
      output.lose('A damaged clip is left out', asString(entry.name));
    }
  };
  for (const node of nodesUnder(format)) {
    const object = graph.objectOf(node.handle)!;
    Object.assign(object, { name: format.nameOf(node), userData: userDataOf(format, node) });
    orderChildren(graph, node);
    for (const entry of entries) if (asList(node.value.animations).includes(entry.uuid ?? null)) add(object, entry);
  }
  // Old files list no clips on their nodes.
  const root = graph.objectOf(format.root.handle)!;
  for (const entry of entries) if (!listed.has(entry)) add(root, entry);

  const clips: BoundClip[] = [];
  root.traverse((owner) => {
    for (const clip of owner.animations) {
      try {
        clips.push(bindClip(clip, owner));
      } catch {
        output.lose('A damaged clip is left out', clip.name);
      }
    }
  });
  return clips;
}
