import fs from 'node:fs';
import { authorExample, EXAMPLE_SCENES } from '.';

for (const name of Object.keys(EXAMPLE_SCENES) as (keyof typeof EXAMPLE_SCENES)[])
  fs.writeFileSync(`media/examples/${name}.scene.json`, await authorExample(name, '.'));
