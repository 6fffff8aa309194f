// How a feature adds to a built level what it links to, and says what it needs of the runtime.
import { Facet } from '../facet';
import type { Provenance } from '../model/credits/provenance';
import type { AssetSource, ConvertingAssets } from '../model/files/assets';
import type { Need } from '../model/needs';
import type { Format, Node } from '../model/nodes/format';
import type { SceneGraph } from '../scene/scene-graph';

export interface LevelSettings {
  /** The longest side of an image, in pixels. Larger ones are scaled down. */
  textureSize?: number;
  /** By default, `original`. */
  textureFormat?: 'original' | 'webp' | 'jpeg' | 'png';
  /** A link to a folder whose wheels scripts can import. */
  wheelFolder?: string;
  /** Links to files and folders that scripts may open without naming them. */
  include?: readonly string[];
}

/** The groups of a report of sizes. */
export type Part = 'scene' | 'geometry' | 'textures' | 'models' | 'sounds' | 'scripts';

/** A file that scripts can open, by its link in the built level. */
export type ScriptFile = { link: string; source: string; bytes: Uint8Array };

/** A level while it is built. A **source** is a link of the document, and a **link** one of the built level. */
export interface LevelDraft {
  readonly format: Format;
  /** With every model loaded, and no image. */
  readonly graph: SceneGraph;
  readonly assets: ConvertingAssets;
  readonly settings: LevelSettings;
  readonly needs: Set<Need>;
  readonly credits: Provenance[];
  /** The text of each script and module, and the files that they can open. */
  readonly scripts: { texts: string[]; files: ScriptFile[] };
  readonly warn: (message: string) => void;
  /** As `assets.read`, but it also refuses a file that is empty or a Git LFS pointer. */
  read(source: string): Promise<Uint8Array>;
  /** The source itself if it stays in the project. Any other gets a link that tells nothing of the author's disk. */
  linkFor(source: string): string;
  add(link: string, bytes: Uint8Array, part: Part): void;
  /** Adds what `loadModel` needs. */
  addModel(link: string, source: string, options?: { hasImages: boolean }): Promise<void>;
  /** Adds what `readModel` gives. */
  addConverted(link: string, source: string): Promise<void>;
  /** Changes an entry of userData once all steps have run, so that each step sees the source's. */
  setEntry(node: Node, key: string, value: string | undefined): void;
  /** Runs `test` on the finished level. */
  check(test: (built: AssetSource) => Promise<unknown>): void;
}

/** A step runs none of the document's code, and throws a `UserError` for a file that is missing or broken. */
export const LEVEL_STEPS = new Facet<(level: LevelDraft) => Promise<void> | void>('io');
