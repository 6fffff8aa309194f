import { defineFeature } from '../../../core/facet';
import {
  COMMANDS,
  COMPONENT_BUTTONS,
  INSPECTOR_SECTIONS,
  MESSAGE_HANDLERS,
  ON_START,
} from '../../../kit/editor/extension-points';
import { generator } from '../model/component';
import { GENERATOR_COMMANDS } from './commands';
import { GeneratedNote, GeneratorTools } from './generator-tools';
import { Generators } from './generators';

export default defineFeature(
  ON_START.of([(editor) => editor.get(Generators)]),
  COMMANDS.of([GENERATOR_COMMANDS]),
  INSPECTOR_SECTIONS.of([{ order: 50, Section: GeneratedNote }]),
  COMPONENT_BUTTONS.of([
    {
      component: generator,
      Buttons: GeneratorTools,
      isUpdating: (editor, { handle }) => editor.get(Generators).running.value.has(handle),
    },
  ]),
  MESSAGE_HANDLERS.of([
    {
      generatorSaved: (editor, { node }) => editor.get(Generators).run(node, { isUnasked: true }),
      unsavedGenerators: (editor, { nodes }) => editor.get(Generators).noteUnsaved(nodes),
    },
  ]),
);
