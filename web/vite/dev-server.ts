// Levels under `vite dev`: built in memory, and swapped through Vite's own hot updates.
import path from 'node:path';
import type { Connect, ViteDevServer } from 'vite';
import type { BuiltLevel } from '../../core/node/level/build-level';
import type { ImportedLevel } from './imported-level';

const MANIFEST = 'level.json';

export class DevLevels {
  /** By key, the last two builds that worked, since a page may be loading the older one. */
  private readonly served = new Map<string, BuiltLevel[]>();
  private readonly failing = new Set<ImportedLevel>();
  private readonly prefix: string;

  constructor(private readonly server: ViteDevServer) {
    this.prefix = `${server.config.base}@scenewright/`;
    server.middlewares.use(this.answer);
  }

  /** The source of the level's module. If the build failed it throws, and Vite shows its overlay. */
  async moduleOf(level: ImportedLevel, isOnServer: boolean): Promise<string> {
    await this.settle(level, level.built);
    const { origin = '' } = this.server.config.server;
    const url = JSON.stringify(`${origin}${this.prefix}${level.key}/${MANIFEST}`);
    if (isOnServer) return `export default ${url};`;
    return `import { reloadScene } from 'scenewright/web';
export default ${url};
import.meta.hot.accept((next) => next && reloadScene(${url}));`;
  }

  hasLoaded(level: ImportedLevel): boolean {
    return this.served.has(level.key);
  }

  /** @returns Whether pages must hear of it. A save that changes nothing of the level does not restart Play. */
  async rebuild(level: ImportedLevel): Promise<boolean> {
    const [before, wasFailing] = [this.served.get(level.key)?.[0], this.failing.has(level)];
    const built = await this.settle(level, level.rebuild()).catch(() => undefined);
    return wasFailing || !built || built.manifest !== before?.manifest;
  }

  private async settle(level: ImportedLevel, work: Promise<BuiltLevel>): Promise<BuiltLevel> {
    try {
      const built = await work;
      const [last] = this.served.get(level.key) ?? [];
      if (last?.manifest !== built.manifest) this.served.set(level.key, last ? [built, last] : [built]);
      this.failing.delete(level);
      return built;
    } catch (error) {
      this.failing.add(level);
      throw error;
    } finally {
      this.watch(level);
    }
  }

  /** Vite watches its root. A folder above it is left alone, since all that is in it would be watched too. */
  private watch({ watched }: ImportedLevel): void {
    const { config, watcher } = this.server;
    const root = path.resolve(config.root) + path.sep;
    watcher.add([...watched].filter((each) => !each.startsWith(root) && !root.startsWith(each)));
  }

  private readonly answer: Connect.NextHandleFunction = ({ url = '' }, response, next) => {
    if (!url.startsWith(this.prefix)) return next();
    const [key = '', name = ''] = url.slice(this.prefix.length).split(/[/?]/);
    const builds = this.served.get(key) ?? [];
    const isManifest = name === MANIFEST;
    const body = isManifest ? builds[0]?.manifest : builds.find(({ files }) => files.has(name))?.files.get(name)?.bytes;
    response.writeHead(body ? 200 : 404, {
      ...this.server.config.server.headers,
      'content-type': isManifest ? 'application/json' : 'application/octet-stream',
      // The other files' names are hashes.
      'cache-control': isManifest || !body ? 'no-store' : 'max-age=31536000, immutable',
    });
    response.end(body);
  };
}
