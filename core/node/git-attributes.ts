// The lines of .gitattributes that send scenes to our driver.
import path from 'node:path';
import { fromUtf8, joinBytes, toUtf8 } from '../document/bytes';
import { contentOf } from './atomic-write';
import type { Repository } from './git';
import type { SetupStep } from './git-setup';
import { updateFile } from './locked-write';

const FILE = '.gitattributes';
const PATTERNS = ['scene.json', '*.scene.json', '*.world.json', '*.prefab.json'];
/** They leave `filter` and `text` as earlier lines have set them, so a scene in Git LFS stays there. */
const ATTRIBUTES = ['merge=scenewright', 'diff=scenewright'];

const wordsOf = (bytes: Uint8Array | undefined): string[][] =>
  fromUtf8(bytes ?? new Uint8Array())
    .split(/\r?\n/)
    .map((line) => line.trim().split(/\s+/));
const isOurs = (words: string[], pattern: string): boolean =>
  words[0] === pattern && ATTRIBUTES.every((word) => words.includes(word));
const isOfLfs = (words: string[]): boolean => words.includes('merge=lfs');

/**
 * `git lfs track` writes `merge=lfs diff=lfs` too, and of two lines the later one wins, or the one in the deeper folder.
 * So a pattern is added where it is missing at the root, and again after any such line that overrides it.
 */
export async function attributeSteps(repository: Repository): Promise<SetupStep[]> {
  const read = async (file: string) => wordsOf(await contentOf(path.join(repository.root, file)));
  const atRoot = await read(FILE);
  const wanted = new Map([[FILE, new Set(PATTERNS.filter((one) => !atRoot.some((words) => isOurs(words, one))))]]);
  for (const name of await namesMergedByLfs(repository)) {
    const pattern = PATTERNS.find((one) => `/${name}`.endsWith(one.replace(/^(?!\*)/, '/').replace('*', '')))!;
    for (const file of attributeFilesOf(name)) {
      const lines = await read(file);
      if (!lines.some(isOfLfs)) continue;
      if (lines.findLastIndex(isOfLfs) > lines.findLastIndex((words) => isOurs(words, pattern)))
        wanted.set(file, (wanted.get(file) ?? new Set<string>()).add(pattern));
      break;
    }
  }
  return [...wanted]
    .filter(([, patterns]) => patterns.size)
    .map(([file, patterns]) => {
      const lines = PATTERNS.filter((one) => patterns.has(one)).map((one) => [one, ...ATTRIBUTES].join(' '));
      // Read again, since the question may have been open for a long time.
      return { file, lines, write: () => updateFile(path.join(repository.root, file), (now) => withLines(now, lines)) };
    });
}

/** Among the scenes that there are, and one of each pattern that might be made at the root. */
async function namesMergedByLfs(repository: Repository): Promise<string[]> {
  const listed = await repository.text('ls-files', '--cached', '--others', '--exclude-standard', '-z');
  const names = [...listed.split('\0'), ...PATTERNS.map((pattern) => pattern.replace('*', 'a'))];
  const scenes = names.filter((name) => /(^|[./])scene\.json$|\.(world|prefab)\.json$/.test(name));
  return [...(await repository.attributesOf(scenes, 'merge'))].flatMap(([name, driver]) =>
    driver === 'lfs' ? name : [],
  );
}

/** The deepest first. */
function attributeFilesOf(name: string): string[] {
  const folders = name.split('/').slice(0, -1);
  return [...folders.map((_, i) => [...folders.slice(0, i + 1), FILE].join('/')).reverse(), FILE];
}

function withLines(bytes: Uint8Array = new Uint8Array(), lines: string[]): Uint8Array {
  const text = fromUtf8(bytes);
  const end = text.includes('\r\n') ? '\r\n' : '\n';
  return joinBytes([bytes, toUtf8((text && !text.endsWith('\n') ? end : '') + lines.join(end) + end)]);
}
