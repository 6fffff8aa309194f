import fs from 'node:fs/promises';
import path from 'node:path';
import type { Provenance } from '../../core/model/credits/provenance';
import { DIST } from '../../kit/cli/command';

export const CREDITS_FILE = 'scenewright-credits.txt';

/** The credits of the levels' content, and the licenses of the library. */
export async function creditsText(credits: readonly Provenance[]): Promise<string> {
  const entries = [...new Set(credits.map(entryOf))].sort();
  const read = (name: string): Promise<string> => fs.readFile(path.join(DIST, name), 'utf8');
  return [
    ...(entries.length ? ['The levels include the following content.', ...entries] : []),
    `The levels are loaded by Scenewright.\n\n${(await read('../LICENSE')).trim()}`,
    await read('web/THIRD-PARTY-NOTICES.txt'),
  ].join('\n\n');
}

function entryOf({ title, packTitle, author, license, source }: Provenance): string {
  const facts = { Pack: packTitle === title ? '' : packTitle, Author: author, License: license, Source: source };
  return [title, ...Object.entries(facts).flatMap(([label, text]) => (text ? `  ${label}: ${text}` : []))].join('\n');
}
