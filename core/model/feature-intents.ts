// How a feature adds intents of its own.
import { Facet } from '../facet';
import type { Step, Work } from './nodes/work';

/** A feature adds one member, with `declare module`: the union of its intents. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface FeatureIntents {}

type Handlers<I extends { kind: string }> = {
  [Kind in I['kind']]: (work: Work, intent: I & { kind: Kind }) => Step;
};

export const INTENTS = new Facet<[kind: string, perform: (work: Work, intent: never) => Step]>('model');

export const handleIntents = <I extends { kind: string }>(handlers: Handlers<I>) =>
  INTENTS.of(Object.entries(handlers));
