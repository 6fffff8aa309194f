import { getOrInsert } from '../../collections';
import { decodeFile } from '../../document/encoding';
import { formatPath } from '../../document/json';
import { locatePaths } from '../../document/locate';
import { messageOf } from '../../errors';
import { entriesOf } from '../components/component';
import { nodesWithUserData } from '../components/context';
import { script } from '../components/script';
import { isRemotePath, joinPath, locateUrl, type AssetSource } from '../files/assets';
import type { OpenFile } from '../formats/open';
import { componentLinks } from '../links';
import { innermostNode, labelOf, warningAt, type Diagnostic, type Format } from '../nodes/format';
import { instanceMarkOf } from '../nodes/instances';
import { ancestry } from '../nodes/placement';
import { findProject } from '../world-format/project';
import { contentDiagnostics } from './content-diagnostics';
import type { Problem } from './problem';
import { projectDiagnostics } from './project-diagnostics';
import { schemaErrors, type Schemas } from './schema-errors';
import { stockDiagnostics } from './stock-diagnostics';

const MAX_PROBLEMS = 1000;

/** A scene with its prefab instances expanded. A stored record has the same handle in it. */
export interface Expanded {
  format: Format;
  diagnostics(): Diagnostic[];
}

/** Everything that is wrong with a readable file. It runs none of the file's code. */
export async function checkFile(
  file: OpenFile,
  schemas: Schemas,
  assets: AssetSource,
  expanded?: Expanded,
): Promise<Problem[]> {
  const { format, document } = file;
  const view = expanded?.format ?? format;
  const tooNew = format.whyReadOnly?.();
  if (tooNew) {
    const [range] = locatePaths(document.utf8(), [['schemaVersion']]);
    return [{ severity: 'error', message: tooNew, range: range! }];
  }
  const fromOtherFiles = [
    ...(await missingFiles(view, assets)),
    ...(await projectDiagnostics(format, assets)),
    ...(await scriptFileDiagnostics(view, assets)),
  ];
  // No `await` follows, so all positions come from one state of the document.
  const fromSchema = new Set(schemaDiagnostics(format, schemas));
  const ofView = [...contentDiagnostics(view), ...(expanded?.diagnostics() ?? []), ...fromOtherFiles];
  const diagnostics = [
    ...fromSchema,
    ...(expanded ? inStoredFile(format, view, ofView) : ofView),
    ...stockDiagnostics(format),
  ]
    .filter(({ record }) => format.tree.find(record.handle) === record)
    .sort((a, b) => a.severity.localeCompare(b.severity))
    .slice(0, MAX_PROBLEMS);
  if (!diagnostics.length) return [];

  const paths = diagnostics.map(({ record, path }) => [...format.tree.pathOf(record), ...path]);
  const ranges = locatePaths(document.utf8(), paths);
  return diagnostics
    .map((diagnostic, i) => ({
      severity: diagnostic.severity,
      message: diagnostic.message,
      range: ranges[i]!,
      node: format.isNode(diagnostic.record) ? labelOf(format, diagnostic.record) : undefined,
      fromSchema: fromSchema.has(diagnostic),
      missingFile: diagnostic.missingFile,
      lostOverride: diagnostic.lostOverride,
    }))
    .sort((a, b) => a.range.start.line - b.range.start.line || a.range.start.column - b.range.start.column);
}

/** What is wrong inside a prefab is reported once, at its first instance. */
function inStoredFile(format: Format, view: Format, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const told = new Set<string>();
  return diagnostics.flatMap((diagnostic) => {
    const { record, severity } = diagnostic;
    if (view.tree.find(record.handle) !== record) return [];
    const own = format.tree.find(record.handle);
    if (own) return { ...diagnostic, record: own };
    const instance = view.isNode(record)
      ? ancestry(view, record).find(({ handle }) => format.tree.find(handle))
      : undefined;
    const source = instance && instanceMarkOf(instance.value)?.path;
    const message = `In ${source ?? 'a prefab'}: ${diagnostic.message}`;
    if (told.size === told.add(message).size) return [];
    const path = [format.kind === 'scene' ? 'threeppAsset' : 'prefabRef'];
    return { severity, message, record: format.tree.find((instance ?? view.root).handle)!, path };
  });
}

export function schemaDiagnostics(format: Format, schemas: Schemas): Diagnostic[] {
  return schemaErrors(schemas, format.kind, format.tree.root.value)
    .slice(0, MAX_PROBLEMS)
    .map(({ path, complaint }) => {
      const place = innermostNode(format, path);
      const owner = place.record.parent ? `"${labelOf(format, place.record)}"` : '';
      const subject = [formatPath(place.path), owner].filter(Boolean).join(' of ') || 'The file';
      return { ...place, severity: 'error', message: `${subject} ${complaint}. Correct it in the text.` };
    });
}

/** Stored values that the fields of a script file cannot take. */
async function scriptFileDiagnostics(format: Format, assets: AssetSource): Promise<Diagnostic[]> {
  const texts = new Map<string, Promise<string>>();
  const read = async (file: string) => decodeFile(await assets.read(file)).text;
  const diagnostics: Diagnostic[] = [];
  for (const record of nodesWithUserData(format)) {
    const entries = entriesOf(format, record);
    const file = script.linkedFile(entries);
    if (!file || !script.storedFields(entries).size) continue;
    // A file that cannot be read has no fields. One that is missing has a diagnostic of its own.
    const text = await getOrInsert(texts, file, () => read(file).catch(() => ''));
    for (const problem of script.problems(entries, text))
      diagnostics.push(warningAt(record, ['userData', 'scriptFields'], `"${labelOf(format, record)}": ${problem}`));
  }
  return diagnostics;
}

async function missingFiles(format: Format, assets: AssetSource): Promise<Diagnostic[]> {
  const ownLinks = format.links();
  const root = format.kind === 'scene' || !ownLinks.length ? '' : (await findProject(assets)).root;
  const links = [
    ...ownLinks.map((link) => ({ link, path: isRemotePath(link.file) ? link.file : joinPath(root, link.file) })),
    ...componentLinks(format).map((link) => ({ link, path: link.file })),
  ];
  // A table entry links by URL, and a node by path.
  const urls = new Set(links.filter(({ link }) => link.record.kind === 'entry').map(({ path }) => path));
  const exists = async (path: string) =>
    urls.has(path) ? (await locateUrl(assets, path)) !== undefined : assets.exists(path);
  const paths = [...new Set(links.map(({ path }) => path))];
  const found = new Map(await Promise.all(paths.map(async (path) => [path, await exists(path)] as const)));
  // An entry may be missing because its archive is damaged, which only a read tells.
  const inArchives = paths.filter((path) => !found.get(path) && path.includes('|'));
  const whyUnread = async (path: string): Promise<string> =>
    (await assets.exists(path.split('|')[0]!)) ? assets.read(path).then(() => '', messageOf) : '';
  const reasons = new Map(await Promise.all(inArchives.map(async (path) => [path, await whyUnread(path)] as const)));
  return links
    .filter(({ path }) => !found.get(path))
    .map(({ link: { record, path, file, meanwhile } }) => {
      const owner = format.isNode(record) ? `"${labelOf(format, record)}"` : `The ${format.kind}`;
      if (reasons.get(file))
        return warningAt(record, path, `${owner} uses ${file}. ${reasons.get(file)} ${meanwhile}.`);
      const [problem, remedy] = isRemotePath(file)
        ? ['is on the network', 'Use a local copy']
        : ['was not found', 'Restore the file or correct the path'];
      const message = `${owner} uses ${file}, which ${problem}. ${meanwhile}, and the reference is kept when you save. ${remedy}.`;
      return { ...warningAt(record, path, message), missingFile: file };
    });
}
