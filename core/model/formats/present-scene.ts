import type { JsonObject } from '../../document/json';
import { RecordTree, type Handle } from '../../document/record-tree';
import { PROJECT_OUTLINE, SCENE_OUTLINE, SceneFormat } from '../scene-format/scene-format';
import { isScene } from './kind';

/** `presentFile` for a file that is known to be a scene. A page that loads one then downloads nothing about worlds. */
export const presentScene = (file: JsonObject, handles?: readonly Handle[] | Handle): SceneFormat =>
  new SceneFormat(new RecordTree(file, isScene(file) ? SCENE_OUTLINE : PROJECT_OUTLINE, handles));
