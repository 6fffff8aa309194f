import type { loadPyodide, PyodideAPI } from 'pyodide';
import { fromUtf8 } from '../../document/bytes';
import type { PlayServices } from '../context/play-context';

const PACKAGE_FOLDER = '/home/pyodide/threepp';

type Options = Parameters<typeof loadPyodide>[0];

/** Pyodide's typings leave this to a package that it does not install. */
interface FileSystem {
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array;
  writeFile(path: string, content: string | Uint8Array): void;
}

export const filesOf = (python: PyodideAPI): FileSystem => python.FS as FileSystem;

async function load(location: string, options: Options): Promise<PyodideAPI> {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import('pyodide'),
    import('pyodide/pyodide.asm.mjs'),
  ]);
  // With no globals, `import js` gives a script nothing of the player's.
  return loadPyodide({ indexURL: location, createPyodideModule, jsglobals: Object.create(null) as object, ...options });
}

/** Starts Python from nothing and imports our package. The build does this once, and keeps the memory. */
export async function coldStart(
  location: string,
  sources: Record<string, string>,
  options: Options = {},
): Promise<PyodideAPI> {
  // Without a fixed hash seed, the order of a set of strings would differ from one build to the next.
  const python = await load(location, { env: { PYTHONHASHSEED: '0' }, ...options });
  const files = filesOf(python);
  for (const [name, source] of Object.entries(sources)) {
    const path = `${PACKAGE_FOLDER}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    files.writeFile(path, source);
  }
  python.runPython('import threepp._runner');
  return python;
}

export async function startPython(services: PlayServices): Promise<PyodideAPI> {
  const python = await restore(services);
  python.unregisterJsModule('pyodide_js');
  // Where Node denies access to a file, a script must get a PermissionError. An unknown code ends the interpreter.
  const codes = python.ERRNO_CODES as Record<string, number>;
  codes.ERR_ACCESS_DENIED = codes.EACCES!;
  return python;
}

async function restore(services: PlayServices): Promise<PyodideAPI> {
  try {
    return await load(services.runtimeLocation, {
      _loadSnapshot: await services.runtimeFile('python.snapshot'),
    });
  } catch {
    // Snapshots are a private feature of Pyodide.
    services.output.log({
      level: 'info',
      text: "Python's snapshot could not be used, so it is starting the slow way.",
    });
    const sources = JSON.parse(fromUtf8(await services.runtimeFile('threepp.json'))) as Record<string, string>;
    return coldStart(services.runtimeLocation, sources);
  }
}

/** The name of the file that Pyodide's distribution has for a module. Empty if it has none. */
export function wheelFor(python: PyodideAPI, module: string): string {
  return Object.values(python.lockfile.packages).find(({ imports }) => imports.includes(module))?.file_name ?? '';
}

/** Python's memory. The buffer is replaced whenever the heap grows. */
export function heapOf(python: PyodideAPI): ArrayBufferLike {
  return (python as unknown as { _module: { HEAPU8: Uint8Array } })._module.HEAPU8.buffer;
}
