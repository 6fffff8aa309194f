import { DOMParser, type Document, type Element } from '@xmldom/xmldom';
import type { Object3D } from 'three';
import { ColladaLoader } from 'three/addons/loaders/ColladaLoader.js';
import { messageOf, UserError } from '../../errors';
import { requireNodeCount } from '../../scene/objects/limits';
import { withCompleteMaterials } from './collada-materials';
import { simplifyPrimitives } from './collada-primitives';
import type { ModelFile } from './services';
import { matchVertexColors } from './surfaces';
import { isNotFinite, numericTextOf, requireNumbers } from './text';
import { settleTextureMatrices } from './uv-sets';

const NUMBER_LISTS = ['float_array', 'matrix', 'translate', 'rotate', 'scale', 'color', 'p', 'h', 'vcount', 'v'];

export function readCollada({ bytes, warn }: ModelFile): Object3D {
  const xml = parseXml(numericTextOf(bytes));
  if (xml.documentElement?.nodeName !== 'COLLADA') throw new UserError('It is not a Collada file.');
  checkNumbers(xml);
  checkNodeCount(xml);
  simplifyPrimitives(xml);
  for (const joints of xml.getElementsByTagName('library_kinematics_scenes')) {
    warn('Its kinematics are left out. The parts keep their poses.');
    joints.parentNode?.removeChild(joints);
  }
  // The loader asks the browser for an XML parser.
  Object.assign(globalThis, {
    DOMParser: class {
      parseFromString = () => xml;
    },
  });
  const scene = withCompleteMaterials(xml, () => new ColladaLoader().parse('parsed', '')!.scene, warn);
  settleTextureMatrices(scene, warn);
  matchVertexColors(scene);
  return scene;
}

function parseXml(text: string): Document {
  try {
    return new DOMParser({ onError: () => {} }).parseFromString(
      text.trimEnd().replace(/^\s*<\?xml.*?\?>/, ''),
      'application/xml',
    );
  } catch (error) {
    const line = (error as { locator?: { lineNumber?: number } }).locator?.lineNumber;
    const reason = messageOf(error).split('\n')[0]!.slice(0, 120);
    throw new UserError(`${line ? `Line ${line}: ` : ''}Its XML is damaged or cut off (${reason}).`);
  }
}

function checkNumbers(xml: Document): void {
  for (const list of NUMBER_LISTS.flatMap((name) => [...xml.getElementsByTagName(name)])) {
    const words = (list.textContent ?? '').split(/\s+/).filter((word) => word && !isNotFinite(word));
    try {
      if (!isInsideExtra(list)) requireNumbers(words, 0);
    } catch (error) {
      throw new UserError(`Line ${list.lineNumber}: ${messageOf(error)}`);
    }
  }
}

/** The loader copies a node for each `instance_node`, so a few that instance each other twice make millions. */
function checkNodeCount(xml: Document): void {
  const byUrl = new Map([...xml.getElementsByTagName('node')].map((node) => [`#${node.getAttribute('id')}`, node]));
  const counts = new Map<Element, number>();
  const countIn = (element: Element): number => {
    if (counts.get(element) === 0) throw new UserError(`Line ${element.lineNumber}: This node is inside itself.`);
    if (counts.has(element)) return counts.get(element)!;
    counts.set(element, 0);
    let count = 1;
    for (const child of element.children) {
      const node = child.nodeName === 'instance_node' ? byUrl.get(child.getAttribute('url') ?? '') : child;
      if (node?.nodeName === 'node') count += countIn(node);
    }
    requireNodeCount(count);
    counts.set(element, count);
    return count;
  };
  for (const element of [...byUrl.values(), ...xml.getElementsByTagName('visual_scene')]) countIn(element);
}

/** Inside `extra`, a program may give any element its own meaning. */
function isInsideExtra(node: { nodeName: string; parentNode: unknown } | null): boolean {
  return node !== null && (node.nodeName === 'extra' || isInsideExtra(node.parentNode as typeof node));
}
