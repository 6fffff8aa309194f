import { defineFeature } from '../../../core/facet';
import { runCommand } from '../../../kit/editor/commands';
import { ADD_MENU_ITEMS, COMMANDS, FIELD_MARKS, INSPECTOR_SECTIONS } from '../../../kit/editor/extension-points';
import { PREFAB_COMMANDS } from './commands';
import './prefabs.css';
import { OverrideMark, PrefabSection } from './section';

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
);
