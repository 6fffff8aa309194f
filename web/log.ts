import type { LogEntry } from './types';

const METHODS = { stdout: 'log', stderr: 'error', info: 'info', warning: 'warn', error: 'error' } as const;

/** `%s` keeps a `%c` in a script's text from being read as a format. */
export const logToConsole = ({ level, text }: LogEntry): void => console[METHODS[level]]('%s', text.replace(/\n$/, ''));
