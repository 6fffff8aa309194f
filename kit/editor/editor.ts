import { computed, effect, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { getOrInsert } from '../../core/collections';
import type { Mark } from '../../core/compare/diff/marks';
import type { Handle } from '../../core/document/record-tree';
import { outermost } from '../../core/model/nodes/placement';
import { modelConverter } from '../../core/scene/models/converted';
import type { BuildServices } from '../../core/scene/objects/builder';
import { decodeImage } from '../../viewer/images';
import { Mirror } from '../../viewer/mirror';
import { Playback } from '../../viewer/playback';
import type { RenderSceneServices } from '../../viewer/render-scene';
import { Viewport } from '../../viewer/viewport';
import { ON_START, PLAY_HOOKS, RENDER_SERVICES } from './extension-points';
import { assets, post, spawnWorker } from './state/host';
import { LinkedFiles } from './state/linked-files';
import { Log } from './state/log';
import { Notice } from './state/notice';
import { loadPreferences, showDock } from './state/preferences';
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

/** The state of one editor tab. Making it starts the features. */
export class Editor {
  readonly preferences = loadPreferences();
  readonly mirror = new Mirror((revision, intents) => post({ type: 'edit', revision, intents }));
  readonly log = new Log();
  readonly notice = new Notice();
  readonly services: BuildServices = {
    assets,
    decodeImage,
    warn: (text, node) => this.log.warnOnce(text, node?.handle),
    convertModel: modelConverter(assets),
  };
  readonly viewport = new Viewport(this.mirror, renderServices(this.services), this.preferences.showsHelpers);
  readonly selection = new Selection(this.mirror);
  readonly visibility = new Visibility(this.mirror);
  readonly playback = new Playback(this.mirror, this.viewport, {
    assets,
    spawnWorker,
    log: (line) => this.log.add(line),
  });
  readonly gitStatus = signal<GitStatus>({ marks: new Map(), isUnmerged: false, isOldVersion: false });
  /** Whether the document's file is gone from the disk. */
  readonly isDeleted = signal(false);
  /** The row of the hierarchy whose name is being typed. */
  readonly renaming = signal<Handle | undefined>(undefined);
  /** Set while a preview shows nodes in poses that the document does not have. */
  readonly posePreview = signal<{ stop(): void } | undefined>(undefined);
  readonly canEdit = computed(() => !this.mirror.isReadOnly.value && this.playback.state.value === 'stopped');
  private readonly roots = computed(() =>
    this.mirror.format.value ? outermost(this.mirror.format.value, this.selection.nodes.value) : [],
  );
  /** What a gesture on the selection would move. */
  readonly movable = computed(() =>
    this.roots.value.filter(
      (node) => this.mirror.format.value!.can(node, 'position') && !this.visibility.isLocked(node),
    ),
  );

  readonly flight = new Flight(this.viewport);
  readonly canUseTools = computed(() => this.canEdit.value && !this.flight.isOn.value && !this.posePreview.value);
  readonly toolbox = new Toolbox(this.viewport.canvas, this.mirror, this.canUseTools);
  readonly gizmo: Gizmo = new Gizmo(this);
  /** The camera must not follow a node during a drag, which would move it from under the pointer. */
  private readonly followed = computed(() =>
    this.gizmo.isDragging || this.viewport.isImmersed.value ? undefined : this.selection.node.value,
  );
  readonly follower = new Follower(this.viewport, this.followed);
  readonly ruler: Ruler = new Ruler(this);
  readonly selector: Selector = new Selector(this);
  readonly links: LinkedFiles = new LinkedFiles(this);
  readonly placement = new Placement(this.viewport, this.services);
  private readonly instances = new Map<unknown, unknown>();

  constructor() {
    const { viewport, selection, log, playback } = this;
    viewport.isImmersed.subscribe((isImmersed) => isImmersed && (this.flight.isOn.value = false));
    placeCameraOnOpen(this);
    effect(() => viewport.view.highlight(selection.nodes.value, selection.instance.value));
    effect(() => viewport.view.conceal(this.visibility.isConcealed.value));
    const lastError = computed(() => log.lines.value.findLast(({ level }) => level === 'error')?.id);
    lastError.subscribe((id) => id !== undefined && showDock(this.preferences, 'console'));
    playback.hooks.push(log);
    for (const start of ON_START.all) start(this);
    playback.hooks.push(...PLAY_HOOKS.all.map((create) => create(this)));
  }

  /** This editor's one instance of a class, made on first use. A feature keeps its state in such a class. */
  get<T>(kind: new (editor: Editor) => T): T {
    return getOrInsert(this.instances, kind, () => new kind(this)) as T;
  }
}

export const EditorContext = createContext<Editor | undefined>(undefined);
/** The editor of the page that a control is on. */
export const useEditor = (): Editor => useContext(EditorContext)!;

/** `marks` has the nodes that differ from the last commit. */
type GitStatus = { marks: ReadonlyMap<Handle, Mark>; isUnmerged: boolean; isOldVersion: boolean };

const renderServices = (own: BuildServices): RenderSceneServices =>
  RENDER_SERVICES.all.reduce<RenderSceneServices>((all, more) => ({ ...all, ...more }), { ...own, spawnWorker });
