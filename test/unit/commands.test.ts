import * as esbuild from 'esbuild';
import assert from 'node:assert/strict';
import vm from 'node:vm';
import { VIEW_COMMANDS } from '../../protocol/commands';
import { fromRoot } from '../support/places';

const PAGE = `
  import './registry/editor';
  import { BUILT_IN_COMMANDS } from './kit/editor/commands';
  import { COMMANDS } from './kit/editor/extension-points';
  handled.push(...[BUILT_IN_COMMANDS, ...COMMANDS.all].flatMap(Object.keys));`;

/** What the page's modules read as they load. No handler is run. */
const BROWSER = {
  acquireVsCodeApi: () => ({ getState: () => ({}), setState() {} }),
  document: { body: { dataset: {} } },
  navigator: { userAgent: '' },
  matchMedia: () => ({}),
  TextEncoder,
  TextDecoder,
  AbortController,
};

// The commands that run in the host are compared with package.json in test/host/problems.test.ts.
suite('Commands', () => {
  test('each one that is sent to the page has one handler there, and each handler is declared', async () => {
    const { outputFiles } = await esbuild.build({
      stdin: { contents: PAGE, resolveDir: fromRoot() },
      bundle: true,
      write: false,
      loader: { '.css': 'empty' },
    });
    const handled = [];
    vm.runInNewContext(outputFiles[0].text, { ...BROWSER, handled });
    assert.deepEqual(handled.sort(), VIEW_COMMANDS.toSorted());
  });
});
