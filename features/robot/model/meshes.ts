// The mesh files of a description, each as a flat list of parts.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { getOrInsert } from '../../../core/collections';
import { fromUtf8 } from '../../../core/document/bytes';
import { asList, asObject, asString, isObject, type JsonObject } from '../../../core/document/json';
import { messageOf } from '../../../core/errors';
import { extensionOf } from '../../../core/model/files/asset-kinds';
import { readMatrix } from '../../../core/model/scene-format/scene-transform';
import { isRobotFile } from './urdf/arguments';
import { whyNotFound, type RobotFiles } from './urdf/robot-files';

export interface MeshFile {
  /** The Object document that the parts' geometries and materials are in. */
  content: JsonObject;
  parts: ReturnType<typeof placedNodes>;
  /** Whether the file has materials of its own. If not, the URDF's material is used. */
  hasMaterials: boolean;
}

/** A mesh, or why there is none. */
export type MeshResult = MeshFile | { problem: string };

/** @param convert Reads a model as an Object document. */
export function meshLoader(files: RobotFiles, convert: (path: string) => Promise<JsonObject>) {
  const byPath = new Map<string, Promise<MeshFile>>();

  async function load(path: string): Promise<MeshFile> {
    if (isRobotFile(path)) throw new Error(`${path} is a robot, and not a mesh.`);
    const content = await convert(path);
    const extension = extensionOf(path);
    const text = /^(dae|obj)$/.test(extension) ? fromUtf8(await files.assets.read(path)).replaceAll('\0', '') : '';
    // ROS takes a mesh's numbers as they are, so the turn that stood a Z-up Collada file upright is taken back.
    const top = new Matrix4().makeRotationX(/<up_axis>\s*Z_UP/.test(text) ? Math.PI / 2 : 0);
    const hasMaterials = extension === 'obj' ? /^mtllib/m.test(text) : !/^(stl|ply)$/.test(extension);
    // Modeling programs leave lights and cameras in their exports.
    const parts = placedNodes(asObject(content.object), top).filter(({ node }) => asString(node.type).endsWith('Mesh'));
    return { content, parts, hasMaterials };
  }

  return async (name: string, owner: string): Promise<MeshResult> => {
    const { path, lookedIn } = await files.find(name, owner);
    if (!path) return { problem: whyNotFound(name, { lookedIn }) };
    return getOrInsert(byPath, path, () => load(path)).catch((error: unknown) => ({ problem: messageOf(error) }));
  };
}

export const childrenIn = (node: JsonObject): JsonObject[] => asList(node.children).filter(isObject);

/** `node` and all below it, parents first, each with its world matrix. */
export function placedNodes(node: JsonObject, above = new Matrix4()): { node: JsonObject; matrix: Matrix4 }[] {
  const matrix = new Matrix4().fromArray(readMatrix(node)).premultiply(above);
  return [{ node, matrix }, ...childrenIn(node).flatMap((child) => placedNodes(child, matrix))];
}
