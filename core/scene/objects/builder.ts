import { BoxGeometry, Color, Mesh, MeshStandardMaterial, type Object3D, type Scene, type Texture } from 'three';
import { getOrInsert } from '../../collections';
import type { JsonObject } from '../../document/json';
import type { Effect } from '../../document/record-tree';
import type { AssetSource } from '../../model/files/assets';
import type { Node } from '../../model/nodes/format';

export interface ImageDecoder {
  (bytes: Uint8Array, type: string): Promise<TexImageSource>;
  /** Takes the color slots of an image that is missing or damaged. Without it they stay empty, as an export needs. */
  standIn?: Texture;
}

/** What building a scene graph needs from its front end. */
export interface BuildServices {
  assets: AssetSource;
  /** Absent where nothing is drawn. */
  decodeImage?: ImageDecoder;
  /** Makes textures without reading their pictures, for a player whose scripts only set them. */
  hasBlankImages?: boolean;
  /** Whether a terrain shows where its layers lie, in plain colors, and not their textures. */
  showsCoverage?: () => boolean;
  /** Gives self-contained three.js Object JSON for a model that is not plain glTF. Without it such a model is a box. */
  convertModel?: (path: string) => Promise<JsonObject>;
  /** A linked or embedded file is missing, or has this error. `link` may be a data URI. */
  failed?(link: string, error?: unknown): void;
  /** Something could not be drawn as the file describes it. */
  warn(message: string, node?: Node): void;
}

export interface BuildContext extends BuildServices {
  /** Registers a load that `settled` waits for. The nodes that `work` returns are built again. */
  whenLoaded(work: Promise<readonly Node[] | void>): void;
  objectOf(node: Node): Object3D | undefined;
}

/** The renderer's settings for a document. */
export interface Look {
  toneMapping: string;
  exposure: number;
  shadows: boolean;
}

/** Turns one format's nodes into three.js objects. */
export interface Builder {
  /** The node's own object, without its transform and its child nodes. */
  build(node: Node): Object3D;
  /** Resolves an object's references to others, such as a light's target, once they all exist. */
  link?(node: Node, object: Object3D): void;
  /** Resolves them again, after objects were added, removed or rebuilt. */
  relink?(): void;
  /** The nodes whose objects no longer match the document. Added, removed and moved nodes are the graph's business. */
  outdatedBy(effect: Effect): readonly Node[];
  /** Frees what was made for this object alone. */
  release?(node: Node, object: Object3D): void;
  /** Loads again whatever was read from that file, or looked for there. */
  reload(path: string): void;
  /** Sets the background, fog and environment. */
  applyEnvironment(scene: Scene): Look;
  dispose(): void;
}

const UNIT_BOX = new BoxGeometry();
const boxMaterials = new Map<string, MeshStandardMaterial>();

/** Stands in for what cannot be drawn. Boxes of one color share a material, so that they are instanced. */
export function placeholderBox(color = new Color(1, 0, 1), opacity = 1): Mesh {
  const key = `${color.toArray().join()},${opacity}`;
  const create = () => new MeshStandardMaterial({ color, opacity, transparent: opacity < 1, roughness: 0.8 });
  const box = new Mesh(UNIT_BOX, getOrInsert(boxMaterials, key, create));
  box.castShadow = box.receiveShadow = true;
  return box;
}

const missingShapes = new WeakMap<Object3D, string>();

/** Marks a placeholder box as replacing a shape that failed to load, unlike the box of an entity with no model. */
export function asMissingShape(box: Object3D, reason: string): Object3D {
  missingShapes.set(box, reason);
  return box;
}

/** Why the shape is missing, in whole sentences. */
export const missingShapeOf = (object: Object3D): string | undefined => missingShapes.get(object);
