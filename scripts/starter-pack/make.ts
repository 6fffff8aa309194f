// Writes the starter pack's sources into the folder that it is given.
import fs from 'node:fs';
import path from 'node:path';
import { slugOf } from '../../core/model/files/asset-kinds';
import { BUILDING_KIT } from './building-kit';
import { GROUNDS, jpegOf } from './grounds';
import { count, Model } from './modelling';
import { PROPS } from './props';
import { SOUNDS, wavOf } from './sounds';
import { MATERIALS, TEXTURES } from './surfaces';
import { WORKING_PARTS } from './working-parts';

const folder = process.argv[2]!;
const items: object[] = [];
const write = (file: string, content: Uint8Array | string): void => fs.writeFileSync(path.join(folder, file), content);

function add({ name, tags }: { name: string; tags: string[] }, ending: string, content: Uint8Array | string): void {
  write(slugOf(name) + ending, content);
  items.push({ file: slugOf(name) + ending, name, tags });
}

fs.mkdirSync(folder, { recursive: true });
for (const design of [...BUILDING_KIT, ...WORKING_PARTS, ...PROPS]) {
  add(design, '.glb', await new Model(design, 0).toGlb());
  for (const i of count(design.levels ?? 0))
    write(`${slugOf(design.name)}.lod${i + 1}.glb`, await new Model(design, i + 1).toGlb());
}
for (const texture of TEXTURES) add(texture, '.png', texture.png());
for (const ground of GROUNDS) add({ name: ground.name, tags: ['ground'] }, '.jpg', jpegOf(ground));
for (const { tags, ...material } of MATERIALS)
  add(
    { ...material, tags },
    '.material.json',
    `${JSON.stringify({ type: 'MeshStandardMaterial', ...material }, null, 2)}\n`,
  );
for (const sound of SOUNDS) add(sound, '.wav', wavOf(sound.wave, sound.seconds));
write('LICENSE', fs.readFileSync('LICENSE'));
const description =
  'Walls and floors on a 2 m grid, furniture, working doors and switches, grounds, surfaces and sounds.';
write(
  'manifest.json',
  JSON.stringify({
    id: 'starter',
    name: 'Starter',
    version: '1.1.0',
    description,
    author: 'Scenewright',
    license: 'MIT',
    items,
  }),
);
