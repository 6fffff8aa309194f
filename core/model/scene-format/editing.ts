// What `SceneFormat` needs only to edit and check a file. A page that only draws a level does not download it.
export { MemberIndex } from '../nodes/member-index';
export { sceneAddables } from './addables';
export { copyNodes, insertNodes } from './copying';
export { renameNode } from './renaming';
export { sceneDiagnostics, sceneLinks } from './scene-diagnostics';
