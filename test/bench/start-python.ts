// Usage: start-python RUNTIME_FOLDER snapshot|cold. Prints the milliseconds that Python took to start.
import fs from 'node:fs/promises';
import path from 'node:path';
import { loadPyodide } from 'pyodide';
import createPyodideModule from 'pyodide/pyodide.asm.mjs';
import { startPython } from '../../core/runtime/python/interpreter';

const [runtimeLocation, way] = process.argv.slice(2);
const runtimeFile = (name) => fs.readFile(path.join(runtimeLocation, name));
const start = performance.now();
if (way === 'cold') await loadPyodide({ indexURL: runtimeLocation, createPyodideModule });
else (await startPython({ runtimeLocation, runtimeFile })).pyimport('threepp._runner');
console.log(performance.now() - start);
