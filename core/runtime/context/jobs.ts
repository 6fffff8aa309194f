import { Facet } from '../../facet';
import type { PlayServices } from './play-context';
import type { Job, Jobs, KnownPieces } from './protocol';

type Handler<Kind extends keyof Jobs> = (
  job: Job<Kind>,
  services: PlayServices,
  pieces: KnownPieces,
) => Promise<Jobs[Kind]['output']>;

export const JOBS = new Facet<{
  kind: string;
  run(job: never, services: PlayServices, pieces: KnownPieces): Promise<unknown>;
}>('runtime');

export const handleJob = <Kind extends keyof Jobs>(kind: Kind, run: Handler<Kind>) => JOBS.of([{ kind, run }]);
