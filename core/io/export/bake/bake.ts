import { asString, type JsonObject } from '../../../document/json';
import type { ConvertServices } from '../../import/services';
import type { Output } from '../output';

/** What the steps of a bake share. */
export interface Bake extends ConvertServices {
  /** A copy of the scene, which each step changes in place. */
  file: JsonObject;
  isFromThreepp: boolean;
  /** Only for its list of losses. */
  output: Output;
}

/** What to call a node or an entry. */
export const titleOf = ({ name, type, uuid }: JsonObject): string => asString(name) || asString(type) || asString(uuid);
