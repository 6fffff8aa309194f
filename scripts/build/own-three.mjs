// Gives Play its own three.js in scenewright/web, so that an episode does not depend on the user's version or settings.
import fs from 'node:fs/promises';
import path from 'node:path';
import { ROOT } from '../project.mjs';
import { withPortableMath } from './portable-math.mjs';

/** The `pluginData` of a request that other plugins must leave alone. */
export const BUNDLE = 'bundle';

const SUFFIX = '?simulation';
const ENTRY = 'web/play/simulation.ts';
/** What reaches three.js is copied. These do not, and hold state or classes that both sides must share. */
const SHARED =
  /^core\/(errors|collections|document\/|runtime\/(piece-cache|portable-math))|^web\/play\/runtime-files|node_modules\/(?!three)/;

/** @param {string} file */
const nameOf = (file) => path.relative(ROOT, file).replaceAll(path.sep, '/');

/**
 * Bundles a second copy of each module that the entry imports. Put it before the plugin that leaves three.js out.
 * @type {import('esbuild').Plugin}
 */
export const ownThree = {
  name: 'own-three',
  setup(build) {
    build.onResolve({ filter: /./ }, async ({ path: name, importer, kind, resolveDir, pluginData }) => {
      const isInside = pluginData === SUFFIX;
      if (isInside ? name.startsWith('scenewright:') : pluginData || !name.endsWith('/simulation')) return undefined;
      // What web/ hands to the user is of the user's classes.
      if (name === 'three' && nameOf(importer).startsWith('web/')) return undefined;
      const wanted = name === 'three' ? 'three/src/Three.js' : name;
      const found = await build.resolve(wanted, { kind, resolveDir, pluginData: BUNDLE });
      const file = nameOf(found.path);
      const isCopied = !found.external && (isInside ? !SHARED.test(file) : file === ENTRY);
      return { ...found, suffix: isCopied ? SUFFIX : '' };
    });
    build.onLoad({ filter: /./ }, async ({ path: file, suffix }) => {
      if (suffix !== SUFFIX) return undefined;
      const text = await fs.readFile(file, 'utf8');
      // The copy never meets a renderer, so it must not announce itself as a second three.js.
      const contents = file.endsWith('Three.Core.js') ? text.split('if ( typeof __THREE_DEVTOOLS__')[0] : text;
      return { contents: withPortableMath(contents ?? ''), loader: 'default', pluginData: SUFFIX };
    });
  },
};
