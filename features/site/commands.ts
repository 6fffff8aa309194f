import { defineContributes, IN_EDITOR } from '../../kit/contributes/declare';
import { TEXTURE_FORMATS } from './texture-formats';

export default defineContributes({
  commands: {
    previewInBrowser: {
      title: 'Preview in Browser',
      runsIn: 'host',
      when: 'scenewright.hasEditor',
      menus: { 'editor/title': { when: IN_EDITOR, group: '1_publish@1' } },
    },
    buildForWeb: {
      title: 'Build for the Web',
      runsIn: 'host',
      when: 'scenewright.hasEditor',
      menus: { 'editor/title': { when: IN_EDITOR, group: '1_publish@2' } },
    },
  },
  settings: {
    'build.textureSize': {
      type: 'integer',
      default: 0,
      minimum: 0,
      scope: 'resource',
      description: 'The longest side of an image in a built site or a preview, in pixels. 0 keeps every size.',
    },
    'build.textureFormat': {
      type: 'string',
      enum: [...TEXTURE_FORMATS],
      default: 'original',
      scope: 'resource',
      description: 'The format of images in a built site or a preview.',
    },
  },
});
