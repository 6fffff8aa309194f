import { computed, effect, signal } from '@preact/signals';
import type { Handle } from '../../core/document/record-tree';
import type { Node } from '../../core/model/nodes/format';
import { outermost } from '../../core/model/nodes/placement';
import { modelConverter } from '../../core/scene/models/converted';
import { ClipPreview } from '../../features/animation/editor/clip-preview';
import { sendClicksToPlay } from '../../features/behavior/editor/clicks';
import { Generators } from '../../features/generator/editor/generators';
import { editorLevelServices } from '../../features/lod/editor/services';
import { packBrowser } from '../../features/packs/editor/browser';
import { Audition } from '../../features/sound/editor/audition';
import { Speakers } from '../../features/sound/view/speakers';
import { Visitor } from '../../features/walker/editor/visitor';
import { Catalog } from '../../features/world/editor/catalog';
import { decodeImage } from '../../viewer/images';
import { Mirror } from '../../viewer/mirror';
import { Viewport } from '../../viewer/viewport';
import { GitStatus } from './state/git-status';
import { assets } from './state/host';
import { LinkedFiles } from './state/linked-files';
import { Log } from './state/log';
import { Notice } from './state/notice';
import { Playback } from '../../viewer/playback';
import { loadPreferences } from './state/preferences';
import { Selection } from './state/selection';
import { Visibility } from './state/visibility';
import { Flight } from './tools/flight';
import { Follower } from './tools/follower';
import { Gizmo } from './tools/gizmo';
import { placeCameraOnOpen } from './tools/opening-view';
import { Placement } from './tools/placement';
import { Ruler } from './tools/ruler';
import { Selector } from './tools/selector';
import { Toolbox } from './tools/toolbox';

export type Editor = ReturnType<typeof createEditor>;

/** Makes the parts of one editor tab, and joins them. */
export function createEditor() {
  const preferences = loadPreferences();
  const mirror = new Mirror();
  const log = new Log();
  const warn = (text: string, node?: Node): void => log.warnOnce(text, node?.handle);
  const services = { assets, decodeImage, warn, convertModel: modelConverter(assets) };
  const showsCoverage = (): boolean => preferences.showsCoverage.peek();
  /** Off until the host has sent the setting, so that nothing is simplified against it. */
  const hasAutomaticLevels = signal(false);
  const levels = editorLevelServices(hasAutomaticLevels);
  const viewport = new Viewport(mirror, { ...services, showsCoverage, levels }, preferences.showsHelpers);
  hasAutomaticLevels.subscribe(() => viewport.levels?.reconsider());
  packBrowser.version.subscribe(() => viewport.levels?.forgetPacks());
  const selection = new Selection(mirror);
  const visibility = new Visibility(mirror);
  const playback = new Playback(mirror, viewport.view, log, new Visitor(viewport));
  sendClicksToPlay(viewport, playback);
  const generators = new Generators(mirror, playback, log, selection);
  const canEdit = computed(() => !mirror.isReadOnly.value && playback.state.value === 'stopped');
  const roots = computed(() => (mirror.format.value ? outermost(mirror.format.value, selection.nodes.value) : []));
  /** What a gesture on the selection would move. */
  const movable = computed(() =>
    roots.value.filter((node) => mirror.format.value!.can(node, 'position') && !visibility.isLocked(node)),
  );

  const clipPreview = new ClipPreview({ mirror, viewport, selection, playback, log });
  const audition = new Audition();
  for (const cause of [selection.node, playback.state, mirror.format]) cause.subscribe(() => audition.stop());
  new Speakers(playback, viewport, log);

  const flight = new Flight(viewport);
  viewport.isImmersed.subscribe((isImmersed) => isImmersed && (flight.isOn.value = false));
  const canUseTools = computed(() => canEdit.value && !flight.isOn.value && !clipPreview.node.value);
  const toolbox = new Toolbox(viewport.canvas, mirror, canUseTools);
  const grabbable = computed(() => (canUseTools.value && !toolbox.active.value ? movable.value : []));
  const gizmo = new Gizmo(viewport, mirror, grabbable, preferences);
  // Following what is being dragged would pull it from under the pointer.
  const subject = computed(() => (gizmo.isDragging || viewport.isImmersed.value ? undefined : selection.node.value));
  const follower = new Follower(viewport, subject);
  const isMeasuring = computed(() => preferences.tool.value === 'ruler' && !toolbox.active.value);
  const ruler = new Ruler(viewport, isMeasuring);
  const parts = { preferences, mirror, log, viewport, selection, visibility, playback, gizmo, flight, follower, ruler };
  const selector = new Selector({ ...parts, toolbox });
  placeCameraOnOpen(parts);

  effect(() => viewport.view.highlight(selection.nodes.value, selection.instance.value));
  effect(() => viewport.view.conceal(visibility.isConcealed.value));
  playback.state.subscribe((state) => (viewport.isPlaying.value = state !== 'stopped'));
  const lastError = computed(() => log.lines.value.findLast(({ level }) => level === 'error')?.id);
  lastError.subscribe((id) => {
    if (id !== undefined) [preferences.showsConsole.value, preferences.dock.value] = [true, 'console'];
  });

  /** The row of the hierarchy whose name is being typed. */
  const renaming = signal<Handle | undefined>(undefined);
  const extras = {
    notice: new Notice(),
    gitStatus: new GitStatus(),
    audition,
    hasAutomaticLevels,
    clipPreview,
    links: new LinkedFiles(parts),
  };
  const placing = {
    placement: new Placement(viewport, services),
    catalog: new Catalog(mirror, extras.links, services),
  };
  return { ...parts, ...extras, ...placing, services, generators, selector, toolbox, canEdit, movable, renaming };
}
