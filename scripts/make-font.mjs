// Writes the outlines that Text is made of. Run it again when the font's package changes.
import fs from 'node:fs';
import opentype from 'opentype.js';
import { fromRoot } from './project.mjs';

const SUBSETS = ['latin', 'latin-ext', 'greek', 'cyrillic'];
/** Latin to Extended-A, Romanian, modern Greek and Cyrillic, and common signs. */
const WANTED = /[ -~\u00a1-\u017f\u0218-\u021b\u0384-\u03ce\u0400-\u045f\u0490\u0491\u2013-\u2026€™↑↓−]/u;
const UNITS_PER_EM = 1000;

/** @type {Record<string, string>} */
const glyphs = {};
for (const subset of SUBSETS) {
  const font = opentype.loadSync(fromRoot(`node_modules/@fontsource/arimo/files/arimo-${subset}-700-normal.woff`));
  for (let code = 0; code < 0x2300; code++) {
    const character = String.fromCodePoint(code);
    if (!WANTED.test(character) || !font.charToGlyphIndex(character)) continue;
    const { advanceWidth = 0, path } = font.charToGlyph(character);
    const scaled = (/** @type {number} */ units) => Math.round((units * UNITS_PER_EM) / font.unitsPerEm);
    let [outline, penX, penY] = ['', 0, 0];
    for (const command of path.commands) {
      if (command.type === 'Z') continue;
      const [x, y] = [scaled(command.x), scaled(command.y)];
      const control = command.type === 'Q' ? [scaled(command.x1) - penX, scaled(command.y1) - penY] : [];
      if (command.type === 'M' || x !== penX || y !== penY)
        outline += command.type.toLowerCase() + [...control, x - penX, y - penY].join(' ');
      [penX, penY] = [x, y];
    }
    glyphs[character] = scaled(advanceWidth) + outline.replaceAll(' -', '-');
  }
}
const notice = 'From Arimo Bold. Copyright 2020 The Arimo Project Authors, under the SIL Open Font License 1.1.';
const font = { notice, unitsPerEm: UNITS_PER_EM, glyphs };
fs.writeFileSync(fromRoot('features/text/model/font.json'), `${JSON.stringify(font, null, 2)}\n`);
