// scenewright/react
import '../../registry/web';
import type * as Api from './types';
import { useLoad } from './use-load';

export { Level } from './level';

export const useLevel: typeof Api.useLevel = (url, options = {}) => useLoad(url, options)[0];
