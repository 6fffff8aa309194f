import { defineFeature } from '../../../core/facet';
import { readProvenance } from '../../../core/model/credits/provenance';
import { extensionOf } from '../../../core/model/files/asset-kinds';
import { nestedEntryOf } from '../../../core/model/nodes/nested-entries';
import { LAYER_IMAGE } from '../../../core/model/world-format/project';
import { ReadingRow } from '../../../kit/editor/controls/field-row';
import { Section } from '../../../kit/editor/controls/section';
import {
  COMMANDS,
  DOCK_TABS,
  FILE_HANDLERS,
  INSPECTOR_SECTIONS,
  ON_START,
  RENDER_SERVICES,
  type Inspected,
} from '../../../kit/editor/extension-points';
import { call } from '../../../kit/editor/state/host';
import { LAYER_TEXTURES, type LayerTexture } from '../../landscape/editor/layer-textures';
import { levelsOf } from '../../lod/view/levels';
import { lodGroupOf } from '../model/lod';
import { licenseLabel } from '../model/pack';
import { linkOfRef } from '../model/paths';
import { packBrowser, type Entry } from './browser';
import { importPack, PACK_COMMANDS } from './commands';
import { PackActions, Packs } from './packs-panel';
import './packs.css';

/** Those that are tagged as ground come first. */
async function layerTextures(): Promise<LayerTexture[]> {
  const isGround = ({ item }: Entry): number => Number(item.tags.includes('ground'));
  const entries = (await packBrowser.everything()).filter(({ item }) => LAYER_IMAGE.test(item.file));
  return entries
    .sort((a, b) => isGround(b) - isGround(a))
    .map(({ pack, item }) => ({
      label: item.name,
      section: pack.title,
      copy: () => call('copyPackTexture', pack.id, item.id),
    }));
}

const groupOf = async (pack: string, item: string) =>
  lodGroupOf(pack, (await call('packItem', pack, item))?.lods ?? []);

/** Where a placed model came from, as the document itself says it. */
function ProvenanceSection({ inspected: { format, nodes } }: { inspected: Inspected }) {
  const from = nodes.length === 1 ? readProvenance(nestedEntryOf(format, nodes[0]!, 'packRef')) : undefined;
  if (!from) return null;
  const rows = {
    Pack: from.packTitle,
    Item: from.title,
    License: licenseLabel(from.license),
    Author: from.author,
    Source: from.source,
  };
  return (
    <Section title="From a Pack" badge={from.license} startsFolded>
      {Object.entries(rows).map(([label, text]) => text && <ReadingRow key={label} label={label} text={text} />)}
    </Section>
  );
}

export default defineFeature(
  RENDER_SERVICES.of([{ packLevels: { groupOf, linkOf: linkOfRef } }]),
  ON_START.of([({ viewport }) => packBrowser.version.subscribe(() => levelsOf(viewport)?.forgetPacks())]),
  COMMANDS.of([PACK_COMMANDS]),
  INSPECTOR_SECTIONS.of([{ order: 820, Section: ProvenanceSection }]),
  DOCK_TABS.of([{ id: 'packs', label: 'Packs', Actions: PackActions, Panel: Packs }]),
  FILE_HANDLERS.of([{ accepts: (_, link) => extensionOf(link) === 'zip', use: importPack }]),
  LAYER_TEXTURES.of([layerTextures]),
);
