import { useMemo } from 'preact/hooks';
import { defineFeature } from '../../../core/facet';
import { assetKindOf } from '../../../core/model/files/asset-kinds';
import type { Format } from '../../../core/model/nodes/format';
import { problemsIn } from '../../../core/model/world-format/repair';
import { isOldWorld, versionOf } from '../../../core/model/world-format/versions';
import { editable } from '../../../kit/editor/commands/guards';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { Icon } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';
import {
  ADD_MENU_ITEMS,
  COMMANDS,
  DOCK_TABS,
  FILE_HANDLERS,
  IDENTITY_ROWS,
  INSPECTOR_SECTIONS,
  ON_START,
  TOOLBAR_BUTTONS,
  VIEWPORT_STATUS,
  type FileHandler,
  type Inspected,
} from '../../../kit/editor/extension-points';
import type { ViewCommand } from '../../../protocol/commands';
import { Catalog } from './catalog';
import { CatalogActions, CatalogGrid } from './catalog-panel';
import { itemOfFile, placeAt, WORLD_COMMANDS } from './commands';
import { EntityRows, WorldSections } from './sections';
import './worlds.css';

const isWorldOrPrefab = ({ kind }: Format): boolean => kind !== 'scene';

/** A status line for a file that is old, too new or invalid, with the command that fixes it. */
function WorldStatus({ editor }: { editor: Editor }) {
  const format = editor.mirror.format.value;
  const revision = editor.mirror.revision.value;
  // No edit makes a valid file invalid, so a valid one is looked over only once.
  const cameInvalid = useMemo(() => format && problemsIn(format).length > 0, [format]);
  const problems = useMemo(() => (cameInvalid ? problemsIn(format!).length : 0), [format, revision]);
  if (!format) return null;
  const status = (icon: string, text: string, action?: string, command?: ViewCommand) => (
    <div class="status">
      <Icon name={icon} />
      <span class="status-text">{text}</span>
      {command && <CommandButton kind="link" label={action!} command={command} />}
    </div>
  );
  const version = `Version ${versionOf(format.root.value)}`;
  if (format.whyReadOnly?.()) return status('lock-small', `${version} is newer than this editor, so it is read-only`);
  if (!editor.canEdit.value) return null;
  if (problems) return status('error', `Bloom would refuse this ${format.kind}`, 'Repair…', 'repairWorld');
  return isOldWorld(format) ? status('info', version, 'Upgrade', 'upgradeWorld') : null;
}

function PlayInGameButton({ editor }: { editor: Editor }) {
  const isOffered =
    editor.mirror.format.value?.kind === 'world' && editor.get(Catalog).project.value?.settings.playCommand;
  return isOffered ? <CommandButton icon="game" label="Play in Game" command="playInGame" onlyReads /> : null;
}

function IdRow({ inspected }: { inspected: Inspected }) {
  const { format, nodes } = inspected;
  return isWorldOrPrefab(format) && nodes.length === 1 && <EntityRows inspected={inspected} names={['id']} />;
}

const modelFiles: FileHandler = {
  accepts: (editor, link) => assetKindOf(link) === 'model' && isWorldOrPrefab(editor.mirror.format.peek()!),
  async use(editor, link, spot) {
    editable(editor);
    const item = await itemOfFile(editor, link);
    if (item) await placeAt(editor, item, spot);
  },
};

export default defineFeature(
  ON_START.of([(editor) => editor.get(Catalog)]),
  COMMANDS.of([WORLD_COMMANDS]),
  ADD_MENU_ITEMS.of([
    {
      id: 'placeModel',
      label: 'Model or Prefab…',
      section: 'From the project',
      isOffered: isWorldOrPrefab,
      run: (editor) => WORLD_COMMANDS.placeModel(editor),
    },
  ]),
  IDENTITY_ROWS.of([IdRow]),
  INSPECTOR_SECTIONS.of([{ order: 210, Section: WorldSections }]),
  DOCK_TABS.of([
    { id: 'assets', label: 'Assets', Actions: CatalogActions, Panel: CatalogGrid, isOffered: isWorldOrPrefab },
  ]),
  VIEWPORT_STATUS.of([WorldStatus], 10),
  TOOLBAR_BUTTONS.of([PlayInGameButton]),
  FILE_HANDLERS.of([modelFiles]),
);
