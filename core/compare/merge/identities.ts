// Where it is not plain which record of a side is the base's, and the other side has done something to it, the user says.
import { idOf, ownValue } from '../records/records';
import type { Doubt, Pairings } from '../records/renumbering';
import { Referee, type Choices } from './conflict';
import { Items, otherSide, SIDES, type Side, type Versions } from './items';

export function matchVersions(formats: Versions, choices: Choices): { items: Items; referee: Referee } {
  const match = (answers?: Record<Side, Pairings>) => {
    const referee = new Referee(choices);
    return { referee, items: new Items(formats, referee, answers) };
  };
  const guessed = match();
  const doubts = SIDES.flatMap((side) => weightyDoubts(guessed.items, side).map((doubt) => ({ side, doubt })));
  const ask = ({ items, referee }: typeof guessed): Record<Side, Pairings> => {
    const answers: Record<Side, Pairings> = { ours: new Map(), theirs: new Map() };
    for (const { side, doubt } of doubts) {
      const choice = referee.choice({ kind: 'identity', item: items.of(doubt.old)!, side, doubt });
      // Taking a side spares what has the id there from the other side's change. Ours is spared until the user says.
      if (choice ?? (side === 'ours' && !doubt.moved))
        answers[side].set(doubt.old, choice === otherSide(side) ? doubt.stayed : doubt.moved);
    }
    return answers;
  };
  const answers = ask(guessed);
  if (!answers.ours.size && !answers.theirs.size) return guessed;
  const answered = match(answers);
  ask(answered);
  return answered;
}

/** The doubts about one side whose answer would change the result. */
function weightyDoubts(items: Items, side: Side): Doubt[] {
  const [doubts, other] = [items.matchings[side]?.doubts ?? [], otherSide(side)];
  if (!doubts.length) return [];
  const { base, [other]: format } = items.formats;
  const changes = items.all.flatMap((item) =>
    item[other] && (!item.base || items.isEdited(item, other))
      ? [
          [item.base && ownValue(base!, item.base), ownValue(format, item[other])].map((value) =>
            JSON.stringify(value ?? 0),
          ),
        ]
      : [],
  );
  return doubts.filter(({ old, needsCherryPick }) => {
    // The commit that is picked descends from the base. Only ours may not.
    if (needsCherryPick && side === 'theirs') return false;
    const [item, id] = [items.of(old)!, idOf(base!, old)];
    const isNewlyNamed = changes.some(([was, is]) => is!.split(id).length > was!.split(id).length);
    return !item[other] || items.isEdited(item, other) || isNewlyNamed;
  });
}
