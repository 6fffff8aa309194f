import { componentEntries } from 'scenewright:build';
import { UniformsLib, type Object3D } from 'three';
import { isObject } from '../../core/document/json';
import { messageOf, UserError } from '../../core/errors';
import type { Component } from '../../core/model/components/component';
import { isRemotePath } from '../../core/model/files/assets';
import { kindOf } from '../../core/model/formats/kind';
import { presentScene } from '../../core/model/formats/present-scene';
import { labelOf, type Node } from '../../core/model/nodes/format';
import { orderChildren } from '../../core/scene/describe-objects';
import { modelConverter } from '../../core/scene/models/converted';
import { NodeGraph, ownerOf, type GraphObserver } from '../../core/scene/node-graph';
import { missingShapeOf, type BuildServices } from '../../core/scene/objects/builder';
import type { SceneGraph } from '../../core/scene/scene-graph';
import { SceneBuilder } from '../../core/scene/three/scene-builder';
import { decodeImage } from '../../viewer/images';
import { release } from '../../viewer/objects';
import { handOverNode, handOverPart } from '../objects/hand-over';
import type { Source } from './source';

/** One loading of a level's files, as objects. */
export interface Content {
  source: Source;
  graph: SceneGraph;
  services: BuildServices;
  nodes: Node[];
  /** Each node's object, and the parts inside it. */
  parts: Object3D[];
  /** Empty for a level that has no component, which then does not download their declarations. */
  components: readonly Component[];
}

/** @param readsComponents Whether the page may ask about components. */
export async function buildContent(
  url: string,
  source: Source,
  warn: BuildServices['warn'],
  readsComponents: boolean,
): Promise<Content> {
  const { assets } = source;
  const failures: string[] = [];
  const failed = (link: string, error?: unknown): void => void failures.push(describeFailure(source, link, error));
  const warnings: Parameters<typeof warn>[] = [];
  const services = { assets, decodeImage, convertModel: modelConverter(assets), warn };
  const building = { ...services, failed, warn: (...warning: Parameters<typeof warn>) => void warnings.push(warning) };
  /** The nodes that were built again when a file arrived, and their parents. */
  const unordered = new Set<Node>();
  const removed = (node: Node): void => void unordered.add(node).add(graph.format.parentOf(node) ?? node);
  const graph: SceneGraph = await graphOf(url, source, building, { removed });
  const { format } = graph;
  try {
    await graph.settled();
    source.requireNoErrors();
    for (const node of unordered) orderChildren(graph, node);
    const nodes: Node[] = [];
    const parts: Object3D[] = [];
    let [hasComponents, hasAreaLights] = [false, false];
    // One walk does it all, because this is a large part of the time to a large scene's first frame.
    graph.objectOf(format.root.handle)!.traverse((part) => {
      const node = ownerOf(part);
      if (node) {
        nodes.push(node);
        handOverNode(graph, node, part);
        hasComponents ||= hasComponent(node);
      }
      parts.push(part);
      handOverPart(part);
      hasAreaLights ||= part.type === 'RectAreaLight';
      const reason = !node && missingShapeOf(part);
      if (reason) failures.push(`"${labelOf(format, graph.nodeOf(part)!)}" has no shape. ${reason}`);
    });
    if (failures.length) throw new UserError(`${url} could not be loaded. ${failures[0]}`);
    if (hasAreaLights) await prepareAreaLights();
    const components = readsComponents && hasComponents ? (await import('./components')).components() : [];
    for (const warning of warnings) warn(...warning);
    return { source, graph, services, nodes, parts, components };
  } catch (error) {
    graph.dispose();
    throw error;
  }
}

export function disposeContent({ graph, parts }: Content): void {
  for (const part of parts) release(part);
  graph.dispose();
}

export async function prepareAreaLights(): Promise<void> {
  const { RectAreaLightUniformsLib } = await import('three/addons/lights/RectAreaLightUniformsLib.js');
  if (!('LTC_FLOAT_1' in UniformsLib)) RectAreaLightUniformsLib.init();
}

export function describeFailure(source: Source, link: string, error?: unknown): string {
  if (link.startsWith('data:')) return `An embedded file is broken. ${messageOf(error)}`;
  if (isRemotePath(link)) return `It links to ${link}. Put that file beside the level, and link to it there.`;
  return error
    ? `${source.locate(link)} is broken. ${messageOf(error)}`
    : `${source.locate(link)} was not found. Put the file there, or correct the link.`;
}

async function graphOf(
  url: string,
  { file }: Source,
  services: BuildServices,
  observer: GraphObserver,
): Promise<SceneGraph> {
  try {
    if (!isObject(file) || kindOf(file) !== 'scene')
      return (await import('./any-graph')).anyGraph(file, services, observer);
    const format = presentScene(file);
    return new NodeGraph(format, services, (context) => new SceneBuilder(format, context), observer);
  } catch (error) {
    throw new UserError(`${url} could not be loaded. ${messageOf(error)}`);
  }
}

const hasComponent = ({ value: { userData } }: Node): boolean =>
  isObject(userData) && componentEntries.some((key) => key in userData);
