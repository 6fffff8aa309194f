// The pages of the manual that follow from declarations.
import fs from 'node:fs';
import path from 'node:path';
import { loadPyodide } from 'pyodide';
import { describeField, isNodeField, type Field, type Fields } from '../../core/model/components/fields';
import { COMPONENTS } from '../../core/model/components/registry';
import { RENDER_FIELDS } from '../../core/model/render';
import '../../registry/model';

const ORIGIN = '`npm run references` writes this page from the';

function fieldRow([name, field]: [string, Field]): string {
  const { label, hint, unit } = field;
  const cells = [
    isNodeField(field) ? `\`${name}\` (in \`userData.${field.pick.entry}\`)` : `\`${name}\``,
    label,
    field.default === '' ? '' : `\`${field.default}\``,
    describeField(field) + (unit ? `, in ${unit}` : ''),
    hint ?? '',
  ];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function section(label: string, key: string, fields: Fields): string[] {
  const head = ['| Field | In the inspector | Default | Takes | Note |', '|---|---|---|---|---|'];
  return ['', `## ${label}`, '', `The key is \`${key}\`.`, '', ...head, ...Object.entries(fields).map(fieldRow)];
}

function componentPage(): string {
  return [
    '# Component reference',
    '',
    'A component is stored in `userData` under its key, and [`scenewright set`](cli.md) takes `KEY.FIELD=VALUE`. Defaults and',
    `ranges are in the units that the file stores. ${ORIGIN} components' declarations.`,
    ...COMPONENTS.all.flatMap(({ label, key, fields = {} }) =>
      Object.keys(fields).length ? section(label, key, fields) : [],
    ),
    ...section("Render (on a scene's root)", 'render', RENDER_FIELDS),
  ].join('\n');
}

async function pythonPage(root: string, sources: Record<string, string>): Promise<string> {
  const fromRoot = (...place: string[]): string => path.join(root, ...place);
  const read = (...place: string[]): string => fs.readFileSync(fromRoot(...place), 'utf8');
  const python = await loadPyodide({ indexURL: fromRoot('node_modules/pyodide') });
  const page = python.runPython(`${read('scripts/references/python_pages.py')}\npage`) as (json: string) => string;
  const lead = `[Python scripts](python.md) explains how these are used. ${ORIGIN} package's source.`;
  return ['# Python reference', '', lead, page(JSON.stringify(sources))].join('\n');
}

/** From each page's path in the project to its text. */
export async function referencePages(
  root: string,
  pythonSources: Record<string, string>,
): Promise<Record<string, string>> {
  return {
    'docs/component-reference.md': `${componentPage()}\n`,
    'docs/python-reference.md': `${await pythonPage(root, pythonSources)}\n`,
  };
}
