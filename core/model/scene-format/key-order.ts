// Where a new key goes: the order in which three.js and threepp write them.

export const FILE_KEYS = [
  'metadata',
  'geometries',
  'materials',
  'textures',
  'images',
  'shapes',
  'skeletons',
  'animations',
  'object',
];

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
