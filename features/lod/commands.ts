import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  settings: {
    'levelsOfDetail.automatic': {
      type: 'boolean',
      default: true,
      scope: 'resource',
      description:
        'Draw a mesh of 3,000 triangles or more with fewer while it is small on screen. Files and exports keep every triangle.',
    },
  },
});
