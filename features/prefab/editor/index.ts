import { defineFeature } from '../../../core/facet';
import { runCommand } from '../../../kit/editor/commands';
import type { Editor } from '../../../kit/editor/editor';
import {
  ADD_MENU_ITEMS,
  COMMANDS,
  FIELD_MARKS,
  INSPECTOR_SECTIONS,
  PLAY_HOOKS,
} from '../../../kit/editor/extension-points';
import type { PlayHooks } from '../../../viewer/extension-points';
import { PREFAB_COMMANDS } from './commands';
import './prefabs.css';
import { OverrideMark, PrefabSection } from './section';

/** The hierarchy lists spawned nodes, and the selection must let go of one that is gone. */
function followSpawning({ mirror, selection }: Editor): PlayHooks {
  const refresh = (): void => {
    mirror.outlineRevision.value++;
    selection.settled();
  };
  return {
    frame: ({ operations }) => operations.some(({ op }) => op === 'insert' || op === 'remove') && refresh(),
    stop: refresh,
  };
}

export default defineFeature(
  COMMANDS.of([PREFAB_COMMANDS]),
  ADD_MENU_ITEMS.of([
    {
      id: 'addPrefab',
      label: 'Prefab…',
      description: 'An instance of another scene',
      section: 'From the project',
      isOffered: ({ kind }) => kind === 'scene',
      run: (editor) => runCommand(editor, 'addPrefab'),
    },
  ]),
  INSPECTOR_SECTIONS.of([{ order: 50, Section: PrefabSection }]),
  FIELD_MARKS.of([OverrideMark]),
  PLAY_HOOKS.of([followSpawning]),
);
