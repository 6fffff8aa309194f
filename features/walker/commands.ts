import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    toggleWatching: { title: 'Walk or Watch from Outside' },
  },
});
