// The direction of imports, by value or by type. docs/architecture.md has the reasons.

const CORE = { document: [], model: ['document'], scene: ['document', 'model'], compare: ['document', 'model'] };
CORE.prefabs = [...CORE.compare, 'compare'];
CORE.archive = [...CORE.compare, 'compare'];
CORE.runtime = [...CORE.scene, 'scene', 'prefabs'];
CORE.io = [...CORE.scene, 'scene', 'compare', 'prefabs', 'archive'];
CORE.node = Object.keys(CORE);

/** Each may import from those before it. */
const LAYERS = ['core', 'viewer', 'protocol', 'kit', 'features', 'registry'];
const FRONT_ENDS = ['extension', 'webview', 'web', 'cli', 'workers'];

const anyOf = (folders) => `^(${folders.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** The sides of a feature that run in a browser, and those that are loaded without a page or without VS Code. */
const side = (names) => `^features/[^/]+/(${names})[./]`;

export default {
  forbidden: [
    { ...forbid('no-cycle-of-folders', {}, { circular: true }), scope: 'folder' },
    ...Object.entries(CORE).map(([name, below]) =>
      forbid(
        `core-${name}`,
        { path: `^core/${name}/` },
        { path: '^core/[^/]+/', pathNot: `^core/(${[name, ...below].join('|')})/` },
      ),
    ),
    ...LAYERS.map((name, i) =>
      forbid(name, { path: `^${name}/` }, { path: anyOf([...LAYERS.slice(i + 1), ...FRONT_ENDS]) }),
    ),
    forbid('front-ends', { path: anyOf(FRONT_ENDS) }, { path: anyOf(FRONT_ENDS), pathNot: '^$1/' }),
    forbid('features-through-registry', { path: '^(extension|webview|web)/' }, { path: '^features/' }),
    forbid('cli-names-no-feature', { path: '^cli/' }, { path: '^features/' }),
    forbid(
      'page-only',
      { pathNot: ['^(webview|kit/editor)/', '^registry/editor', side('editor')] },
      { path: ['^kit/editor/', side('editor'), 'node_modules/@?preact/(?!signals-core)'] },
    ),
    forbid(
      'host-only',
      { pathNot: ['^(extension|kit/host)/', '^registry/host', side('host')] },
      { path: ['^kit/host/', side('host'), '^vscode$', '@types/vscode/'] },
    ),
    forbid(
      'cli-only',
      { pathNot: ['^(cli|workers|kit/cli|web/vite)/', '^registry/cli', side('cli')] },
      { path: ['^kit/cli/', side('cli')] },
    ),
    ...[{ dependencyTypes: ['core'] }, { path: ['^core/node/', side('node')] }].map((to) =>
      forbid(
        'node-only',
        { pathNot: ['^(core/node|kit/(host|cli)|extension|cli|workers|web/vite)/', side('node|host|cli')] },
        to,
      ),
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: 'node_modules' },
    skipAnalysisNotInRules: true,
  },
};
