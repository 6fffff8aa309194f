/** Values that scripts/build/web.mjs writes into the bundle. */
declare module 'scenewright:build' {
  export const componentKeys: readonly string[];
  /** The keys of userData that any component is stored under. */
  export const componentEntries: readonly string[];
}

declare module 'scenewright:runtime-files' {
  /** The address of each file of the runtime, by its name. All but the worker are gzipped. */
  const urls: Record<string, URL>;
  export default urls;
}

declare module 'scenewright:site' {
  /** The runtime's files, each with its gzipped size and the `Need` that it serves. */
  export const runtimeFiles: readonly [name: string, bytes: number, need: string][];
}

/** What to do about a missing file of the runtime. scenewright/vite defines it in a build. */
// eslint-disable-next-line no-var -- Only a `var` is a member of globalThis.
declare var SCENEWRIGHT_RUNTIME_HINT: string | undefined;
