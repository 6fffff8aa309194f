/**
 * What proper-lockfile requires. Importing the API must leave its caller's process as it was, but graceful-fs patches
 * `fs`, and signal-exit listens for signals for good, after which Ctrl+C cannot end a busy loop. Node's own modules are
 * here because an ES module has no `require`.
 * @type {Record<string, string>}
 */
const STAND_INS = {
  path: "export * from 'node:path';",
  'graceful-fs': "export * from 'node:fs';",
  'signal-exit': "module.exports = (hook) => process.on('exit', hook);",
};

/** @type {import('esbuild').Plugin} */
export const lockfileGlue = {
  name: 'lockfile-glue',
  setup(build) {
    const namespace = 'lockfile-glue';
    build.onResolve({ filter: new RegExp(`^(${Object.keys(STAND_INS).join('|')})$`) }, ({ path, importer }) =>
      importer.includes('proper-lockfile') ? { path, namespace } : undefined,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: STAND_INS[path] }));
  },
};
