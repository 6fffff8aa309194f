// Reads the scenes that a document links to, and those that they link to.
import { getOrInsert, groupBy } from '../collections';
import { sameBytes } from '../document/bytes';
import { asList, asObject, isObject, type JsonObject } from '../document/json';
import { MAX_NODE_DEPTH } from '../document/limits';
import { parseFile } from '../document/parse';
import { UserError } from '../errors';
import { folderOf, isRemotePath, joinPath, normalPath, type AssetSource } from '../model/files/assets';
import { isScene, kindOf } from '../model/formats/kind';
import { prefabLinkOf } from '../model/nodes/instances';

/** Prefabs inside prefabs. */
const MAX_NESTING = 32;
/** What the instances of one document may bring. */
export const MAX_EXPANDED_NODES = 500_000;
const MAX_EXPANDED_MEGABYTES = 250;
const MAX_SOURCES = 5000;

/** A scene file that is linked to. */
export interface Source {
  /** From the document's folder. */
  path: string;
  bytes: Uint8Array;
  /** What holds `object` and the tables. Nothing may change it. */
  file: JsonObject;
  /** Of its stored nodes. */
  size: Size;
  links: { path: string; depth: number }[];
}

export interface Size {
  nodes: number;
  characters: number;
  depth: number;
  nesting: number;
}

/** One spelling for each file. */
export const pathOfLink = (link: string, folder = ''): string =>
  isRemotePath(link) ? link : normalPath(joinPath(folder, link));

export const sceneIn = (file: JsonObject): JsonObject => (isScene(file) ? file : asObject(file.scene));

/** Parents first. */
function visitNodes(node: JsonObject, visit: (node: JsonObject, depth: number) => void, depth = 1): void {
  visit(node, depth);
  // A deeper file is refused by its depth.
  if (node.children !== undefined && depth <= MAX_NODE_DEPTH)
    for (const child of asList(node.children)) if (isObject(child)) visitNodes(child, visit, depth + 1);
}

export function nodesOf(top: JsonObject): JsonObject[] {
  const nodes: JsonObject[] = [];
  visitNodes(top, (node) => nodes.push(node));
  return nodes;
}

/** The paths of the scenes that a file's own nodes link to, once for each instance. */
export const linksIn = (file: JsonObject): string[] =>
  nodesOf(asObject(sceneIn(file).object)).flatMap((node) => prefabLinkOf(node) || []);

/** The files as they were at one time. It never changes, so all that is worked out from it stays true. */
export class Sources {
  private readonly sizes = new Map<string, Size | string>();

  /** @param files Nothing for a file that is missing or no scene. Its link is drawn, and reported, as a model's is. */
  constructor(private readonly files: ReadonlyMap<string, Source | undefined> = new Map()) {}

  get paths(): string[] {
    return [...this.files.keys()];
  }

  isRead = (link: string): boolean => this.files.has(pathOfLink(link));
  get = (link: string): Source | undefined => this.files.get(pathOfLink(link));

  /** Whether its files are as `other` has them. */
  isSameAs(other: Sources): boolean {
    return this.paths.every((path) => this.get(path) === other.get(path));
  }

  /** With these links too. */
  async including(links: Iterable<string>, assets: AssetSource): Promise<Sources> {
    const wanted = [...links].filter((link) => !this.isRead(link));
    return wanted.length ? this.read(wanted, assets, new Map(this.files)) : this;
  }

  /** Only these links, as the files are now. */
  refreshed(links: Iterable<string>, assets: AssetSource): Promise<Sources> {
    return this.read([...links], assets, new Map());
  }

  /** The shortest chain of files from a link to one that is wanted. */
  chainTo(link: string, isWanted: (path: string) => boolean): string[] | undefined {
    const chains = new Map([[pathOfLink(link), [pathOfLink(link)]]]);
    for (const [path, chain] of chains) {
      if (isWanted(path)) return chain;
      for (const inner of this.get(path)?.links ?? []) getOrInsert(chains, inner.path, () => [...chain, inner.path]);
    }
    return undefined;
  }

  /** What an instance brings, or why it cannot be expanded. It expands nothing, so a huge one is refused at once. */
  sizeOf(link: string, chain: readonly string[] = []): Size | string {
    const source = this.get(link);
    if (!source) return { nodes: 0, characters: 0, depth: 0, nesting: 0 };
    const { path } = source;
    if (chain.includes(path))
      return `A prefab contains itself: ${[...chain.slice(chain.indexOf(path)), path].join(' → ')}. Delete one of those instances.`;
    const tooNested = `Prefabs are nested more than ${MAX_NESTING} deep in ${chain[0] ?? path}. Unpack some of them.`;
    if (chain.length > 4 * MAX_NESTING) return tooNested;
    return getOrInsert(this.sizes, path, () => {
      const size = { ...source.size };
      for (const link of source.links) {
        const inner = this.sizeOf(link.path, [...chain, path]);
        if (typeof inner === 'string') return inner;
        size.nodes += inner.nodes;
        size.characters += inner.characters;
        size.depth = Math.max(size.depth, link.depth + inner.depth);
        size.nesting = Math.max(size.nesting, inner.nesting + 1);
      }
      return size.nesting > MAX_NESTING ? tooNested : (whyTooLarge(size, path) ?? size);
    });
  }

  /** Why a document's instances, one for each link, are too many to expand. */
  whyTooMany(links: readonly string[]): string | undefined {
    const total = { nodes: 0, characters: 0 };
    for (const [link, { length }] of groupBy(links, (link) => link)) {
      const size = this.sizeOf(link);
      if (typeof size === 'string') continue;
      total.nodes += length * size.nodes;
      total.characters += length * size.characters;
    }
    return whyTooLarge(total, "The scene's prefabs");
  }

  private async read(links: string[], assets: AssetSource, files: Map<string, Source | undefined>): Promise<Sources> {
    for (let wanted = links; wanted.length;) {
      const paths = [...new Set(wanted.map((link) => pathOfLink(link)))].filter((path) => !files.has(path));
      if (files.size + paths.length > MAX_SOURCES)
        throw new UserError(`The scene's prefabs are more than ${MAX_SOURCES} files. Unpack some of them.`);
      const read = await Promise.all(paths.map((path) => readSource(path, assets, this.files.get(path))));
      paths.forEach((path, i) => files.set(path, read[i]));
      wanted = read.flatMap((source) => source?.links.map(({ path }) => path) ?? []);
    }
    return new Sources(files);
  }
}

function whyTooLarge({ nodes, characters }: Pick<Size, 'nodes' | 'characters'>, subject: string): string | undefined {
  if (nodes <= MAX_EXPANDED_NODES && characters <= MAX_EXPANDED_MEGABYTES * 1e6) return undefined;
  const limit = `${MAX_EXPANDED_NODES.toLocaleString('en-US')} nodes or ${MAX_EXPANDED_MEGABYTES} MB`;
  return `${subject} would expand to more than ${limit}. Use fewer instances, or split the scene.`;
}

async function readSource(path: string, assets: AssetSource, known: Source | undefined): Promise<Source | undefined> {
  try {
    const bytes = await assets.read(path);
    if (known && sameBytes(known.bytes, bytes)) return known;
    const { value } = parseFile(bytes);
    if (!isObject(value) || kindOf(value) !== 'scene') return undefined;
    const file = sceneIn(value);
    const size = { nodes: 0, characters: JSON.stringify(file.object).length, depth: 0, nesting: 1 };
    const links: Source['links'] = [];
    visitNodes(asObject(file.object), (node, depth) => {
      size.nodes++;
      size.depth = Math.max(size.depth, depth);
      if (prefabLinkOf(node)) links.push({ path: pathOfLink(prefabLinkOf(node), folderOf(path)), depth });
    });
    return { path, bytes, file, size, links };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
