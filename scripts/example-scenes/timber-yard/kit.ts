// The materials and pieces that the mill and its surroundings share.
import type { JsonObject } from '../../../core/document/json';
import type { Author, NodeSpec } from '../author';

export const LOG_RADIUS = 0.2;

export function kitOf(author: Author) {
  const faceted = (name: string, color: number): string => author.material(name, color, { flatShading: true });
  const [bark, wood] = [faceted('Bark', 0x7a5034), author.material('Sawn Wood', 0xe8c58c)];
  const cylinder = (radius: number, height: number, radialSegments = 12): string =>
    author.geometry('cylinder', { radiusTop: radius, radiusBottom: radius, height, radialSegments });
  return {
    ...{ author, faceted, cylinder, bark, wood },
    timber: author.material('Timber', 0xa9794b),
    green: author.material('Machine Green', 0x2f6f5e, { roughness: 0.55 }),
    yellow: author.material('Warning Yellow', 0xf2b62b, { roughness: 0.55 }),
    red: author.material('Barn Red', 0xa8392b),
    white: author.material('White Paint', 0xf3ead8),
    dark: author.material('Iron', 0x2c3136, { roughness: 0.6 }),
    steel: author.material('Steel', 0xeef2f5, { roughness: 0.35, metalness: 0.1 }),
    /** It lies along Z. */
    log: (name: string, length: number, spec: NodeSpec): JsonObject =>
      author.mesh(name, cylinder(LOG_RADIUS, length), [bark, wood, wood], { ...spec, turn: [90, 0, 0] }),
  };
}

export type Kit = ReturnType<typeof kitOf>;

export const times = <T>(count: number, make: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** For the far side of the belt and the near side, with the sign of Z. */
export const bothSides = <T>(make: (side: string, sign: number) => T): T[] => [make('Far', -1), make('Near', 1)];
