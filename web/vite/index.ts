// scenewright/vite
import path from 'node:path';
import type { ResolvedConfig, Rolldown } from 'vite';
import { getOrInsert } from '../../core/collections';
import { UserError } from '../../core/errors';
import { hashOf } from '../../core/node/hash';
import type { BuiltLevel } from '../../core/node/level/build-level';
import { printable } from '../../kit/cli/command';
import '../../registry/cli';
import { CREDITS_FILE, creditsText } from './credits';
import { DevLevels } from './dev-server';
import { ImportedLevel } from './imported-level';
import { requireOptions } from './options';
import { holdsLevel, partOf, RUNTIME_HINT, RUNTIME_PARTS } from './runtime-parts';
import type Api from './types';

const LEVEL_IMPORT = /(?:(?:[./]scene|\.world)\.json|\?level)$/i;
const LEVEL_MODULE = /^\0scenewright:/;

/** It does not end in `.json`, which Vite would parse. */
const idOf = ({ key }: ImportedLevel): string => `\0scenewright:${key}.js`;

const scenewright: typeof Api = (options = {}) => {
  requireOptions(options);
  let config: ResolvedConfig;
  let dev: DevLevels | undefined;
  /** By the id of the module. */
  const levels = new Map<string, ImportedLevel>();
  /** Each environment's build has its own. */
  const builds = new Map<string, { levels: BuiltLevel[]; files: Set<string>; leftOut: Set<unknown> }>();

  function report(context: Rolldown.PluginContext, level: ImportedLevel, built: BuiltLevel): void {
    const say = (text: string): string => printable(`${path.relative(config.root, level.file)}: ${text}`);
    for (const warning of built.warnings) context.warn(say(warning));
    if (!dev && built.scriptFiles.length)
      config.logger.info(say(`Its scripts may open these files, so they ship: ${built.scriptFiles.join(', ')}`));
  }

  async function emit(context: Rolldown.PluginContext, level: ImportedLevel, environment: string): Promise<string> {
    const built = await level.rebuild().finally(() => {
      // A folder is watched to any depth, so one that holds the output would start each build anew.
      const outDir = path.resolve(config.root, config.build.outDir) + path.sep;
      for (const each of level.watched)
        if (!each.endsWith(path.sep) || !outDir.startsWith(each)) context.addWatchFile(path.resolve(each));
    });
    const build = builds.get(environment)!;
    const emitAs = (name: string, source: string | Uint8Array): string =>
      context.emitFile({ type: 'asset', fileName: path.posix.join(config.build.assetsDir, name), source });
    build.levels.push(built);
    for (const [name, { bytes }] of built.files) {
      if (!build.files.has(name)) emitAs(name, bytes);
      build.files.add(name);
    }
    const manifest = emitAs(`${level.stem}-${hashOf(level.key + built.manifest)}.json`, built.manifest);
    return `export default import.meta.ROLLUP_FILE_URL_${manifest};`;
  }

  return {
    name: 'scenewright',
    enforce: 'pre',

    config: (_, { command }) =>
      command === 'build'
        ? { define: { 'globalThis.SCENEWRIGHT_RUNTIME_HINT': JSON.stringify(RUNTIME_HINT) } }
        : // Vite's scan does not see that a level's module imports it, and would reload the page on finding out.
          { optimizeDeps: { include: ['scenewright/web'] } },
    configResolved: (resolved) => void (config = resolved),
    configureServer: (server) => void (dev = new DevLevels(server)),
    buildStart() {
      builds.set(this.environment.name, { levels: [], files: new Set(), leftOut: new Set() });
    },

    resolveId: {
      filter: { id: LEVEL_IMPORT },
      async handler(source, importer) {
        // For a request from a browser, the importer is the page. That must not reach any file on the disk.
        if (!importer || (dev && importer.endsWith('.html'))) return undefined;
        const found = await this.resolve(source.replace(/\?level$/, ''), importer);
        if (!found || found.external || !path.isAbsolute(found.id)) return found;
        const { root, build } = config;
        const level = new ImportedLevel(path.resolve(found.id), root, path.resolve(root, build.outDir), options);
        return idOf(getOrInsert(levels, idOf(level), () => level));
      },
    },

    load: {
      filter: { id: LEVEL_MODULE },
      async handler(id) {
        const [level, { name, config: own }] = [levels.get(id), this.environment];
        if (!level) return undefined;
        try {
          const code = await (dev ? dev.moduleOf(level, own.consumer === 'server') : emit(this, level, name));
          report(this, level, await level.built);
          return code;
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          return this.error({ message: printable(error.message), id: level.file, stack: '' });
        }
      },
    },

    async hotUpdate({ type, file, modules, read }) {
      const affected = [...levels.values()].filter((level) => level.dependsOn(file, type !== 'update'));
      if (!dev || !affected.length || this.environment.name !== 'client') return undefined;
      // It waits for a file that an editor has emptied and not yet filled.
      if (type !== 'delete') await Promise.resolve(read()).catch(() => {});
      const { moduleGraph, hot } = this.environment;
      const updated = [...modules];
      for (const level of affected) {
        const [module, hadLoaded] = [moduleGraph.getModuleById(idOf(level)), dev.hasLoaded(level)];
        if (!module || !(await dev.rebuild(level))) continue;
        updated.push(module);
        // The page's code has never run, so there is nothing to update.
        if (!hadLoaded) hot.send({ type: 'full-reload' });
      }
      return updated;
    },

    async renderStart() {
      const build = builds.get(this.environment.name)!;
      const mayLoadByUrl = async () => !build.levels.length || (!!config.publicDir && holdsLevel(config.publicDir));
      const { runtime = (await mayLoadByUrl()) ? 'all' : [] } = options;
      const needed = new Set<string>([...build.levels.flatMap(({ needs }) => [...needs]), ...runtime]);
      build.leftOut = new Set(runtime === 'all' ? [] : RUNTIME_PARTS.filter((part) => !needed.has(part)));
    },

    renderChunk(_, { moduleIds, exports }) {
      const { leftOut } = builds.get(this.environment.name)!;
      const isEngine = moduleIds.length === 1 && leftOut.has(partOf(moduleIds[0]!));
      if (!isEngine || !exports.length) return undefined;
      const message = `The level needs ${partOf(moduleIds[0]!)}. ${RUNTIME_HINT}`;
      return { code: `throw new Error(${JSON.stringify(message)});`, map: { mappings: '' } };
    },

    async generateBundle(_, bundle) {
      const build = builds.get(this.environment.name)!;
      const isLeftOut = (file: string): boolean => build.leftOut.has(partOf(path.resolve(config.root, file)));
      for (const [name, output] of Object.entries(bundle))
        if (output.type === 'asset' && output.originalFileNames.some(isLeftOut)) delete bundle[name];
      if (this.environment.config.consumer === 'server') return;
      const source = await creditsText(build.levels.flatMap(({ credits }) => credits));
      this.emitFile({ type: 'asset', fileName: CREDITS_FILE, source });
    },
  };
};

export default scenewright;
