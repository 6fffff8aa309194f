// What the editor needs PhysX for outside Play. A job runs none of the document's code.
import type { Handle } from '../../document/record-tree';
import type { PlaySetup } from '../context/protocol';
import type { PlayServices } from '../context/play-context';
import type { Splitting } from './collider-plan';
import { Kitchen } from './cooking';
import { Engine } from './engine';
import type { Soup } from './parts';
import { Splitter, type KnownPieces } from './pieces';
import { settle } from './settle';

export type Job =
  /** Gives the edges of a mesh's hull or pieces, as two points each. None, if it is flat. */
  | { kind: 'outline'; soup: Soup; splitting?: Splitting }
  /** Gives, for each node that can move, its handle and the sixteen numbers of its world matrix at rest. */
  | { kind: 'settle'; setup: PlaySetup; nodes: Handle[] };

/** One player may be given many outlines, which share its PhysX. */
export function jobRunner(services: PlayServices): (job: Job, known: KnownPieces) => Promise<number[]> {
  let loading: Promise<Engine> | undefined;
  return async (job, known) => {
    if (job.kind === 'settle') return settle({ ...job.setup, pieces: known }, services, job.nodes);
    const engine = await (loading ??= services.runtimeFile('physx-js-webidl.wasm').then((wasm) => Engine.load(wasm)));
    const splitter = new Splitter(services, known);
    const { soup, splitting } = job;
    const pieces = splitting ? (await splitter.split(soup, splitting)).pieces : [];
    const kitchen = new Kitchen(engine);
    const hulls = pieces.length
      ? pieces.map((points) => kitchen.hull(points, splitting!.hullverts))
      : [kitchen.hull(soup.points)];
    return hulls.flatMap((hull) => {
      if (!hull) return [];
      const faces = engine.facesOf(hull);
      hull.release();
      return faces.flatMap((face) => face.flatMap((corner, i) => [...corner, ...face[(i + 1) % face.length]!]));
    });
  };
}
