import fs from 'node:fs';
import path from 'node:path';
import { Author } from './author';
import { hoverArena } from './hover-arena/arena';
import { regenerated } from './regenerate';
import { timberYard } from './timber-yard/yard';

/** Each has a folder of that name with its Python, and becomes `media/examples/NAME.scene.json`. */
export const EXAMPLE_SCENES = { 'hover-arena': hoverArena, 'timber-yard': timberYard };

/** @param project The folder that has package.json, and a build. */
export function authorExample(name: keyof typeof EXAMPLE_SCENES, project: string): Promise<Uint8Array> {
  const folder = path.join(project, 'scripts/example-scenes', name);
  const author = new Author(name, (file) => fs.readFileSync(path.join(folder, file), 'utf8').replaceAll('\r\n', '\n'));
  return regenerated(author.finish(EXAMPLE_SCENES[name](author)), path.resolve(project, 'dist/runtime'));
}
