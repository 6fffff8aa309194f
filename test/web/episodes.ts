import { folderWith } from '../cli/shell';

/** What a level's scripts print in so many fixed steps. */
export const printed = (page, url, frames) =>
  page.evaluate(
    async ([each, count]) => {
      const lines = [];
      const level = await load(each, { onLog: (entry) => entry.level === 'stdout' && lines.push(entry.text) });
      level.on('collisionenter', () => {});
      await level.play();
      level.step(count);
      level.dispose();
      return lines.join('');
    },
    [url, frames],
  );

/** What the scripts print under the command line, without its own summary. */
export async function printedByCommand(file, frames) {
  const { stdout } = await folderWith().run('play', file, `--frames=${frames}`);
  return stdout.replace(/(^(episode|\d+ episodes?)\b.*\n)+$/m, '');
}
