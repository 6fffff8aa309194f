import { linkOfRef } from '../model/paths';
import { lodGroupOf } from '../model/lod';
import { levelsOf } from '../../lod/view/levels';
import { ON_START, RENDER_SERVICES } from '../../../kit/editor/extension-points';
import { defineFeature } from '../../../core/facet';
import { extensionOf } from '../../../core/model/files/asset-kinds';
import { LAYER_IMAGE } from '../../../core/model/world-format/project';
import { COMMANDS, DOCK_TABS, FILE_HANDLERS, INSPECTOR_SECTIONS } from '../../../kit/editor/extension-points';
import { call } from '../../../kit/editor/state/host';
import { LAYER_TEXTURES, type LayerTexture } from '../../landscape/editor/layer-textures';
import { packBrowser, type Entry } from './browser';
import { importPack, PACK_COMMANDS } from './commands';
import { PackActions, Packs } from './packs-panel';
import './packs.css';
import { ProvenanceSection } from './provenance-section';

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

export default defineFeature(
  RENDER_SERVICES.of([{ packLevels: { groupOf, linkOf: linkOfRef } }]),
  ON_START.of([({ viewport }) => packBrowser.version.subscribe(() => levelsOf(viewport)?.forgetPacks())]),
  COMMANDS.of([PACK_COMMANDS]),
  INSPECTOR_SECTIONS.of([{ order: 820, Section: ProvenanceSection }]),
  DOCK_TABS.of([{ id: 'packs', label: 'Packs', Actions: PackActions, Panel: Packs }]),
  FILE_HANDLERS.of([{ accepts: (_, link) => extensionOf(link) === 'zip', use: importPack }]),
  LAYER_TEXTURES.of([layerTextures]),
);
