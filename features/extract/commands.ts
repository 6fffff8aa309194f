import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    extractAssets: { title: 'Extract Images and Vertices…', runsIn: 'host', when: 'scenewright.hasEditor' },
    embedAssets: { title: 'Embed Images and Vertices', runsIn: 'host', when: 'scenewright.hasEditor' },
  },
});
