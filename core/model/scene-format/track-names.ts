// How a track names its node. The host loads this, so it takes three.js by module.
import { PropertyBinding } from 'three/src/animation/PropertyBinding.js';

export function splitTrackName(name: string): [node: string, property: string] {
  try {
    const node = (PropertyBinding.parseTrackName(name).nodeName as string | undefined) ?? '';
    return [node, name.slice(name.indexOf(`${node}.`) + node.length)];
  } catch {
    return [name, ''];
  }
}

/** Whether a track name can hold a node's name. It can hold `Hand.L`, and not `mixamorig:Hips`. */
export const suitsTrack = (name: string): boolean => name !== '' && splitTrackName(`${name}.position`)[0] === name;

/** What three.js's loaders make of a name, and so what their clips call the node. */
export const loaderName = (name: string): string => PropertyBinding.sanitizeNodeName(name);
