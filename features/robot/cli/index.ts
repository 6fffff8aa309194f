import { defineFeature } from '../../../core/facet';
import { toggle } from '../../../core/model/components/fields';
import { ASSIGNMENTS, CLI_IMPORTERS, PLAYED_MEMBERS } from '../../../kit/cli/extension-points';
import { valueFor } from '../../../kit/cli/flag-values';
import { robotImporter } from './importer';

export default defineFeature(
  ASSIGNMENTS.of([
    {
      keys: ['joints.NAME'],
      async read({ key, typed, format, node, assets }) {
        const [, joint] = /^joints\.(.+)$/.exec(key) ?? [];
        if (joint) return [await (await import('./joint-assignment')).poseIntent(format, node, joint, typed, assets)];
        if (key !== 'showColliders') return undefined;
        const isShown = valueFor(toggle({ label: key, default: false }), typed) === true;
        return [{ node: node.handle, kind: 'showColliders', isShown }];
      },
    },
  ]),
  CLI_IMPORTERS.of([robotImporter]),
  PLAYED_MEMBERS.of([async () => (await import('./api-robot')).robotOf]),
);
