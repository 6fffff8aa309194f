import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    regenerate: { title: 'Regenerate' },
    bakeGenerator: { title: 'Bake Generator' },
    clearGenerator: { title: 'Clear Generator' },
  },
});
