import { Matrix4, ObjectLoader, Vector3 } from 'three';
import { asObject, asString, type JsonObject } from '../../../core/document/json';
import type { ModelFile } from '../../../core/io/import/services';
import { nodesIn, Tables, withoutNulls } from '../../../core/io/import/tables';
import { gltfCreditsIn, withGltfCredits } from '../../../core/model/credits/gltf-credits';
import { readMatrix } from '../../../core/model/scene-format/scene-transform';
import { meshLoader, placedNodes, type MeshResult } from '../model/meshes';
import { readDescription } from '../model/read-description';
import { filenameOf, RobotContent } from '../model/robot-content';
import { withArguments, type RobotOptions } from '../model/urdf/arguments';
import { RobotFiles, whyNotFound } from '../model/urdf/robot-files';

/**
 * A URDF or xacro file as an Object document, whose root has the joint table.
 * @param convert Reads one of its meshes.
 */
export async function readRobot(
  file: ModelFile,
  options: RobotOptions,
  convert: (path: string) => Promise<JsonObject>,
): Promise<JsonObject> {
  const { path, warn } = file;
  const { arguments: given = {}, isUpright } = options;
  const files = new RobotFiles(file.assets, options);
  const description = await readDescription(path, given, files);
  description.warnings.forEach(warn);

  const credits: JsonObject[] = [];
  const load = meshLoader(files, async (mesh) => {
    const model = await convert(mesh);
    credits.push(...nodesIn(asObject(model.object)).flatMap(({ userData }) => gltfCreditsIn(userData)));
    return model;
  });
  const [meshes, textures] = [new Map<string, MeshResult>(), new Map<string, string | undefined>()];
  for (const { geometry, paint } of description.links.flatMap((link) => [...link.visuals, ...link.collisions])) {
    const filename = filenameOf(geometry);
    if (filename && !meshes.has(filename)) {
      const mesh = await load(filename, path);
      meshes.set(filename, mesh);
      if ('problem' in mesh) warn(`${mesh.problem} A box stands in for it.`);
    }
    if (paint?.texture && !textures.has(paint.texture)) {
      const search = await files.find(paint.texture, path);
      textures.set(paint.texture, search.path);
      if (!search.path) warn(`${whyNotFound(paint.texture, search)} That texture is left out.`);
    }
  }

  const sources = { mesh: (name: string) => meshes.get(name)!, texture: (name: string) => textures.get(name) };
  const name = description.name || file.stem.replace(/\.urdf$/i, '');
  const json = new RobotContent(description, sources).write(
    name,
    new Matrix4().makeRotationX(isUpright ? -Math.PI / 2 : 0),
  );
  const root = asObject(json.object);
  root.matrix = readMatrix(root).with(13, depthBelowGround(json));
  root.userData = { ...withGltfCredits(root.userData, credits), urdf: path, ...withArguments(() => undefined, given) };
  // The images have been found already, and their links start at the document.
  const tables = new Tables({ json }, { ...file, path: '' });
  for (const node of nodesIn(root)) await tables.adopt(node);
  const metadata = { version: 4.5, type: 'Object', generator: 'Scenewright' };
  return { metadata, ...tables.toJson(), object: withoutNulls(root) };
}

/** How far the lowest vertex, of a wheel or a foot, hangs below the origin. To a micrometer. */
function depthBelowGround(content: JsonObject): number {
  const [geometries, point] = [new ObjectLoader().parseGeometries(content.geometries, {}), new Vector3()];
  let lowest = 0;
  for (const { node, matrix } of placedNodes(asObject(content.object))) {
    const positions = geometries[asString(node.geometry)]?.getAttribute('position');
    for (let i = 0; i < (positions?.count ?? 0); i++)
      lowest = Math.min(lowest, point.fromBufferAttribute(positions!, i).applyMatrix4(matrix).y);
  }
  return Number(Math.abs(lowest).toFixed(6));
}
