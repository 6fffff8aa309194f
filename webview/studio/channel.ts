// Stands where VS Code would, so it has to be imported before any of the editor.
import type { FromStudio } from '../../protocol/studio';
import { toWire } from '../../protocol/wire';

/** The browser's binding to the process that started it. */
declare const tellStudio: (text: string) => void;

export const tell = (message: FromStudio): void => tellStudio(toWire(message));

Object.assign(globalThis, { acquireVsCodeApi: () => ({ postMessage: tell, getState() {}, setState() {} }) });
