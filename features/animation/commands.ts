import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    previewClip: { title: 'Preview or Pause Clip' },
    endClipPreview: { title: 'End Clip Preview' },
  },
});
