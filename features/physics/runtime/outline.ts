import type { PlayServices } from '../../../core/runtime/context/play-context';
import type { Job, KnownPieces } from '../../../core/runtime/context/protocol';
import { MeshCooker } from '../../../core/runtime/physics/cooking';
import { Engine, loadPhysX } from '../../../core/runtime/physics/engine';
import { Splitter } from '../../../core/runtime/physics/pieces';

/** One player may be given many outlines, which share its PhysX. */
let loading: Promise<Engine> | undefined;

export async function outline(
  { soup, splitting }: Job<'outline'>,
  services: PlayServices,
  known: KnownPieces,
): Promise<number[]> {
  const engine = await (loading ??= loadPhysX(services).then((code) => Engine.create(code)));
  const splitter = new Splitter(services, known);
  const pieces = splitting ? await splitter.piecesOf(soup, splitting) : [];
  const cooker = new MeshCooker(engine);
  const hulls = pieces.length
    ? pieces.map((points) => cooker.hull(points, splitting!.hullverts))
    : [cooker.hull(soup.points)];
  return hulls.flatMap((hull) => {
    if (!hull) return [];
    const faces = engine.facesOf(hull);
    hull.release();
    return faces.flatMap((face) => face.flatMap((corner, i) => [...corner, ...face[(i + 1) % face.length]!]));
  });
}
