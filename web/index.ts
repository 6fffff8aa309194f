// scenewright/web
import '../registry/web';
import { WebLevel } from './level';
import type * as Api from './types';

export const loadScene: typeof Api.loadScene = (url, options = {}) => WebLevel.load(url, options);

export const reloadScene: typeof Api.reloadScene = (url) => WebLevel.reloadAll(url);
