import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fromRoot } from '../support/places';

const inDocs = fs.readdirSync(fromRoot('docs'), { recursive: true }).map((name) => fromRoot('docs', name));
const PAGES = [fromRoot('README.md'), ...inDocs.filter((file) => file.endsWith('.md'))];

const proseOf = (page) => fs.readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** As GitHub and VS Code make them from headings. A repeated one gets a number. */
function anchorsOf(page) {
  const headings = [...proseOf(page).matchAll(/^#+ (.+)/gm)];
  const slugs = headings.map(([, text]) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function linksOf(page) {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, '')
    .matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g);
  return [...links].map(([text, target, anchor]) => ({
    text,
    anchor,
    file: target ? path.join(page, '..', target) : page,
  }));
}

suite('The manual', () => {
  test('each link leads to a file, and to a heading in it', () => {
    const isBroken = ({ file, anchor }) => !fs.existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    const broken = PAGES.flatMap((page) =>
      linksOf(page)
        .filter(isBroken)
        .map(({ text }) => `${page}: ${text}`),
    );
    assert.deepEqual(broken, []);
  });
});
