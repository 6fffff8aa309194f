// Where a new key goes: the order in which three.js and threepp write them.
import { TABLES } from './shared-tables';

export const FILE_KEYS = ['metadata', ...TABLES, 'object'];

export const OBJECT_KEYS = [
  ...['uuid', 'type', 'name', 'castShadow', 'receiveShadow', 'visible', 'frustumCulled', 'renderOrder', 'userData'],
  ...[
    'layers',
    'matrix',
    'position',
    'rotation',
    'quaternion',
    'scale',
    'geometry',
    'material',
    'threeppRobot',
    'children',
  ],
];
