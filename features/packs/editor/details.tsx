// The column beside the grid, about the current item or pack.
import type { ComponentChildren } from 'preact';
import { fromUtf8 } from '../../../core/document/bytes';
import type { Credit } from '../../../core/model/credits/provenance';
import { attempt } from '../../../kit/editor/commands';
import { Button } from '../../../kit/editor/controls/button';
import { Icon } from '../../../kit/editor/controls/icon';
import { useAsync } from '../../../kit/editor/controls/use-async';
import type { Editor } from '../../../kit/editor/editor';
import { call } from '../../../kit/editor/state/host';
import { explainBehavior } from '../../behavior/model/behavior';
import { licenseLabel, type ListedPack, type PackItem } from '../model/pack';
import { keyOf, packBrowser, type Entry } from './browser';
import { fetchSource } from './commands';
import { isLayer, listen, useAsMusic, useItem, whyUnusable } from './using';

const ORIGINS = {
  starter: 'Comes with Scenewright',
  workspace: 'In the workspace',
  imported: 'Imported',
  remote: 'Remote',
};
const MAX_ATTRIBUTION_LENGTH = 20_000;

export function measuresOf({ box, triangles, bytes, lods }: PackItem): string[] {
  const sides = box && [0, 1, 2].map((axis) => Number((box[axis + 3]! - box[axis]!).toPrecision(3)));
  return [
    sides && `${sides.join(' × ')} m`,
    triangles !== undefined && `${triangles.toLocaleString('en')} triangles`,
    lods.length > 0 && `${lods.length + 1} levels`,
    bytes !== undefined && (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`),
  ].filter((text) => typeof text === 'string');
}

/** Only its words, and the addresses of its links. A parsed document runs nothing and loads nothing. */
function textOfHtml(bytes: Uint8Array): string {
  const html = fromUtf8(bytes).replace(/\s+/g, ' ');
  // The page's policy would log an error for each event handler, though none could run.
  const quiet = html.replace(/<[^<>]*>/g, (tag) => tag.replace(/ on(?=\w+ ?=)/gi, ' data-on'));
  const { body } = new DOMParser().parseFromString(quiet, 'text/html');
  for (const hidden of body.querySelectorAll('script, style, template, noscript, iframe')) hidden.remove();
  for (const link of body.querySelectorAll('a[href^="http" i]'))
    if (!link.textContent.includes(link.getAttribute('href')!)) link.append(` (${link.getAttribute('href')})`);
  for (const cell of body.querySelectorAll('td, th')) cell.after(' ');
  for (const block of body.querySelectorAll('p, div, li, tr, br, h1, h2, h3, h4, dt, dd')) block.after('\n');
  return body.textContent
    .replace(/\s*\n\s*/g, '\n')
    .trim()
    .slice(0, MAX_ATTRIBUTION_LENGTH);
}

interface DetailsProps {
  title: string;
  actions: [label: string, run: () => unknown][];
  credit: Credit;
  children: ComponentChildren;
}

function Details({ title, actions, credit, children }: DetailsProps) {
  const { license, author, source } = credit;
  return (
    <section class="pack-details" aria-label={`About ${title}`}>
      <h3>{title}</h3>
      <div class="pack-actions">
        {actions.map(([label, act]) => (
          <Button key={label} kind="link" label={label} onClick={act} />
        ))}
        {source && <Button kind="link" label="Source" title={source} onClick={() => call('openAddress', source)} />}
      </div>
      <p title={license}>
        <Icon name="law" /> <span>{[licenseLabel(license), author].filter(Boolean).join(' · ')}</span>
      </p>
      {children}
    </section>
  );
}

export function ItemDetails({ editor, entry }: { editor: Editor; entry: Entry }) {
  const item = useAsync(keyOf(entry), () => call('packItem', entry.pack.id, entry.item.id)) ?? entry.item;
  const doing = (work: (editor: Editor, entry: Entry) => unknown) => () => attempt(editor, () => work(editor, entry));
  const obstacle = whyUnusable(editor, item);
  const actions: [string, () => unknown][] = [];
  const use = isLayer(editor, item) ? 'Paint the Terrain' : 'Apply to Selection';
  if (!obstacle) actions.push([item.kind === 'object' ? 'Place' : use, doing(useItem)]);
  if (item.kind === 'audio') actions.push(['Use as Music', doing(useAsMusic)], ['Listen', doing(listen)]);
  const facts = [
    ['info', obstacle],
    ['symbol-ruler', measuresOf(item).join(' · ')],
    ['play-circle', item.isAnimated && explainBehavior(item.behavior)],
    ['tag', item.tags.join(', ')],
  ] as const;
  return (
    <Details title={item.name} actions={actions} credit={item}>
      {facts.map(
        ([icon, text]) =>
          text && (
            <p key={icon}>
              <Icon name={icon} /> <span>{text}</span>
            </p>
          ),
      )}
      <Attribution pack={entry.pack} />
    </Details>
  );
}

export function PackDetails({ editor, pack }: { editor: Editor; pack: ListedPack }) {
  const { id, origin, home, zip, itemCount } = pack;
  const changing = (change: () => Promise<unknown>) => () =>
    attempt(editor, () => change().then(() => packBrowser.refresh(true)));
  const actions: [string, () => unknown][] = [];
  if (packBrowser.pack.value?.id !== id) actions.push([zip ? 'Install' : 'Open', () => packBrowser.open(id)]);
  if (origin === 'imported') actions.push(['Remove', changing(() => call('removePack', id))]);
  if (origin === 'remote')
    actions.push(
      ['Update', () => fetchSource(editor, home)],
      ['Remove Source', changing(() => call('removePackSource', home))],
    );
  return (
    <Details title={pack.title} actions={actions} credit={pack}>
      <p>
        <Icon name={origin === 'remote' ? 'cloud' : 'package'} />{' '}
        <span>{[ORIGINS[origin], itemCount && `${itemCount} items`, home].filter(Boolean).join(' · ')}</span>
      </p>
      {pack.description && <p>{pack.description}</p>}
      <Attribution pack={pack} />
    </Details>
  );
}

function Attribution({ pack: { id, isAvailable } }: { pack: ListedPack }) {
  const text = useAsync(`${packBrowser.version.value} ${isAvailable} ${id}`, () =>
    call('packAttribution', id).then((html) => html && textOfHtml(html)),
  );
  return text ? (
    <details>
      <summary>Attribution</summary>
      <div class="attribution">{text}</div>
    </details>
  ) : null;
}
