import { computed, effect, signal } from '@preact/signals';
import type { Handle } from '../../core/document/record-tree';
import type { Node } from '../../core/model/nodes/format';
import { outermost } from '../../core/model/nodes/placement';
import { modelConverter } from '../../core/scene/models/converted';
import { decodeImage } from '../../viewer/images';
import { Mirror } from '../../viewer/mirror';
import { Playback } from '../../viewer/playback';
import type { RenderSceneServices } from '../../viewer/render-scene';
import { Viewport } from '../../viewer/viewport';
import { ON_START, PLAY_HOOKS, RENDER_SERVICES } from './extension-points';
import { GitStatus } from './state/git-status';
import { assets, post, spawnWorker } from './state/host';
import { LinkedFiles } from './state/linked-files';
import { Log, MAX_LINES } from './state/log';
import { Notice } from './state/notice';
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

export interface Editor extends ReturnType<typeof createParts> {
  /** This editor's one instance of a class, made on first use. A feature keeps its state in such a class. */
  get<T>(kind: new (editor: Editor) => T): T;
}

/** Makes the state of one editor tab, and starts its features. */
export function createEditor(): Editor {
  const instances = new Map<unknown, unknown>();
  const editor: Editor = {
    ...createParts(),
    get<T>(kind: new (editor: Editor) => T) {
      if (!instances.has(kind)) instances.set(kind, new kind(editor));
      return instances.get(kind) as T;
    },
  };
  for (const start of ON_START.all) start(editor);
  editor.playback.hooks.push(...PLAY_HOOKS.all.map((create) => create(editor)));
  return editor;
}

function createParts() {
  const preferences = loadPreferences();
  const mirror = new Mirror((revision, intents) => post({ type: 'edit', revision, intents }));
  const log = new Log();
  const warn = (text: string, node?: Node): void => log.warnOnce(text, node?.handle);
  const services = { assets, decodeImage, warn, convertModel: modelConverter(assets) };
  const renderServices: RenderSceneServices = { ...services, spawnWorker };
  for (const more of RENDER_SERVICES.all) Object.assign(renderServices, more);
  const viewport = new Viewport(mirror, renderServices, preferences.showsHelpers);
  const selection = new Selection(mirror);
  const visibility = new Visibility(mirror);
  const playback = new Playback(mirror, viewport, { assets, spawnWorker, log: (entry) => log.add(entry) });
  playback.hooks.push({
    setup() {
      log.clear();
      return { linesKept: MAX_LINES };
    },
  });
  const canEdit = computed(() => !mirror.isReadOnly.value && playback.state.value === 'stopped');
  const roots = computed(() => (mirror.format.value ? outermost(mirror.format.value, selection.nodes.value) : []));
  /** What a gesture on the selection would move. */
  const movable = computed(() =>
    roots.value.filter((node) => mirror.format.value!.can(node, 'position') && !visibility.isLocked(node)),
  );

  /** Set while a preview shows nodes in poses that the document does not have. */
  const posePreview = signal<{ stop(): void } | undefined>(undefined);

  const flight = new Flight(viewport);
  viewport.isImmersed.subscribe((isImmersed) => isImmersed && (flight.isOn.value = false));
  const canUseTools = computed(() => canEdit.value && !flight.isOn.value && !posePreview.value);
  const toolbox = new Toolbox(viewport.canvas, mirror, canUseTools);
  const grabbable = computed(() => (canUseTools.value && !toolbox.active.value ? movable.value : []));
  const gizmo = new Gizmo(viewport, mirror, grabbable, preferences);
  // The camera must not follow a node during a drag, which would move it from under the pointer.
  const subject = computed(() => (gizmo.isDragging || viewport.isImmersed.value ? undefined : selection.node.value));
  const follower = new Follower(viewport, subject);
  const isMeasuring = computed(() => preferences.tool.value === 'ruler' && !toolbox.active.value);
  const ruler = new Ruler(viewport, isMeasuring);
  const parts = { preferences, mirror, log, viewport, selection, visibility, playback, gizmo, flight, follower, ruler };
  const selector = new Selector({ ...parts, toolbox });
  placeCameraOnOpen(parts);

  effect(() => viewport.view.highlight(selection.nodes.value, selection.instance.value));
  effect(() => viewport.view.conceal(visibility.isConcealed.value));
  const lastError = computed(() => log.lines.value.findLast(({ level }) => level === 'error')?.id);
  lastError.subscribe((id) => {
    if (id !== undefined) [preferences.showsConsole.value, preferences.dock.value] = [true, 'console'];
  });

  /** The row of the hierarchy whose name is being typed. */
  const renaming = signal<Handle | undefined>(undefined);
  const extras = {
    notice: new Notice(),
    gitStatus: new GitStatus(),
    links: new LinkedFiles(parts),
    placement: new Placement(viewport, services),
  };
  return { ...parts, ...extras, services, selector, toolbox, canEdit, movable, renaming, posePreview };
}
