// CREDITS.md, for a document and for a pack.
import type { AssetSource } from '../assets';
import { asObject, asString, isObject, type Json } from '../document/json';
import { parseFile } from '../document/parse';
import { nodesUnder, type Format } from '../formats/format';
import { SceneFormat } from '../formats/scene/scene-format';
import { childrenOf, reachedFrom } from '../formats/world/prefabs';
import { findProject, linkOf, readPrefabs } from '../formats/world/project';
import { componentLinks } from '../links';
import { licenseLabel } from './pack';
import { isWebAddress } from './paths';
import { CREDIT_SUFFIX, nestedEntryOf, readProvenance, type Provenance } from './provenance';

export const CREDITS_FILE = 'CREDITS.md';

const END_MARK = '<!-- scenewright credits end -->';

/** Each item of a pack that a document uses, once. It needs no pack. */
export async function itemsUsedBy(format: Format, assets: AssetSource): Promise<Provenance[]> {
  const nodes = nodesUnder(format);
  const packRefs: (Json | undefined)[] = nodes.map((node) => nestedEntryOf(format, node, 'packRef'));
  const links = componentLinks(format).map(({ file }) => file);
  if (format instanceof SceneFormat) {
    const entries = [...format.entries('materials'), ...format.entries('textures')];
    packRefs.push(...entries.map(({ value }) => asObject(value.userData).packRef));
    links.push(...format.links().map(({ file }) => file));
  } else {
    const project = await findProject(assets);
    const prefabs = await readPrefabs(assets, project);
    const ids = new Set(nodes.flatMap(({ value }) => [...reachedFrom(asString(value.prefabRef), prefabs).keys()]));
    const entities = [...nodes.map(({ value }) => value), ...[...ids].flatMap((id) => childrenOf(prefabs.get(id)))];
    links.push(...entities.flatMap(({ modelRef }) => (asString(modelRef) ? linkOf(project, asString(modelRef)) : [])));
  }
  const beside = async (link: string) => parseFile(await assets.read(link + CREDIT_SUFFIX)).value;
  packRefs.push(...(await Promise.all([...new Set(links)].map((link) => beside(link).catch(() => undefined)))));
  const used = packRefs.filter(isObject).flatMap((packRef) => readProvenance(packRef) ?? []);
  return [...new Map(used.map((each) => [JSON.stringify([each.pack, each.item]), each])).values()];
}

/** Text from a pack must not become a link, an image or markup. */
const escaped = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&#~]/g, '\\$&');

/** One table for each pack. */
export function creditTables(items: readonly Provenance[], heading = '##'): string {
  const byTitle = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });
  const sorted = items.toSorted(
    (a, b) => byTitle(a.packTitle, b.packTitle) || byTitle(a.pack, b.pack) || byTitle(a.title, b.title),
  );
  const lines = sorted.flatMap(({ pack, packTitle, title, author, license, source }, i) => {
    const link = isWebAddress(source) ? `<${new URL(source).href.replaceAll('|', '%7C')}>` : '';
    const label = licenseLabel(license);
    const terms = label.includes(license) ? label : `${label}, ${license}`;
    const row = `| ${[title, author, terms].map(escaped).join(' | ')} | ${link} |`;
    if (pack === sorted[i - 1]?.pack) return row;
    return [
      '',
      `${heading} ${escaped(packTitle)}`,
      '',
      '| Item | Author | License | Source |',
      '|---|---|---|---|',
      row,
    ];
  });
  return `${lines.join('\n')}\n`;
}

/** Puts one document's section into the text of a CREDITS.md, and leaves all else in it as it is. */
export function withCredits(existing: string | undefined, documentName: string, items: readonly Provenance[]): string {
  const text = existing?.trim() ? existing : '# Credits\n';
  const startMark = `<!-- scenewright credits for ${encodeURIComponent(documentName).replaceAll('--', '-%2D')} -->`;
  const body = items.length ? creditTables(items, '###') : '\nIt uses nothing from a pack.\n';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const section = `${startMark}\n## ${escaped(documentName)}\n${body}\n${END_MARK}`.replaceAll('\n', newline);
  const start = text.lastIndexOf(startMark);
  const end = text.indexOf(END_MARK, start);
  const isWhole = start >= 0 && end >= 0 && text.lastIndexOf('<!-- scenewright credits for ', end) === start;
  if (isWhole) return text.slice(0, start) + section + text.slice(end + END_MARK.length);
  return text + newline.repeat(text.endsWith('\n') ? 1 : 2) + section + newline;
}
