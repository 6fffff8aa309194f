import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    reseedTree: { title: 'Randomize Tree Seed' },
  },
});
