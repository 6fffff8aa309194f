// Puts a dispute into words, from what each side's diff against the base says.
import { groupBy } from '../../collections';
import { asString, formatPath, type Path } from '../../document/json';
import type { Handle, JsonRecord } from '../../document/record-tree';
import { labelOf } from '../../model/nodes/format';
import { stepsOf } from '../../model/nodes/instances';
import { isOverrideKey } from '../../model/world-format/overrides';
import { morphTargetAt } from '../describe/morphs';
import { entryName, nounOf } from '../describe/properties';
import { diff } from '../diff/diff';
import { Usage } from '../diff/usage';
import { lineOf, titleOf, type Change } from '../records/change';
import { idOf, isEntry } from '../records/records';
import { isPrimaryCopy, repeatedValueAt } from '../records/repeated-values';
import { counted, listed, lowered, spelled } from '../records/words';
import type { Dispute } from './conflict';
import { bySide, otherSide, SIDES, type Item, type Items, type Side, type Version } from './items';

export interface ConflictSide {
  /** What this side did. */
  text: string;
  /** Its lines, where a script was changed two ways. */
  code?: string;
  /** The nodes to show, in this side's version as it opens. */
  nodes: Handle[];
}

/** Plain data, so that it can be posted to a page. */
export interface Conflict extends Record<Side, ConflictSide> {
  /** The same in every merge of the same three files. */
  key: string;
  subject: string;
  section?: string;
  /** Why it is a conflict. */
  text: string;
  /** The vertices of a terrain that it concerns. */
  cells?: number[];
}

const overlap = (a: Path, b: Path): boolean => a.every((step, i) => i >= b.length || step === b[i]);
/** An override's field is a pointer, which has steps of its own. */
function lastStepOf(path: Path) {
  if (path[1] === 'overrides' && path.length === 3) return 'overrides';
  const isPointer = path[1] === 'overrides' ? path.length === 4 : isOverrideKey(String(path.at(-1)));
  return (isPointer ? stepsOf(String(path.at(-1))) : path).at(-1);
}
const POSE_KINDS = ['reparented', 'moved', 'rotated', 'scaled'];

export function explain(items: Items, disputes: ReadonlyMap<string, Dispute>): Conflict[] {
  if (!disputes.size) return [];
  const { formats } = items;
  const usages = { base: formats.base && new Usage(formats.base), ...bySide((side) => new Usage(formats[side])) };
  const changes = bySide((side) => {
    const reported = formats.base ? diff(formats.base, formats[side], items.matchings[side]).changes : [];
    const all = reported.flatMap((change) => [change, ...change.folded]);
    return groupBy(all, ({ after }) => after);
  });

  const changesTo = (item: Item, side: Side): Change[] => (item[side] && changes[side].get(item[side])) ?? [];
  const versionOf = (item: Item): Version => SIDES.find((side) => item[side]) ?? 'base';
  const titleFor = (item: Item) => usages[versionOf(item)]!.titleOf(item[versionOf(item)]!);
  const nameOf = (item: Item): string => titleOf(titleFor(item));
  const texts = (list: Change[], otherwise: string): string =>
    listed([...new Set(list.map(({ text }) => text))]) || otherwise;
  const under = (item: Item, side: Side): string => labelOf(formats[side], item[side]!.parent!);

  function wordsFor(dispute: Dispute): Pick<Conflict, 'text' | 'section'> & { tell: (side: Side) => string } {
    const { item } = dispute;
    switch (dispute.kind) {
      case 'field': {
        const { paths, values, cells, line } = dispute;
        const about = (side: Side): Change[] =>
          changesTo(item, side).filter(({ fields }) =>
            fields.some(({ path }) => paths.some((one) => overlap(one, path))),
          );
        const section = SIDES.flatMap(about)[0]?.section;
        const repeated = isPrimaryCopy(paths[0]) ? repeatedValueAt(formats.ours, item.ours, paths[0]) : undefined;
        const last = repeated?.name ?? morphTargetAt(formats.ours, item.ours, paths[0]!) ?? lastStepOf(paths[0]!);
        const what =
          paths.length > 1
            ? listed(paths.map(formatPath))
            : typeof last === 'string' && (section ?? paths[0]![0] !== 'userData')
              ? last
              : formatPath(paths[0]!);
        const whole =
          paths.length === 1 &&
          paths[0]!.length === 2 &&
          paths[0]![0] === 'userData' &&
          last === paths[0]![1] &&
          section;
        const text = cells
          ? `${counted(cells.length, last === 'heights' ? 'height' : 'painted point')} changed two ways`
          : `${line ? `line ${line} ` : whole ? '' : `${what} `}changed two ways`;
        const told = (side: Side): string =>
          line
            ? asString(values[side])
                .trim()
                .replace(/\s*\n\s*/g, ' ⏎ ') || 'deleted it'
            : texts(about(side), spelled(values[side]));
        return { section, text, tell: told };
      }
      case 'place':
        return {
          text: 'placed two ways',
          tell: (side) =>
            texts(
              changesTo(item, side).filter(({ kind }) => POSE_KINDS.includes(kind)),
              `under ${under(item, side)}`,
            ),
        };
      case 'cycle':
        return {
          text: 'the two sides’ reparenting would put it inside itself',
          tell: (side) => `keeps it under ${under(item, side)}`,
        };
      case 'order':
        return {
          text: 'children reordered two ways',
          tell: (side) => listed(items.childrenIn(item, side, dispute.key).map(nameOf)),
        };
      case 'id': {
        const holders = { ours: dispute.rival, theirs: item };
        const called = (side: Side): string => labelOf(formats[side], holders[side][side]!);
        return {
          text: `the id ${dispute.id} was given to two things`,
          tell: (side) => `${called(side)} keeps it, and ${called(otherSide(side))} does not`,
        };
      }
      case 'identity': {
        const { old, stayed, moved } = dispute.ambiguity;
        const format = formats[dispute.side];
        const tell = (side: Side): string => {
          const [record, rival] = side === dispute.side ? [moved, stayed] : [stayed, moved];
          if (record) return `it is now ${labelOf(format, record)} (${idOf(format, record)})`;
          return rival ? `it is gone, and ${labelOf(format, rival)} is something else` : 'it is gone';
        };
        return {
          text: `the id ${idOf(format, old)} may have passed to something else, so a change could go to the wrong one`,
          tell,
        };
      }
      case 'mention': {
        const { side: author, path, target } = dispute;
        const old = idOf(formats[author], target[author]!);
        return {
          text: `${formatPath(path)} is "${old}", an id that ${nameOf(target)} no longer has`,
          tell: (side) => (side === author ? `leaves it as "${old}"` : `makes it "${target.id}"`),
        };
      }
      case 'output':
        return {
          section: 'Generator',
          text: 'output changed on both sides',
          tell: (side) =>
            texts(
              changesTo(item, side).filter(({ section }) => section === 'Generator'),
              'changed the output',
            ),
        };
      case 'deletion': {
        const { deleter, changed, users } = dispute;
        const kept = (side: Side): string[] => [
          ...changed
            .flatMap((one) => changesTo(one, side))
            .map((change) =>
              change.after === item[side]
                ? `${change.section ? `${change.section} ` : ''}${change.text}`
                : lineOf(change),
            ),
          ...users.map((user) => `${nameOf(user)} now uses it`),
        ];
        return {
          text: `deleted on one side and ${changed.length ? 'changed' : 'used'} on the other`,
          tell: (side) => (side === deleter ? 'deleted it' : listed([...new Set(kept(side))]) || 'changed it'),
        };
      }
      case 'use': {
        const called = ({ base }: Item): string =>
          `the ${lowered(nounOf(base!))} ${entryName(formats.base!, base!)}`.trimEnd();
        const used = listed(dispute.used.map(called));
        const loss = item[dispute.deleter] || isEntry(item[versionOf(item)]!) ? 'does without' : 'is left out';
        return {
          text: `uses ${used}, which the other side deleted`,
          tell: (side) =>
            side === dispute.deleter
              ? `deleted ${used}, so ${nameOf(item)} ${loss}`
              : `${item.base ? 'now uses' : 'added it, with'} ${used}`,
        };
      }
    }
  }

  return [...disputes]
    .sort(([, a], [, b]) => a.item.index - b.item.index)
    .map(([key, dispute]) => {
      const { item } = dispute;
      const { tell, text, section } = wordsFor(dispute);
      const title = dispute.kind === 'identity' ? usages.base!.titleOf(item.base!) : titleFor(item);
      const shownIn = (side: Side): JsonRecord[] => {
        if (dispute.kind === 'id' && side === 'ours') return [dispute.rival.ours!];
        const isAmbiguous = dispute.kind === 'identity' && dispute.side === side;
        return (isAmbiguous ? [dispute.ambiguity.stayed, dispute.ambiguity.moved] : [item[side]]).filter(
          (one) => one !== undefined,
        );
      };
      const field = dispute.kind === 'field' ? dispute : undefined;
      const sideOf = (side: Side): ConflictSide => ({
        text: tell(side),
        code: field?.line ? asString(field.values[side]) : undefined,
        nodes: shownIn(side).flatMap((record) => usages[side].nodesOf(record).map(({ handle }) => handle)),
      });
      return {
        key,
        subject: title.subject,
        section: title.section ?? section,
        text,
        cells: field?.cells,
        ...bySide(sideOf),
      };
    });
}
