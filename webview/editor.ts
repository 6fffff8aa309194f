import { computed, effect } from '@preact/signals';
import type { Node } from '../core/formats/format';
import type { Vec3 } from '../core/formats/transform';
import { assets } from './host';
import { Playback } from './play/playback';
import { Log } from './state/log';
import { Mirror } from './state/mirror';
import { loadPreferences } from './state/preferences';
import { Selection } from './state/selection';
import { selectOnClick } from './tools/click-select';
import { Gizmo } from './tools/gizmo';
import { decodeImage } from './view/images';
import { Viewport } from './view/viewport';

export type Editor = ReturnType<typeof createEditor>;

/** Makes the parts of one editor tab, and joins them. */
export function createEditor() {
  const preferences = loadPreferences();
  const mirror = new Mirror();
  const log = new Log();
  const warn = (text: string, node?: Node): void => log.warnOnce(text, node?.handle);
  const viewport = new Viewport(mirror, { assets, decodeImage, warn }, preferences.showsHelpers);
  const selection = new Selection(mirror);
  const playback = new Playback(mirror, viewport.view, log);
  const canEdit = computed(() => !mirror.isReadOnly.value && playback.state.value === 'stopped');
  const editable = computed(() => (canEdit.value ? selection.node.value : undefined));
  const gizmo = new Gizmo(viewport, mirror, editable, preferences);

  selectOnClick(viewport, gizmo, (handle) => selection.select(handle));
  effect(() => viewport.view.highlight(selection.node.value?.handle));
  const lastError = computed(() => log.lines.value.findLast(({ level }) => level === 'error')?.id);
  lastError.subscribe((id) => id !== undefined && (preferences.showsConsole.value = true));

  /** Puts it where the user is looking. */
  async function add(addable: string): Promise<void> {
    const format = mirror.format.peek();
    if (!format) return;
    if (playback.state.peek() !== 'stopped') return log.add({ level: 'info', text: 'Stop Play to edit the scene.' });
    const place = viewport.orbit.groundInView().toArray();
    const at = place.map((value) => Math.round((value || 0) * 10) / 10 + 0) as Vec3;
    const added = await mirror.edit({ kind: 'add', addable, at });
    if (added.length) selection.selectAll(added);
  }

  return { preferences, mirror, log, viewport, selection, playback, gizmo, canEdit, add };
}
