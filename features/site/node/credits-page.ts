import type { Provenance } from '../../../core/model/credits/provenance';
import { escapeHtml } from './html';

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: 0.4rem 1rem 0.4rem 0; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; }
summary { padding: 0.3rem 0; cursor: pointer; }
pre { font-size: 0.8rem; white-space: pre-wrap; }`;

/** The credits of a site's content, and the licenses of its code. @param notices Each starts with a heading line. */
export function creditsPage(title: string, credits: readonly Provenance[], notices: readonly string[]): string {
  const rows = [...new Set(credits.map(rowOf))].sort();
  const head = '<tr><th>Item</th><th>Author</th><th>License</th><th>Source</th></tr>';
  const content = rows.length ? `<h2>Content</h2>\n<table>\n${head}\n${rows.join('\n')}\n</table>\n` : '';
  const software = notices.map((notice) => {
    const [heading = '', ...lines] = escapeHtml(notice).split(/\r?\n/);
    return `<details><summary>${heading}</summary><pre>${lines.join('\n').trim()}</pre></details>`;
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Credits: ${escapeHtml(title)}</title>
<style>${STYLE}
</style>
<h1>Credits and licenses</h1>
<p><a href="index.html">Back to ${escapeHtml(title)}</a></p>
${content}<h2>Software</h2>
${software.join('\n')}
</html>
`;
}

function rowOf({ title, packTitle, author, license, source }: Provenance): string {
  const item = escapeHtml(packTitle && packTitle !== title ? `${title} (${packTitle})` : title);
  // Creative Commons licenses ask for a link to their terms.
  const terms = /^CC(0|-BY[A-Z-]*)-\d\.\d$/.test(license)
    ? `<a href="https://spdx.org/licenses/${license}.html">${license}</a>`
    : linked(license || 'Not stated');
  return `<tr>${[item, escapeHtml(author), terms, linked(source)].map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
}

/** Only a web address becomes a link. */
function linked(text: string): string {
  const escaped = escapeHtml(text);
  return /^https?:\/\/\S+$/i.test(text) ? `<a href="${escaped}" rel="noreferrer">${escaped}</a>` : escaped;
}
