// Gathers a level's contents, and lays them out as hashed files with a manifest.
import { gzipSync } from 'fflate';
import { getOrInsert, groupBy } from '../../collections';
import { joinBytes } from '../../document/bytes';
import { UserError } from '../../errors';
import type { Part } from '../../io/level-steps';
import { extensionOf } from '../../model/files/asset-kinds';
import { isAbsolutePath, normalPath } from '../../model/files/assets';
import type { Need } from '../../model/needs';
import { LEVEL_VERSION, type Manifest, type Slot } from '../../scene/built-level';
import { hashOf } from '../hash';
import type { BuiltLevel } from './build-level';

interface Content {
  bytes: Uint8Array;
  part: Part;
  /** Set for an image or a sound, which keeps its own bytes. */
  extension?: string;
}

/** A part with more files than this has its small ones bundled. */
const MAX_LOOSE_FILES = 24;
const MAX_SMALL_BYTES = 64_000;
const MAX_BUNDLE_BYTES = 1_000_000;

export class LevelFiles {
  private readonly contents = new Map<string, Content>();
  private readonly links = new Map<string, Content>();
  private readonly models = new Map<string, Content[]>();

  add(link: string, bytes: Uint8Array, part: Part, extension = extensionOf(link)): void {
    const isMedia = (part === 'textures' || part === 'sounds') && /^(?!bin$)[a-z\d]{1,5}$/.test(extension);
    const content = this.content({ bytes, part, ...(isMedia && { extension }) });
    if (getOrInsert(this.links, keyOf(link), () => content) !== content)
      throw new UserError(`Two different files would be ${link} in the built level. Rename one of them.`);
  }

  /** @param pieces From `packDocument`. */
  addModel(link: string, pieces: readonly Uint8Array[]): void {
    this.models.set(
      keyOf(link),
      pieces.map((bytes) => this.content({ bytes, part: 'models' })),
    );
  }

  finish(pieces: readonly Uint8Array[], needs: ReadonlySet<Need>): Pick<BuiltLevel, 'manifest' | 'files'> {
    const document = pieces.map((bytes, i) => this.content({ bytes, part: i ? 'geometry' : 'scene' }));
    const files: BuiltLevel['files'] = new Map();
    const slots = new Map<Content, Slot>();
    const indexes = new Map<string, number>();
    for (const members of this.layOut()) {
      const [{ part, extension }, isBundle] = [members[0]!, members.length > 1];
      const joined = joinBytes(members.map(({ bytes }) => bytes));
      const ending = isBundle ? undefined : extension;
      // zlib's output varies with its version and the processor, and fflate's does not.
      const bytes = ending ? joined : gzipSync(joined, { level: 9, mem: 12, mtime: 0 });
      const name = `${hashOf(bytes)}.${ending ?? 'bin'}`;
      const index = getOrInsert(indexes, name, () => indexes.size);
      files.set(name, { bytes, part });
      let at = 0;
      for (const member of members) slots.set(member, isBundle ? [index, at, (at += member.bytes.length)] : [index]);
    }
    const slotOf = (content: Content): Slot => slots.get(content)!;
    const manifest: Manifest = {
      scenewrightLevel: LEVEL_VERSION,
      needs: [...needs].sort(),
      files: [...files].map(([name, { bytes }]) => [name, bytes.length]),
      document: document.map(slotOf),
      links: Object.fromEntries([...this.links].map(([link, content]) => [link, slotOf(content)])),
      models: Object.fromEntries([...this.models].map(([link, contents]) => [link, contents.map(slotOf)])),
    };
    return { manifest: `${JSON.stringify(manifest)}\n`, files };
  }

  private content(content: Content): Content {
    const known = getOrInsert(this.contents, hashOf(content.bytes), () => content);
    // An image that a script names too is still an image, which drawing downloads without the scripts.
    return known.part === 'scripts' ? Object.assign(known, content) : known;
  }

  /** The contents of each file. One that stands alone is the same file in every level that uses it. */
  private layOut(): Content[][] {
    return [...groupBy(this.contents.values(), ({ part }) => part)].flatMap(([part, contents]) => {
      const isCrowded = part === 'scripts' || part === 'scene' || contents.length > MAX_LOOSE_FILES;
      const [alone, bundles] = [[] as Content[][], [] as Content[][]];
      let room = 0;
      for (const content of contents) {
        if (!isCrowded || content.bytes.length > MAX_SMALL_BYTES) alone.push([content]);
        else {
          if (!bundles.length || room < content.bytes.length) [room] = [MAX_BUNDLE_BYTES, bundles.push([])];
          room -= content.bytes.length;
          bundles.at(-1)!.push(content);
        }
      }
      return [...alone, ...bundles];
    });
  }
}

function keyOf(link: string): string {
  if (!isAbsolutePath(link)) return normalPath(link);
  throw new UserError(`${link} is named by its place on this disk, which a build would publish. Use a relative path.`);
}
