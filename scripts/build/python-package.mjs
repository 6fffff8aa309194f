// Assembles the `threepp` package from language/threepp and the Python files of features/.
import fs from 'node:fs';
import path from 'node:path';
import { fromRoot, giveUp } from '../project.mjs';

/** The lists with which a feature's module adds names to the public modules, and the file of each of those. */
const PUBLIC_MODULES = { THREEPP_EXPORTS: '__init__.py', EDITOR_EXPORTS: 'editor.py' };

/** @param {string} folder */
const modulesIn = (folder) =>
  fs
    .readdirSync(fromRoot(folder))
    .filter((name) => name.endsWith('.py'))
    .sort();

/**
 * @param {string} file
 * @param {string} source
 * @param {string} list
 * @returns {string[]} The names in `list = [A, b]`.
 */
function exportsOf(file, source, list) {
  if (!new RegExp(`^${list}\\b`, 'm').test(source)) return [];
  const names = new RegExp(`^${list} = \\[([\\w\\s,]*)\\]`, 'm').exec(source)?.[1];
  if (names === undefined) giveUp(`${file}: write ${list} = [Name, other_name], with no quotes and no comments.`);
  return names.match(/\w+/g) ?? [];
}

/**
 * features/soft-body/soft_bodies.py becomes the module `threepp._features.soft_body.soft_bodies`.
 * @returns {Record<string, string>} The text of each module, by its path in the package.
 */
export function pythonPackage() {
  /** @type {Record<string, string>} */
  const sources = { '_features/__init__.py': '' };
  for (const name of modulesIn('language/threepp'))
    sources[name] = fs.readFileSync(fromRoot('language/threepp', name), 'utf8');

  const features = fs.readdirSync(fromRoot('features'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const feature of features.map(({ name }) => name).sort()) {
    const folder = `_features/${feature.replaceAll('-', '_')}`;
    for (const name of modulesIn(`features/${feature}`)) {
      const file = `features/${feature}/${name}`;
      if (!/^[a-z_]\w*\.py$/i.test(name)) giveUp(`Python cannot import ${file}. Name it with letters, digits and "_".`);
      const source = fs.readFileSync(fromRoot(file), 'utf8');
      sources[`${folder}/__init__.py`] ??= '';
      sources[`${folder}/${name}`] = source;
      const module = `${folder.replace('/', '.')}.${name.slice(0, -'.py'.length)}`;
      for (const [list, target] of Object.entries(PUBLIC_MODULES))
        for (const exported of exportsOf(file, source, list)) {
          if (new RegExp(` as ${exported}$`, 'm').test(sources[target] ?? ''))
            giveUp(`${file}: ${list} has "${exported}", which another module exports already. Rename it.`);
          sources[target] += `from .${module} import ${exported} as ${exported}\n`;
        }
    }
  }
  return sources;
}

/** @param {string} folder It gets a fresh `threepp`, for a type checker to read. */
export function writePythonPackage(folder) {
  fs.rmSync(path.join(folder, 'threepp'), { recursive: true, force: true });
  for (const [name, source] of Object.entries({ ...pythonPackage(), 'py.typed': '' })) {
    const file = path.join(folder, 'threepp', name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, source);
  }
}
