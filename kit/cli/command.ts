import { fileURLToPath } from 'node:url';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { UnreadableError } from '../../core/document/unreadable';
import { messageOf, UserError } from '../../core/errors';
import { parseTypedNumber } from '../../core/model/components/fields';
import { codeOf } from '../../core/node/atomic-write';
import { readWholeFile } from '../../core/node/read-file';
import { keyCodeOf } from '../../core/runtime/context/keys';

/** The folder of the built files. */
export const DIST = fileURLToPath(new URL('.', import.meta.url));

export interface Command {
  usage: string;
  /** The exit code for a failure, where 1 has another meaning. */
  failureCode?: number;
  /** @returns The exit code. */
  run(args: string[]): Promise<number>;
}

/** The command line itself is wrong. It exits with 2. */
export class UsageError extends UserError {}

/** Kinds of flag for `parseArguments`. */
export const TEXT = { type: 'string' } as const;
export const TEXTS = { type: 'string', multiple: true } as const;
export const SWITCH = { type: 'boolean' } as const;
export const OUTPUT = { type: 'string', short: 'o' } as const;

export function parseArguments<T extends NonNullable<ParseArgsConfig['options']>>(args: string[], options: T) {
  const joined: string[] = [];
  for (const word of args) {
    const name = /^--(.+)/.exec(joined.at(-1) ?? '')?.[1] ?? '';
    // parseArgs takes the -5 of `--seed -5` for another flag.
    if (/^-[\d.]/.test(word) && options[name]?.type === 'string') joined.push(`${joined.pop()}=${word}`);
    else joined.push(continuesList(joined, word) ? `${joined.pop()} ${word}` : word);
  }
  try {
    return parseArgs({ args: joined, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${messageOf(error).split(/\.(\s|$)/)[0]}.`);
  }
}

/** A list that PowerShell has taken for an array may arrive as several words: `position=1 0.5 -2` or `--keys W A`. */
function continuesList(before: string[], word: string): boolean {
  const last = before.at(-1) ?? '';
  if (before.at(-2) === '--keys' || last.startsWith('--keys=')) return keyCodeOf(word) !== undefined;
  const isPoint = before.at(-2) === '--at' || last.startsWith('--at=');
  if (isPoint) return !last.includes(',') && last.split(' ').length < 3 && parseTypedNumber(word) !== undefined;
  return /^\w[\w.]*=[-+.\d][-+.\de ]*$/i.test(last) && parseTypedNumber(word) !== undefined;
}

const READ_ERRORS: Record<string, string> = {
  ENOENT: 'There is no such file. Check the path.',
  EISDIR: 'This is a folder. Name a file in it.',
  EACCES: 'You have no permission to read this file.',
};

export async function readBytes(file: string): Promise<Uint8Array> {
  return readWholeFile(file).catch((error: unknown) => {
    throw new UnreadableError('broken', READ_ERRORS[codeOf(error)] ?? messageOf(error));
  });
}

/** Runs `work`, and puts the file and the place in front of the message of a `UserError` that it throws. */
export async function about<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UserError) || error instanceof UsageError) throw error;
    const position = error instanceof UnreadableError ? error.position : undefined;
    throw new UserError(`${[file, ...(position ? [position.line, position.column] : [])].join(':')}: ${error.message}`);
  }
}

/** Text from a file, with control characters escaped so that they cannot control the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}
