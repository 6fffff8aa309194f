import { zipSync } from 'fflate';
import { sameBytes } from '../document/bytes';
import { normalPath, percentDecoded } from '../model/files/assets';
import { SCENE_ENTRY } from './names';
import { withEntry, type Layout } from './splice';

/** A threepp archive as it was read. It never changes. */
export class Archive {
  /** @param files By name, as `normalPath` spells it. */
  constructor(
    readonly zip: Uint8Array,
    readonly files: ReadonlyMap<string, Uint8Array>,
    private readonly layout: Layout,
    private readonly sceneIndex: number,
  ) {}

  get scene(): Uint8Array {
    return this.files.get(SCENE_ENTRY)!;
  }

  get(path: string): Uint8Array | undefined {
    return this.files.get(normalPath(path));
  }

  /** Whether a link of its scene leads to an entry, as written or as a browser reads it. */
  holds(link: string): boolean {
    return [link, percentDecoded(link), percentDecoded(link.replace(/[?#].*/s, ''))].some((each) => this.get(each));
  }

  /** The names in a folder. */
  list(folder: string): string[] {
    const start = normalPath(folder).replace(/(?<=.)$/s, '/');
    const inside = [...this.files.keys()].filter((name) => name.startsWith(start));
    return [...new Set(inside.map((name) => name.slice(start.length).split('/')[0]!))];
  }

  /** A link to a file beside the archive, by a way round if an entry has the same path and so would hide it. */
  linkBeside(link: string, folder: string): string {
    return this.holds(link) ? `../${/([^\\/]*)[\\/]*$/.exec(folder)![1]!}/${link}` : link;
  }

  /** The zip with this scene.json. With the one that it came with, it is the same bytes. */
  withScene(scene: Uint8Array): Uint8Array {
    return sameBytes(scene, this.scene) ? this.zip : withEntry(this.zip, this.layout, this.sceneIndex, scene);
  }
}

/** Nothing is compressed, since threepp reads only stored entries. The same files give the same bytes. */
export function newArchive(scene: Uint8Array, files: ReadonlyMap<string, Uint8Array> = new Map()): Uint8Array {
  return zipSync({ [SCENE_ENTRY]: scene, ...Object.fromEntries(files) }, { level: 0, mtime: new Date(1980, 0, 2) });
}
