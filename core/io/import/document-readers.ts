import type { JsonObject } from '../../document/json';
import { Facet } from '../../facet';
import type { AssetSource } from '../../model/files/assets';
import type { ModelFile } from './services';

/** A feature adds what its reader asks for, with `declare module`. */
export interface ImportOptions {
  /** Of a glTF file, by name. */
  scene?: string;
  /** A glTF file's material variant, by name. An empty one chooses the default materials. */
  variant?: string;
}

/** For a kind of file that describes nodes, and names other files for their shapes. */
export interface DocumentReader {
  extensions: readonly string[];
  read(file: ModelFile, options: ImportOptions, importPart: (path: string) => Promise<JsonObject>): Promise<JsonObject>;
  /** For the questions that come before an import. */
  describe(path: string, options: ImportOptions, assets: AssetSource): Promise<unknown>;
}

export const DOCUMENT_READERS = new Facet<DocumentReader>('io');

export const documentReaderFor = (extension: string): DocumentReader | undefined =>
  DOCUMENT_READERS.all.find(({ extensions }) => extensions.includes(extension));
