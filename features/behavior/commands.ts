import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    previewBehavior: { title: 'Preview Behavior' },
  },
});
