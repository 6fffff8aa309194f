// The public types of scenewright/vite. The build ships this file as it is.
import type { Plugin } from 'vite';

/** Makes the import of a scene or a world give a URL for `loadScene`, and reloads its level on a save. */
export default function scenewright(options?: Options): Plugin;

/** A part of the runtime that a build leaves out unless it is needed. `importers` converts the models of unbuilt levels. */
export type RuntimePart = 'physics' | 'rapier' | 'python' | 'importers';

/** Paths start at Vite's root. */
export interface Options {
  /** The longest side of an image, in pixels. Larger ones are scaled down. */
  textureSize?: number;
  /** By default, images keep their bytes. */
  textureFormat?: 'original' | 'webp' | 'jpeg' | 'png';
  /** More folders that linked files may be in, beside the root and the level's own folder, project and git repository. */
  allow?: readonly string[];
  /** A folder of `.whl` files, for scripts to import. */
  wheels?: string;
  /** Files and folders that scripts open without naming them. */
  include?: readonly string[];
  /**
   * What to ship for levels that are loaded by URL, beside what the imported levels need.
   * By default that is nothing, or `all` if no level is imported or the public folder holds one.
   */
  runtime?: 'all' | readonly RuntimePart[];
}
