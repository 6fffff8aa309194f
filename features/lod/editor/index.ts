import { signal } from '@preact/signals';
import { defineFeature } from '../../../core/facet';
import type { Editor } from '../../../kit/editor/editor';
import { INSPECTOR_SECTIONS, MESSAGE_HANDLERS, ON_START, RENDER_SERVICES } from '../../../kit/editor/extension-points';
import { levelsOf } from '../view/levels';
import type { LevelServices } from '../view/lod-cache';
import { LevelReports } from './level-reports';
import { LevelSection } from './level-section';
import './levels.css';
import { Simplifier } from './simplifier';

/** Off until the host has sent the setting, so that nothing is simplified against the user's wish. */
const isAutomatic = signal(false);
const simplifier = new Simplifier();

const levels: LevelServices = { simplify: (job) => simplifier.run(job), isAutomatic: () => isAutomatic.peek() };

function start(editor: Editor): void {
  editor.get(LevelReports);
  isAutomatic.subscribe(() => levelsOf(editor.viewport)?.reconsider());
}

export default defineFeature(
  RENDER_SERVICES.of([{ levels }]),
  ON_START.of([start]),
  INSPECTOR_SECTIONS.of([{ order: 810, Section: LevelSection }]),
  MESSAGE_HANDLERS.of([{ automaticLevels: (_, { isOn }) => (isAutomatic.value = isOn) }]),
);
