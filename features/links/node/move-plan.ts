// Works out what a move of files must change in the documents around them. It writes nothing.
import path from 'node:path';
import { sameBytes } from '../../../core/document/bytes';
import { messageOf, UserError } from '../../../core/errors';
import { classProblem } from '../../../core/model/components/script-fields';
import { extensionOf, stemOf } from '../../../core/model/files/asset-kinds';
import type { FileAccess } from '../../../core/model/files/assets';
import type { OpenFile } from '../../../core/model/formats/open';
import type { StoredText } from '../../../core/model/links';
import { labelOf, type Format } from '../../../core/model/nodes/format';
import { findProject, PROJECT_FILE } from '../../../core/model/world-format/project';
import { DOCUMENT_EXTENSIONS, hasDocumentName, mayLinkTo, openDocument } from './documents';
import {
  assetsBesideIn,
  cachedRealPaths,
  isFileIn,
  keyOf,
  Moves,
  realEntryOf,
  resolveLink,
  type Workspace,
} from './files';
import { findMentioning, inlineMentionsIn, mentionsIn, readText } from './mentions';
import { projectFileAfter } from './project-file';
import { canLinkTo, instancesIn, linksOf, type StoredLink } from './stored-links';
import type { Rewrite } from './write-all';

export const setLinks = ({ document }: OpenFile, label: string, changes: readonly StoredText[]) =>
  document.edit(label, (draft) => changes.forEach(({ record, path, text }) => draft.set(record, path, text)));

const isProjectFile = (file: string): boolean => keyOf(path.basename(file)) === PROJECT_FILE;

/** Paths are those from before the move, unless they say otherwise. */
export class MovePlan {
  readonly rewrites: Rewrite[] = [];
  /** The documents that the move leaves broken, and why. */
  readonly obstacles = new Set<string>();
  /** What the user has to correct in models and scripts. */
  readonly warnings = new Set<string>();
  /** Without any, the workspace is not one of ours, and its scripts are no concern. */
  private hasDocuments = false;
  private readonly realOf = cachedRealPaths();
  private readonly realMoves: Promise<Moves>;
  private readonly before: FileAccess;
  private readonly after: FileAccess;
  /** By script, the documents that run it. Its paths start at their folders too. */
  private readonly runners = new Map<string, string[]>();

  /** @param hasMoved Whether `workspace` has the files where they are after the move. */
  constructor(
    private readonly moves: Moves,
    private readonly workspace: Workspace,
    private readonly hasMoved: boolean,
  ) {
    const realPairs = moves.pairs.map(async ([from, to]) => [await realEntryOf(from), await realEntryOf(to)] as const);
    this.realMoves = Promise.all(realPairs).then(
      (pairs) => new Moves(pairs),
      () => moves,
    );
    this.before = hasMoved ? moves.reversed.over(workspace) : workspace;
    const after = hasMoved ? workspace : moves.over(workspace);
    // A world finds its prefabs through the project file as it will be.
    const read = async (file: string) => this.rewrites.find((each) => each.file === file)?.after ?? after.read(file);
    this.after = { isFile: (file) => after.isFile(file), list: (folder) => after.list(folder), read };
  }

  /** @param isElsewhere Whether the caller has the document, by its path after the move, and will ask `changesFor`. */
  async addFiles(isElsewhere: (file: string) => boolean = () => false): Promise<this> {
    const { moves } = this;
    const files = (await this.findOnce()).sort((a, b) => Number(isProjectFile(b)) - Number(isProjectFile(a)));
    const mayLink = mayLinkTo(moves.pairs.map(([from]) => from));
    const movesRoot = moves.pairs.flat().some(isProjectFile);
    for (const file of files.filter((each) => !isElsewhere(moves.apply(each)))) {
      const isWanted = (text: string): boolean => movesRoot || moves.apply(file) !== file || mayLink(text);
      this.hasDocuments ||= hasDocumentName(file);
      const before = await this.attempt(file, () => this.read(file));
      const after = before && (await this.rewritten(file, before, isWanted));
      if (after && !sameBytes(before, after)) this.rewrites.push({ file: moves.apply(file), before, after });
    }
    return this;
  }

  /** Call it last, since it needs to know the documents that run each script. */
  async addMentions(): Promise<this> {
    for (const found of this.hasDocuments ? await findMentioning(this.workspace) : []) {
      const file = this.hasMoved ? this.moves.reversed.apply(found) : found;
      const text = await readText(this.before, file).catch(() => '');
      const runners = this.runners.get(keyOf(file)) ?? [];
      for (const name of mentionsIn(file, text))
        for (const start of [file, ...runners]) await this.checkMention(this.show(file), name, start);
      const [stem, newStem] = [stemOf(file), stemOf(this.moves.apply(file))];
      const problem = runners.length && !classProblem(text, stem) && classProblem(text, newStem);
      if (problem) this.warnings.add(`${this.show(file)} no longer has the name of its class. ${problem}`);
    }
    return this;
  }

  /** The texts that keep a document's links leading to the same files. */
  async changesFor(format: Format, file: string): Promise<StoredText[]> {
    const { moves, before, after } = this;
    this.hasDocuments = true;
    const [old, next] = await Promise.all([linksOf(format, file, before), linksOf(format, moves.apply(file), after)]);
    const changes: StoredText[] = [];
    for (const [i, link] of old.entries()) {
      if (extensionOf(link.target) === 'py') this.noteRunner(link.target, file);
      const [wanted, { target: reached, start }] = [await this.placeOf(link), next[i]!];
      // A rename that changes only case must reach the link, which other systems read too.
      if (wanted === reached || (wanted === link.target && keyOf(wanted) === keyOf(reached))) continue;
      // The move has mended this link.
      if (!(await isFileIn(before, link.target)) && (await isFileIn(after, reached))) continue;
      const text = link.textFor(wanted, start);
      // The link stays, so that Problems lists it and a move back mends it.
      if (!canLinkTo(link, wanted))
        this.obstacles.add(`${this.show(file)} uses ${link.text}, and cannot use it as ${path.basename(wanted)}.`);
      else if (text !== link.text) changes.push({ ...link, text });
    }
    const readOnly = changes.length && format.whyReadOnly?.();
    if (readOnly) {
      this.refuse(file, readOnly);
      return [];
    }

    await this.checkProject(format, file);
    for (const { record, name } of inlineMentionsIn(format))
      await this.checkMention(`The script of "${labelOf(format, record)}" in ${this.show(file)}`, name, file);
    return changes;
  }

  /** A document's bytes with its links updated. Nothing for any other file. */
  rewritten(file: string, bytes: Uint8Array, isWanted?: (text: string) => boolean) {
    return this.attempt(file, async () => {
      if (isProjectFile(file) && isProjectFile(this.moves.apply(file)))
        return projectFileAfter(this.moves, file, bytes, this.before);
      const opened = await openDocument(file, bytes, isWanted);
      if (opened) setLinks(opened, '', await this.changesFor(opened.format, file));
      return opened?.document.bytes();
    });
  }

  private read(file: string): Promise<Uint8Array | undefined> {
    return this.before.read(file).catch((error: unknown) => {
      if (hasDocumentName(file)) throw new UserError(`It cannot be read. ${messageOf(error)}`);
      return undefined;
    });
  }

  private attempt<T>(file: string, work: () => Promise<T>): Promise<T | undefined> {
    return work().catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      return void this.refuse(file, error.message);
    });
  }

  private refuse(file: string, reason: string): void {
    this.obstacles.add(`The links in ${this.show(file)} cannot be updated. ${reason}`);
  }

  /** Where a link must lead afterward. It may reach the moved file through a symbolic link. */
  private async placeOf({ target, start }: StoredLink): Promise<string> {
    if (this.moves.apply(target) !== target) return this.moves.apply(target);
    const real = await this.realOf(target);
    const moved = (await this.realMoves).apply(real);
    if (moved === real) return target;
    const beside = path.resolve(target, path.relative(real, moved));
    return (await this.realOf(beside)) === moved
      ? beside
      : path.resolve(start, path.relative(await this.realOf(start), moved));
  }

  /** The JSON files and archives. Of several ways to one through symbolic links, the direct one counts. */
  private async findOnce(): Promise<string[]> {
    const found = new Map<string, string>();
    for (const file of await this.workspace.find(DOCUMENT_EXTENSIONS)) {
      const real = await this.realOf(file);
      if (!found.has(real) || real === file) found.set(real, file);
    }
    return [...found.values()].map((file) => (this.hasMoved ? this.moves.reversed.apply(file) : file));
  }

  private noteRunner(script: string, document: string): void {
    this.runners.set(keyOf(script), [...new Set([...(this.runners.get(keyOf(script)) ?? []), document])]);
  }

  private async checkProject(format: Format, file: string): Promise<void> {
    const hasProject = async (files: FileAccess, at: string) => (await findProject(assetsBesideIn(files, at))).hasFile;
    if (
      format.kind !== 'scene' &&
      (await hasProject(this.before, file)) &&
      !(await hasProject(this.after, this.moves.apply(file)))
    )
      this.warnings.add(`${this.show(file)} is no longer below an ${PROJECT_FILE}, so Bloom will not find its files.`);
    const old = await instancesIn(format, file, this.before);
    const next = await instancesIn(format, this.moves.apply(file), this.after);
    for (const [i, { id, target }] of old.entries())
      if (target && keyOf(this.moves.apply(target)) !== keyOf(next[i]!.target ?? ''))
        this.obstacles.add(
          `${this.show(file)} loses its prefab "${id}". A prefab is a .prefab.json directly in the folder that prefabsDir names in ${PROJECT_FILE}.`,
        );
  }

  /** @param start A file whose folder the name may start at. */
  private async checkMention(subject: string, name: string, start: string): Promise<void> {
    const [target, reached] = [start, this.moves.apply(start)].map((each) => resolveLink(path.dirname(each), name));
    if (keyOf(this.moves.apply(target!)) === keyOf(reached!)) return;
    if ((await isFileIn(this.before, target!)) && !(await isFileIn(this.after, reached!)))
      this.warnings.add(`${subject} names ${name}, which no longer leads to ${this.show(target!)}. Correct it there.`);
  }

  private show(file: string): string {
    return this.workspace.show(this.moves.apply(file));
  }
}
