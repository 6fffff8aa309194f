import { defineFeature } from '../../../core/facet';
import { DOCUMENT_READERS } from '../../../core/io/import/document-readers';
import { LEVEL_STEPS } from '../../../core/io/level-steps';
import type { RobotOptions } from '../model/urdf/arguments';
import { RobotFiles } from '../model/urdf/robot-files';

declare module '../../../core/io/import/document-readers' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface ImportOptions extends RobotOptions {}
}

export default defineFeature(
  DOCUMENT_READERS.of([
    {
      extensions: ['urdf', 'xacro'],
      read: async (...given) => (await import('./read-robot')).readRobot(...given),
      async describe(path, options, assets) {
        const { readLinkedDescription } = await import('../model/read-description');
        return readLinkedDescription(path, options.arguments ?? {}, new RobotFiles(assets, options));
      },
    },
  ]),
  LEVEL_STEPS.of([async (level) => (await import('./level-robots')).addRobots(level)]),
);
