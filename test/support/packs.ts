// Small packs made of the starter pack's files, and a server of our own to fetch them from.
import fs from 'node:fs';
import http from 'node:http';
import { zipSync } from 'fflate';
import { fromRoot } from './places';
import { pretty } from './scenes';

export const STARTER = fromRoot('media/starter-pack');
export const starterFile = (name) => fs.readFileSync(`${STARTER}/${name}`);
export const starterManifest = () => JSON.parse(starterFile('manifest.json').toString());

const bytesOf = (content) =>
  content instanceof Uint8Array ? content : Buffer.from(typeof content === 'string' ? content : pretty(content));

export const zipOf = (files, options = {}) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, each]) => [name, bytesOf(each)])), options));

/** A pack called "kit", of a wall with a thumbnail and a door without one. */
export function kitFiles() {
  const [wall, door] = ['wall', 'door'].map((id) => starterManifest().items.find((item) => item.id === id));
  const items = [wall, { ...door, thumb: undefined, license: 'CC-BY-4.0', author: 'The Joinery' }];
  const names = [wall.file, wall.thumb, door.file, 'assets/wall/wall-2.lod1.glb', 'assets/door/door.lod1.glb'];
  return {
    'manifest.json': { id: 'kit', name: 'Cottage Kit', license: 'CC0-1.0', homepage: 'https://example.com/kit', items },
    ...Object.fromEntries(names.map((name) => [name, starterFile(name)])),
  };
}

/** An index of a pack in the item list's layout, and of the kit as a zip. */
export function repositoryFiles() {
  const row = {
    copyright: '(c) The Coopers',
    license: 'CC-BY-4.0',
    source: 'https://example.com/yard',
    attribution: 'yard/about.html',
  };
  return {
    'index.json': [
      { name: 'yard', title: 'Yard Props', value: 'lists/yard.json', cover: 'yard/cover.png', ...row },
      { name: 'zipped', title: 'Zipped Kit', zip: '/zips/kit.zip', ...row },
    ],
    'lists/yard.json': [
      {
        name: 'Cask',
        label: 'Oak cask',
        screenshot: 'shot.png',
        variants: { 'glTF-Binary': 'cask.glb' },
        lods: [{ file: 'cask.lod1.glb', ratio: 0.48 }],
      },
    ],
    'yard/about.html':
      '<h1>Yard</h1><p>By <a href="https://example.com/coopers">the coopers</a></p><img src=x onerror="document.title=1"><script>document.title=1</script>',
    'yard/cover.png': starterFile('cover.png'),
    'yard/Cask/thumb.png': starterFile('assets/barrel/thumb.png'),
    'yard/Cask/glTF-Binary/cask.glb': starterFile('assets/barrel/barrel.glb'),
    'yard/Cask/glTF-Binary/cask.lod1.glb': starterFile('assets/barrel/barrel.lod1.glb'),
    'zips/kit.zip': zipOf(kitFiles()),
  };
}

/** Serves `files` on loopback. One that is a function answers for itself. */
export async function serve(files) {
  const asked = [];
  const server = http.createServer((request, response) => {
    const name = decodeURIComponent(request.url.slice(1));
    asked.push(name);
    if (typeof files[name] === 'function') return files[name](response);
    response.statusCode = name in files ? 200 : 404;
    response.end(bytesOf(files[name] ?? '<html>Not found</html>'));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { files, asked, base: `http://127.0.0.1:${server.address().port}/`, stop };
}
