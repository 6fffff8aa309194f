// A classic script, since a module does not run from file://, and cannot report that it has failed to load.

/** The page's main module, from this file. The build fills it in. */
declare const MAIN: string;

function fail(error: unknown): void {
  console.error(error);
  const text = error instanceof Error ? error.message : String(error);
  // Each browser has its own words for it.
  const isMissingCode = /dynamically imported module|module script/i.test(text);
  document.getElementById('message')!.textContent = isMissingCode
    ? `A part of this page could not be loaded. Reload it, or upload the whole build again.\n${text}`
    : text;
  document.body.dataset.state = 'failed';
}

if (location.protocol === 'file:')
  fail('This page needs a web server. Upload its folder, or serve it, such as with "npx serve".');
else (import(MAIN) as Promise<typeof import('./main')>).then(({ start }) => start(fail)).catch(fail);

export {};
