// All that computes an episode. three.js's math and shapes change between its versions, so in the library the build gives
// what this file imports a three.js of its own (scripts/build/own-three.mjs). Only plain data may cross to the page's objects.
import '../../registry/runtime';

export { Output } from '../../core/runtime/context/output';
export { startPython } from '../../core/runtime/python/interpreter';
export { Runtime } from '../../core/runtime/runtime';
export { LevelPhysics } from './physics';
export { SimulatedChanges } from './user-changes';
