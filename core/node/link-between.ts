import path from 'node:path';

/** The link that leads from `folder` to `file`. On another Windows drive it is absolute. */
export const linkBetween = (folder: string, file: string): string =>
  path.relative(folder, file).split(path.sep).join('/');
