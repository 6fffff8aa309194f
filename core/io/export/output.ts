import { Document, Logger, type Accessor, type Buffer, type GLTF, type TypedArray } from '@gltf-transform/core';
import type { Material } from 'three';
import { getOrInsert } from '../../collections';

const NAMES_SHOWN = 4;

/** The glTF document being written, and the warnings about what it cannot hold. */
export class Output {
  readonly gltf = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  private readonly losses = new Map<string, Set<string>>();
  private buffer: Buffer | undefined;

  accessor(values: TypedArray, type: GLTF.AccessorType): Accessor {
    this.buffer ??= this.gltf.createBuffer();
    return this.gltf.createAccessor().setArray(values).setType(type).setBuffer(this.buffer);
  }

  /** Notes a loss. All the subjects of one kind of loss are reported in one warning. */
  lose(what: string, subject: string): void {
    getOrInsert(this.losses, what, () => new Set()).add(subject);
  }

  warnings(): string[] {
    return [...this.losses].map(([what, subjects]) => {
      const shown = [...subjects].slice(0, NAMES_SHOWN).map((name) => `"${name}"`);
      const more = subjects.size > NAMES_SHOWN ? ` and ${subjects.size - NAMES_SHOWN} more` : '';
      return `${what}: ${shown.join(', ')}${more}.`;
    });
  }
}

/** Clamps. NaN counts as `low`. */
export const within = (value: number, low = 0, high = 1): number => (value > low ? Math.min(value, high) : low);

export const labelOf = ({ name, type }: { name: string; type: string }): string => name || type;

/** Unlike a uuid, which comes from a file, three.js's own number is never shared. Its types leave it out. */
export const idOf = (material: Material): number => (material as Material & { id: number }).id;
