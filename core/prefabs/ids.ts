import { stableUuid } from '../digest';

/** A part's uuid is its instance's first half, and its own second half. This stands for the first in a template. */
export const ANY_INSTANCE = '5eed0a11-5eed-85ee-';

export const prefixOf = (instanceId: string): string => stableUuid(instanceId).slice(0, ANY_INSTANCE.length);
export const partUuid = (prefix: string, id: string): string => prefix + stableUuid(id).slice(ANY_INSTANCE.length);
