import { Group, RepeatWrapping, SRGBColorSpace, Texture, type Object3D } from 'three';
import type { Effect } from '../../document/record-tree';
import { messageOf } from '../../errors';
import type { Format, Node } from '../../model/nodes/format';
import { findProject, linkOf } from '../../model/world-format/project';
import { looseTerrain, terrainProblem } from '../../model/world-format/terrain';
import { placeholderBox, type BuildContext } from '../objects/builder';
import { Loads } from '../objects/loads';
import { setDaylight } from './lighting';
import { MAX_SPLATS, type Splat } from './splat-material';
import { TerrainSurface } from './terrain-surface';

/** The terrain and the daylight of a world, which change in place where building them again would be slow. */
export class Landscape {
  private surface: TerrainSurface | undefined;
  private hasBeenWhole = false;
  /** By `textureRef`. */
  private readonly textures: Loads<Texture, Node>;

  constructor(
    private readonly format: Format,
    private readonly context: BuildContext,
  ) {
    this.textures = new Loads(context, {
      async load(ref, assets) {
        const path = linkOf(await findProject(assets), ref);
        if (!(await assets.exists(path))) return undefined;
        const texture = new Texture(await context.decodeImage!(await assets.read(path), ''));
        const tiling = { wrapS: RepeatWrapping, wrapT: RepeatWrapping, anisotropy: 4 };
        return Object.assign(texture, { ...tiling, colorSpace: SRGBColorSpace, needsUpdate: true });
      },
      arrived(nodes, { error }, _replaced, ref) {
        if (error) context.warn(`${ref} could not be loaded, so its layer has a plain color. ${messageOf(error)}`);
        return nodes;
      },
      release: (texture) => texture.dispose(),
    });
  }

  terrain(node: Node): Object3D {
    const terrain = looseTerrain(node.value);
    this.surface = undefined;
    // A resize changes one key after another, and the terrain is whole again after the last. Problems lists the rest.
    if (this.hasBeenWhole && terrainProblem(terrain)) return new Group().add(placeholderBox());
    this.hasBeenWhole = !terrainProblem(terrain);
    // A player draws nothing, and an export blends the textures into one.
    const isTextured = this.context.decodeImage?.standIn && !this.context.showsCoverage?.();
    const layers = isTextured ? terrain.layers : [];
    const outcomes = layers.map(({ textureRef }) => (textureRef ? this.textures.get(textureRef, node) : {}));
    // Each count of textures is a shader of its own, which is slow to compile, so they appear together.
    const splats = (outcomes.includes(undefined) ? [] : layers).flatMap(({ tileScale }, layer): Splat[] => {
      const texture = outcomes[layer]?.value;
      return texture ? [{ layer, texture, tileScale }] : [];
    });
    if (splats.length > MAX_SPLATS)
      this.context.warn(`Only ${MAX_SPLATS} layers are drawn with their textures. The rest have plain colors.`, node);
    return (this.surface = new TerrainSurface(node.value, splats.slice(0, MAX_SPLATS))).mesh;
  }

  /** @returns Whether the change was applied in place, so that nothing needs rebuilding. */
  follow({ target, path, items }: Effect): boolean {
    const { root } = this.format;
    const [key, isTerrain] = [String(path[0]), target.kind === 'terrain'];
    if (isTerrain && items && this.surface) {
      this.surface.refresh(key === 'heights' ? 'heights' : 'weights', items);
      return true;
    }
    if (!isTerrain && !(target === root && ['environment', 'bounds', 'terrain'].includes(key))) return false;
    setDaylight(this.context.objectOf(root)!, root.value);
    return !isTerrain;
  }

  reload(path: string): void {
    this.textures.reload(path);
  }

  dispose(): void {
    this.textures.dispose();
  }
}
