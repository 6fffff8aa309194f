import { signal } from '@preact/signals';
import { defineFeature } from '../../../core/facet';
import { INSPECTOR_SECTIONS, MESSAGE_HANDLERS, ON_START, RENDER_SERVICES } from '../../../kit/editor/extension-points';
import { DIST } from '../../../kit/editor/state/host';
import { fetchPacked } from '../../../viewer/packed-files';
import { levelsOf } from '../view/levels';
import type { LevelServices } from '../view/lod-cache';
import { Simplifier } from '../view/simplifier';
import { LevelSection } from './level-section';
import './levels.css';

/** Off until the host has sent the setting, so that nothing is simplified against the user's wish. */
const isAutomatic = signal(false);
let script: Promise<string> | undefined;
const simplifier = new Simplifier(async () => {
  // A webview may start a worker only from a blob.
  script ??= fetchPacked(DIST, 'levels-worker.js').then((code) =>
    URL.createObjectURL(new Blob([code], { type: 'text/javascript' })),
  );
  return new Worker(await script, { type: 'module', name: 'Levels of detail' });
});

const levels: LevelServices = { simplify: simplifier.run, isAutomatic: () => isAutomatic.peek() };

export default defineFeature(
  RENDER_SERVICES.of([{ levels }]),
  ON_START.of([({ viewport }) => isAutomatic.subscribe(() => levelsOf(viewport)?.reconsider())]),
  INSPECTOR_SECTIONS.of([{ order: 810, Section: LevelSection }]),
  MESSAGE_HANDLERS.of([{ automaticLevels: (_, { isOn }) => (isAutomatic.value = isOn) }]),
);
