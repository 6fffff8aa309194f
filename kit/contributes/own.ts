// The commands and settings that belong to no feature.
import { defineContributes, IN_EDITOR, IN_WORLD, NODE_MENU, ON_SELECTION, SHORTCUT } from './declare';

const WHILE_PLAYING = 'scenewright.hasPlayer && scenewright.playState != stopped';
const HAS_OWN_NAME = 'resourceFilename =~ /(^|\\.)scene\\.json$|\\.(world|prefab)\\.json$/i';
const IS_JSON = 'resourceExtname =~ /^\\.json$/i';
const IN_TEXT = 'activeEditor == workbench.editors.files.textFileEditor';
const IN_SCENE_MENU = `${NODE_MENU} && isScene`;

const nodeMenu = (group: string, when = NODE_MENU) => ({ 'webview/context': { when, group } });
const onSelection = (key: string) => ({ key, when: ON_SELECTION });
const chord = (key: string) => ({ key: `ctrl+${key}`, mac: `cmd+${key}`, when: ON_SELECTION });

export default defineContributes({
  commands: {
    play: { title: 'Play', runsIn: 'host', when: 'scenewright.hasPlayer' },
    pause: { title: 'Pause', when: WHILE_PLAYING },
    step: { title: 'Step', when: WHILE_PLAYING },
    stop: { title: 'Stop', when: WHILE_PLAYING },
    choosePlaySpeed: { title: 'Play Speed…' },
    togglePhysicsDebug: { title: 'Toggle Physics Debug' },
    newScene: { title: 'New Scene', runsIn: 'host', menus: { 'file/newFile': {} } },
    openExample: { title: 'Open Example', runsIn: 'host' },
    openAsText: {
      title: 'Open as Text',
      icon: '$(go-to-file)',
      runsIn: 'host',
      when: 'scenewright.hasEditor',
      menus: { 'editor/title': { when: IN_EDITOR, group: 'navigation' } },
    },
    openIn3D: {
      title: 'Open in 3D',
      icon: '$(symbol-method)',
      runsIn: 'host',
      when: `${IS_JSON} && resourceScheme != untitled && ${IN_TEXT}`,
      menus: {
        'editor/title': {
          when: `${IN_TEXT} && ${IS_JSON} && (scenewright.isSceneText || ${HAS_OWN_NAME})`,
          group: 'navigation',
        },
        'explorer/context': { when: `${IS_JSON} && !(${HAS_OWN_NAME})`, group: 'navigation@90' },
      },
    },
    add: { title: 'Add…' },
    delete: {
      title: 'Delete Selection',
      keys: [{ key: 'delete', mac: 'cmd+backspace', when: ON_SELECTION }],
      menus: nodeMenu('7_delete@14'),
    },
    deselect: { title: 'Deselect', keys: [onSelection('escape')] },
    frameSelection: { title: 'Frame Selection', keys: [{ key: 'f' }], menus: nodeMenu('5_view@10') },
    moveTool: { title: 'Move Tool', keys: [{ key: 'w' }] },
    rotateTool: { title: 'Rotate Tool', keys: [{ key: 'e' }] },
    scaleTool: { title: 'Scale Tool', keys: [{ key: 'r' }] },
    toggleSpace: { title: 'Toggle Local and World Axes', keys: [{ key: 'q' }] },
    toggleHelpers: { title: 'Toggle Grid and Helpers' },
    toggleHierarchy: { title: 'Toggle Hierarchy' },
    toggleInspector: { title: 'Toggle Inspector' },
    toggleConsole: { title: 'Toggle Console' },
    addChild: { title: 'Add Child…', menus: nodeMenu('1_add@0') },
    duplicate: { title: 'Duplicate', keys: [chord('d')], menus: nodeMenu('3_clipboard@6') },
    group: { title: 'Group', keys: [chord('g')], menus: nodeMenu('4_structure@7', IN_SCENE_MENU) },
    ungroup: { title: 'Ungroup', keys: [chord('shift+g')], menus: nodeMenu('4_structure@8', IN_SCENE_MENU) },
    copy: { title: 'Copy', keys: [chord('c')], menus: nodeMenu('3_clipboard@4') },
    cut: { title: 'Cut', keys: [chord('x')], menus: nodeMenu('3_clipboard@3') },
    paste: { title: 'Paste', keys: [chord('v')], menus: nodeMenu('3_clipboard@5') },
    copyName: { title: 'Copy Name', menus: nodeMenu('2_name@2') },
    rename: { title: 'Rename', keys: [onSelection('f2')], menus: nodeMenu('2_name@1') },
    moveUp: { title: 'Move Up in Hierarchy', keys: [onSelection('alt+up')] },
    moveDown: { title: 'Move Down in Hierarchy', keys: [onSelection('alt+down')] },
    reparent: { title: 'Move to Parent…', menus: nodeMenu('4_structure@9', IN_SCENE_MENU) },
    dropToFloor: { title: 'Drop to Floor', keys: [onSelection('shift+d')] },
    align: { title: 'Align…' },
    distribute: { title: 'Distribute…' },
    insertPointBefore: { title: 'Insert Point Before' },
    insertPointAfter: { title: 'Insert Point After' },
    selectTool: { title: 'Select Tool', keys: [{ key: 'b' }] },
    useTool: {
      title: 'Choose Tool…',
      keys: [
        { args: 'scatter', key: 'shift+p', when: `${SHORTCUT} && ${IN_WORLD}` },
        { args: 'place', key: 'p', when: `${SHORTCUT} && ${IN_WORLD}` },
      ],
    },
    rulerTool: { title: 'Ruler', keys: [{ key: 'm' }] },
    chooseSnap: { title: 'Snap…' },
    choosePivot: { title: 'Pivot…' },
    selectAll: { title: 'Select All', keys: [chord('a')] },
    toggleHidden: { title: 'Hide or Show', keys: [onSelection('h')], menus: nodeMenu('5_view@11') },
    toggleLock: { title: 'Lock or Unlock', keys: [onSelection('l')], menus: nodeMenu('5_view@13') },
    toggleIsolation: { title: 'Isolate', keys: [onSelection('i')], menus: nodeMenu('5_view@12') },
    showAll: { title: 'Show All', keys: [{ key: 'shift+h' }] },
    toggleFollow: {
      title: 'Follow Selection',
      keys: [{ key: 'shift+f', when: `${IN_EDITOR} && scenewright.isFocusFree && !inputFocus` }],
    },
    toggleFlight: { title: 'Fly', keys: [{ key: 'g' }] },
    toggleProjection: { title: 'Toggle Orthographic View', keys: [{ key: '5' }, { key: 'numpad5' }] },
    storeView: { title: 'Store Current View' },
    viewTop: { title: 'Top View', keys: [{ key: '7' }, { key: 'numpad7' }] },
    viewBottom: { title: 'Bottom View', keys: [{ key: 'shift+7' }] },
    viewFront: { title: 'Front View', keys: [{ key: '1' }, { key: 'numpad1' }] },
    viewBack: { title: 'Back View', keys: [{ key: 'shift+1' }] },
    viewRight: { title: 'Right View', keys: [{ key: '3' }, { key: 'numpad3' }] },
    viewLeft: { title: 'Left View', keys: [{ key: 'shift+3' }] },
    toggleAssets: { title: 'Toggle Assets' },
    importModel: { title: 'Import Model' },
    linkModel: { title: 'Link Model' },
    setEnvironment: { title: 'Set Environment' },
    export: { title: 'Export' },
    exportSelection: { title: 'Export Selection', menus: nodeMenu('6_export') },
    exportImage: { title: 'Export View as PNG' },
    addComponent: { title: 'Add Component…', menus: nodeMenu('2_name@3') },
    reviewChanges: {
      title: 'Review Changes',
      icon: '$(layers)',
      runsIn: 'host',
      menus: {
        'editor/title': {
          when: `resourceScheme != untitled && ${IN_EDITOR} || resourceScheme != untitled && ${HAS_OWN_NAME}`,
          group: 'navigation',
        },
        'scm/resourceState/context': { when: 'scmProvider == git', group: 'navigation@9' },
        'explorer/context': { when: HAS_OWN_NAME, group: '3_compare@90' },
      },
    },
    reviewAgainst: { title: 'Review Changes Against…', runsIn: 'host' },
    resolveConflicts: {
      title: 'Resolve Conflicts',
      icon: '$(git-merge)',
      runsIn: 'host',
      menus: {
        'editor/title': { when: `${HAS_OWN_NAME} && resource in git.mergeChanges`, group: 'navigation' },
        'scm/resourceState/context': { when: 'scmProvider == git && scmResourceGroup == merge', group: 'navigation@9' },
      },
    },
    setUpGit: { title: 'Set Up Git Diff and Merge', runsIn: 'host' },
  },
  settings: {
    'play.wheelFolder': {
      type: 'string',
      default: '',
      scope: 'resource',
      markdownDescription:
        'A folder of `.whl` files that scripts and generators can import, relative to the workspace folder or absolute. A wheel must be pure Python, or built for Pyodide.',
    },
    'play.recordFolder': {
      type: 'string',
      default: 'recordings',
      scope: 'resource',
      description:
        "Where Record writes the sensors' CSV files and Play keeps the files that scripts write, relative to the scene's folder or absolute. Each recording gets a new folder inside it.",
    },
    'play.scriptTimeout': {
      type: 'number',
      default: 5,
      minimum: 0.1,
      maximum: 3600,
      scope: 'resource',
      description: 'Seconds that one call into a script may take before it is stopped as an endless loop.',
    },
    'snap.move': {
      type: 'number',
      default: 0.5,
      exclusiveMinimum: 0,
      scope: 'resource',
      description: 'The grid step of a snapped move, in meters.',
    },
    'snap.rotate': {
      type: 'number',
      default: 15,
      exclusiveMinimum: 0,
      scope: 'resource',
      description: 'The step of a snapped turn, in degrees.',
    },
    'snap.scale': {
      type: 'number',
      default: 0.1,
      exclusiveMinimum: 0,
      scope: 'resource',
      description: 'The step of a snapped scaling, as a factor.',
    },
    'hierarchy.markChanges': {
      type: 'boolean',
      default: true,
      scope: 'resource',
      description: 'Mark the nodes that differ from the last commit.',
    },
  },
});
