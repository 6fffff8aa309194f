// The page and the runtime, as Scenewright's own build has left them in dist.
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Need } from '../../../core/scene/built-level';
import { escapeHtml } from './html';
import type { SiteFile } from './site';

/** An entry of files.json. */
interface PageFile {
  /** Its path in a site, with a hash of its content. */
  name: string;
  /** Its path in dist. */
  source: string;
  /** Without one, every site has the file. */
  need?: Need;
}

/** An entry of notices.json. */
interface Notice {
  text: string;
  /** The files that hold some of this software, by `name`. */
  files: string[];
}

export async function readTemplate(dist: string, needs: ReadonlySet<Need>) {
  const read = (name: string): Promise<string> => fs.readFile(path.join(dist, 'web/site', name), 'utf8');
  const files = new Map<string, SiteFile>();
  for (const { name, source, need } of JSON.parse(await read('files.json')) as PageFile[])
    if (!need || needs.has(need))
      files.set(name, { bytes: await fs.readFile(path.join(dist, source)), part: need ?? 'page' });
  const notices = (JSON.parse(await read('notices.json')) as Notice[]).filter((notice) =>
    notice.files.some((name) => files.has(name)),
  );
  const html = await read('index.html');
  return {
    files,
    notices: notices.map(({ text }) => text),
    /** In one pass, so that a title which spells a placeholder stays as it is. */
    page: (title: string, level: string): string =>
      html.replace(/\{\{(title|level)\}\}/g, (_, key) => escapeHtml(key === 'title' ? title : level)),
  };
}
