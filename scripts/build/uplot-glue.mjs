import fs from 'node:fs/promises';

const BY_LANGUAGE = "new Intl.NumberFormat(domEnv ? nav.language : 'en-US')";

/**
 * uPlot throws as it loads where the browser's language is no valid tag, such as `en-US@posix` on a Linux with no locale.
 * That would leave the whole page blank.
 * @type {import('esbuild').Plugin}
 */
export const uplotGlue = {
  name: 'uplot-glue',
  setup(build) {
    build.onLoad({ filter: /uplot[\\/]dist[\\/]uPlot\.esm\.js$/ }, async ({ path }) => {
      const published = await fs.readFile(path, 'utf8');
      if (!published.includes(BY_LANGUAGE)) throw new Error('uPlot has changed: its number format was not found.');
      return { contents: published.replace(BY_LANGUAGE, "new Intl.NumberFormat('en-US')") };
    });
  },
};
