import { UsageError } from '../../../kit/cli/command';

const PREFIXES = ['', 'k', 'm', 'g'];

/** In bytes. */
export function parseBudget(typed: string): number {
  const [, number, prefix = '', binary] = /^(\d+(?:\.\d+)?) ?(?:(?:([kmg])(i)?)?b)?$/i.exec(typed.trim()) ?? [];
  const bytes = Number(number) * (binary ? 1024 : 1000) ** PREFIXES.indexOf(prefix.toLowerCase());
  // A fraction with no unit is a unit that was forgotten. Rounding first undoes the error of 1.005 × 1000.
  if (bytes >= 1 && (prefix || !number!.includes('.'))) return Math.floor(Number(bytes.toPrecision(15)));
  const hint = typed.includes(',') ? ' Write a decimal point, and no comma.' : '';
  throw new UsageError(`--budget takes a size such as 5MB, 1.5MiB, 800kB or 250000, not "${typed}".${hint}`);
}
