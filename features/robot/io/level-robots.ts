// Adds to a built level the URDFs and meshes that Play reads: for a robot that its document does not hold whole, and
// for scripts' `URDFLoader`.
import { fromUtf8, toUtf8 } from '../../../core/document/bytes';
import { asList, asString, type Json, type JsonObject } from '../../../core/document/json';
import { messageOf, UserError } from '../../../core/errors';
import { textOf } from '../../../core/io/import/text';
import type { LevelDraft } from '../../../core/io/level-steps';
import { entriesOf } from '../../../core/model/components/component';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import { folderOf, normalPath, type AssetSource } from '../../../core/model/files/assets';
import { labelOf, nodesUnder, type Node } from '../../../core/model/nodes/format';
import { modelConverter } from '../../../core/scene/models/converted';
import { articulation } from '../model/components';
import { describeRobot, type RobotDescription } from '../model/description';
import { meshLoader } from '../model/meshes';
import { tableByNames } from '../model/new-table';
import { readLinkedDescription } from '../model/read-description';
import { filenameOf } from '../model/robot-content';
import { argumentSetsIn, loadsRobots, looseMeshesIn } from '../model/script-robots';
import { isRobot, needsDescription, tableOf } from '../model/table';
import { argumentsOf, isRobotFile } from '../model/urdf/arguments';
import { withFetching, xacroFilesOf } from '../model/urdf/file-cache';
import { RobotFiles } from '../model/urdf/robot-files';

/** Reads a robot as Play will, from the source's files or from the built level's. */
type Reading = (files: RobotFiles, path: string) => Promise<void>;

/** All that is read of a mesh's own text, once it is converted. */
const MESH_FACTS = /<up_axis>\s*Z_UP|^mtllib/gm;
const PACKAGE_NAME = /<name>\s*[^<\s]+/g;

export async function addRobots(level: LevelDraft): Promise<void> {
  const { format, graph, scripts } = level;
  for (const node of nodesUnder(format)) {
    // A node may link to a URDF as to any other model.
    const parts = graph.partsOf(graph.objectOf(node.handle)!).map(({ userData }) => userData.missingMesh as Json);
    const reason = [format.entryOf(node, 'missingMesh'), ...parts].map(asString).find(Boolean);
    if (reason)
      throw new UserError(
        `"${labelOf(format, node)}" would be a box. ${reason} Restore the file, then re-import the robot.`,
      );
    if (isRobot(format, node)) await addRobot(level, node);
  }

  if (!loadsRobots(scripts.texts)) return;
  for (const { link, source, bytes } of scripts.files.filter((file) => isRobotFile(file.link))) {
    for (const given of argumentSetsIn(scripts.texts)) {
      await addRead(level, source, link, async (files, path) => {
        const caches = xacroFilesOf(files);
        // The script may never load it with these arguments. If it does, it gets the error.
        const description = await withFetching(() => describeRobot({ path, text: textOf(bytes) }, given, caches)).catch(
          () => undefined,
        );
        if (description) await readMeshes(files, meshesOf(description, true), path);
      });
    }
  }
  const loose = looseMeshesIn(
    scripts.texts,
    scripts.files.map(({ link }) => link),
  );
  for (const { link, source } of scripts.files.filter(
    (file) => loose.includes(file.link) && !/\.json$/i.test(file.link),
  ))
    await addRead(level, source, link, (files, path) => readMeshes(files, [path], ''));
}

async function addRobot(level: LevelDraft, node: Node): Promise<void> {
  const { format } = level;
  const [entries, table] = [entriesOf(format, node), tableOf(node)];
  const source = asString(entries('urdf'));
  if (!source || !needsDescription(table, articulation.isOn(entries))) return;
  const link = await addRead(level, source, undefined, async (files, path) => {
    const description = await readLinkedDescription(path, argumentsOf(entries), files);
    const { links }: JsonObject = table ?? tableByNames(format, node, description);
    await readMeshes(files, meshesOf(description, !asList(links).length), path);
  });
  level.setEntry(node, 'urdf', link);
  level.needs.add('play');
}

const meshesOf = ({ links }: RobotDescription, hasVisuals: boolean): string[] =>
  links
    .flatMap(({ visuals, collisions }) => [...(hasVisuals ? visuals : []), ...collisions])
    .flatMap(({ geometry }) => filenameOf(geometry) || []);

async function readMeshes(files: RobotFiles, names: readonly string[], owner: string): Promise<void> {
  const load = meshLoader(files, modelConverter(files.assets)!);
  for (const name of new Set(names)) {
    const mesh = await load(name, owner);
    if ('problem' in mesh) throw new UserError(`${owner || name}: ${mesh.problem}`);
  }
}

/**
 * Adds the files that `reading` reads, laid out as they lie around `source`.
 * @param fixed The link that `source` already has, if it has one.
 * @returns Its link.
 */
async function addRead(
  level: LevelDraft,
  source: string,
  fixed: string | undefined,
  reading: Reading,
): Promise<string> {
  const [read, meshes] = [new Map<string, Uint8Array>(), new Set<string>()];
  const assets: AssetSource = {
    ...level.assets,
    async read(path) {
      const bytes = await level.assets.read(path);
      read.set(normalPath(path), bytes);
      return bytes;
    },
    readModel: (path) => (meshes.add(normalPath(path)), level.assets.readModel(path)),
  };
  await reading(new RobotFiles(assets), source);

  const isManifest = (path: string): boolean => fileNameOf(path) === 'package.xml';
  const used = [...new Set([normalPath(source), ...meshes, ...read.keys()])].filter((path) => !isManifest(path));
  const texts = [...read].flatMap(([path, bytes]) => (meshes.has(path) || isManifest(path) ? [] : fromUtf8(bytes)));
  // The search for a package reads the manifests of others too.
  const isNamed = (name: string | undefined): boolean =>
    texts.some((text) => text.includes(`://${name}/`) || text.includes(`find ${name})`));
  const manifests = [...read].filter(
    ([path, bytes]) => isManifest(path) && isNamed(/<name>\s*([^<\s]+)/.exec(fromUtf8(bytes))?.[1]),
  );
  const all = [...used, ...manifests.map(([path]) => path)];
  const linkOf = layoutOf(level, all, fixed, isNamed);

  for (const path of all) {
    const bytes = read.get(path);
    const only = (facts: RegExp) => toUtf8([...new Set(fromUtf8(bytes!).replaceAll('\0', '').match(facts))].join('\n'));
    if (meshes.has(path)) await level.addConverted(linkOf(path), path);
    if (!bytes) continue;
    // A comment often says where on the disk the file was generated.
    const bare = () => toUtf8(textOf(bytes).replace(/<!--.*?-->/gs, (comment) => comment.replace(/[^\n]/g, '')));
    level.add(
      linkOf(path),
      meshes.has(path) ? only(MESH_FACTS) : isManifest(path) ? only(PACKAGE_NAME) : bare(),
      'models',
    );
  }
  const link = linkOf(normalPath(source));
  level.check((built) =>
    reading(new RobotFiles(built), link).catch((error: unknown) => {
      throw new UserError(
        `${source} would not find its files in the built level. Move the robot into the project, and name its files by relative paths or by package. ${messageOf(error)}`,
      );
    }),
  );
  return link;
}

/** @param sources The robot's own file first. */
function layoutOf(
  level: LevelDraft,
  sources: readonly string[],
  fixed: string | undefined,
  isPackage: (name: string) => boolean,
): (source: string) => string {
  const [own = ''] = sources;
  if (fixed === undefined ? sources.every((each) => level.linkFor(each) === each) : normalPath(fixed) === own)
    return (each) => each;
  let [from, to] = [folderOf(own), folderOf(fixed ?? '')];
  const parentOf = (folder: string): string => folderOf(folder.slice(0, -1));
  while (from && !sources.every((each) => each.startsWith(from))) [from, to] = [parentOf(from), parentOf(to)];
  const name = fileNameOf(from.slice(0, -1));
  if (fixed === undefined) to = folderOf(level.linkFor(`/${from}_`)) + (isPackage(name) ? `${name}/` : '');
  return (each) => (from ? to + each.slice(from.length) : level.linkFor(each));
}
