import { UserError } from '../../core/errors';
import { RUNTIME_PARTS } from './runtime-parts';
import type { Options } from './types';

const TEXTURE_FORMATS: readonly unknown[] = ['original', 'webp', 'jpeg', 'png'];

const isText = (value: unknown): boolean => typeof value === 'string';
const isListOf = (value: unknown, test: (each: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(test);

const RULES: Record<keyof Options, [wanted: string, test: (value: unknown) => boolean]> = {
  textureSize: ['a whole number above 0', (value) => Number.isInteger(value) && Number(value) > 0],
  textureFormat: [`one of ${TEXTURE_FORMATS.join(', ')}`, (value) => TEXTURE_FORMATS.includes(value)],
  allow: ['a list of folders', (value) => isListOf(value, isText)],
  wheels: ['a folder', isText],
  include: ['a list of files and folders', (value) => isListOf(value, isText)],
  runtime: [
    `"all", or a list of ${RUNTIME_PARTS.join(', ')}`,
    (value) => value === 'all' || isListOf(value, (each) => RUNTIME_PARTS.some((part) => part === each)),
  ],
};

/** Vite does not check the types of its configuration. */
export function requireOptions(options: Options): void {
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(RULES, key))
      throw new UserError(`scenewright/vite has no option "${key}". Choose from ${Object.keys(RULES).join(', ')}.`);
    const [wanted, test] = RULES[key as keyof Options];
    if (value !== undefined && !test(value))
      throw new UserError(`The option "${key}" of scenewright/vite takes ${wanted}, not ${JSON.stringify(value)}.`);
  }
}
