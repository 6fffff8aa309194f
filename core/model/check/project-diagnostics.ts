// What is wrong between a world or prefab and the project around it.
import { asString } from '../../document/json';
import type { AssetSource } from '../files/assets';
import { isRelativePath } from '../links';
import { labelOf, warningAt, type Diagnostic, type Format, type Node } from '../nodes/format';
import { isBox } from '../world-format/entities';
import { cycleUnder, describeChain, MAX_PREFAB_PARTS, partCount, partsIn, reachedFrom } from '../world-format/prefabs';
import {
  findProject,
  folderWith,
  linkOf,
  PROJECT_FILE,
  readPrefabs,
  type Prefabs,
  type Project,
} from '../world-format/project';

type Verdict = Pick<Diagnostic, 'severity' | 'message'> | undefined;

export async function projectDiagnostics(format: Format, assets: AssetSource): Promise<Diagnostic[]> {
  if (format.kind === 'scene') return [];
  const { root } = format;
  const project = await findProject(assets);
  const diagnostics = project.problems.map((message) => warningAt(root, [], message));
  if (!project.hasFile) diagnostics.push(...(await misplacedRoot(format, project, assets)));
  const instances = format.childrenOf(root).filter((node) => format.typeOf(node).role === 'prefab');
  if (!instances.length) return diagnostics;

  const prefabs = await readPrefabs(assets, project);
  const ownId = format.kind === 'prefab' ? format.idOf(root) : undefined;
  if (ownId) prefabs.set(ownId, root.value);
  const verdicts = new Map<string, Verdict>();
  for (const record of instances) {
    const id = asString(record.value.prefabRef);
    if (!verdicts.has(id))
      verdicts.set(id, problemOf(id, ownId, prefabs) ?? (await missingModel(id, prefabs, project, assets)));
    const verdict = verdicts.get(id);
    if (verdict) diagnostics.push(diagnosticAt(format, record, verdict));
  }
  return diagnostics;
}

/** Reports a prefab's instances of itself, the one cycle that shows without reading other files. */
export function selfInstances(format: Format): Diagnostic[] {
  const id = format.kind === 'prefab' && format.idOf(format.root);
  if (!id) return [];
  const prefabs = new Map([[id, format.root.value]]);
  const instances = format.childrenOf(format.root).filter(({ value }) => value.prefabRef === id);
  return instances.map((record) => diagnosticAt(format, record, problemOf(id, id, prefabs)!));
}

function diagnosticAt(format: Format, record: Node, { severity, message }: NonNullable<Verdict>): Diagnostic {
  const subject = `"${labelOf(format, record)}" uses the prefab "${asString(record.value.prefabRef)}"`;
  return { record, path: ['prefabRef'], severity, message: `${subject}, ${message}` };
}

/** Reports a world with no project file whose paths start in a folder above it. Only its first link is checked. */
async function misplacedRoot(format: Format, project: Project, assets: AssetSource): Promise<Diagnostic[]> {
  const [link] = format.links();
  if (!link || !isRelativePath(link.file) || (await assets.exists(linkOf(project, link.file)))) return [];
  const folder = await folderWith(assets, link.file);
  if (!folder) return [];
  const message = `${link.file} is in ${folder}, but this ${format.kind}'s paths do not start there. To make them, put a file ${PROJECT_FILE} there that holds {}.`;
  return [warningAt(link.record, link.path, message)];
}

function problemOf(id: string, ownId: string | undefined, prefabs: Prefabs): Verdict {
  const chains = reachedFrom(id, prefabs);
  const back = ownId === undefined ? undefined : chains.get(ownId);
  const cycle = back ? [ownId!, ...back] : cycleUnder(id, prefabs);
  if (cycle) {
    const message = `which closes a cycle: ${describeChain(cycle)}. Bloom skips that branch. Remove one of those instances.`;
    return { severity: back ? 'error' : 'warning', message };
  }
  const [missing, chain] = [...chains].find(([reached]) => !prefabs.has(reached)) ?? [];
  if (!chain) {
    const message = `which makes more than ${MAX_PREFAB_PARTS} parts. What is past that is shown as boxes. Split the prefab.`;
    return partCount(id, prefabs) > MAX_PREFAB_PARTS ? { severity: 'warning', message } : undefined;
  }
  const problem = missing === id ? 'which was not found' : `which needs "${missing}", and that was not found`;
  const message = `${problem}. It is shown as a box, and the reference is kept when you save. Restore the prefab or correct the id.`;
  return { severity: 'warning', message };
}

async function missingModel(id: string, prefabs: Prefabs, project: Project, assets: AssetSource): Promise<Verdict> {
  const children = partsIn([id], prefabs);
  const refs = children.filter((child) => !isBox(child) && !child.prefabRef).map(({ modelRef }) => asString(modelRef));
  for (const ref of new Set(refs)) {
    if (!ref || (await assets.exists(linkOf(project, ref)))) continue;
    const message = `whose model ${ref} was not found. That part is shown as a box. Restore the file or edit the prefab.`;
    return { severity: 'warning', message };
  }
  return undefined;
}
