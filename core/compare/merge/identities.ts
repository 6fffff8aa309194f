// If it is ambiguous which record of a side matches a base record, and the other side changed that, the user decides.
import { idOf, ownValue } from '../records/records';
import type { Ambiguity, Pairings } from '../records/renumbering';
import { ConflictLog, type Choices } from './conflict';
import { Items, otherSide, SIDES, type Side, type Versions } from './items';

export function matchVersions(formats: Versions, choices: Choices): { items: Items; conflictLog: ConflictLog } {
  const match = (answers?: Record<Side, Pairings>) => {
    const conflictLog = new ConflictLog(choices);
    return { conflictLog, items: new Items(formats, conflictLog, answers) };
  };
  const guessed = match();
  const ambiguities = SIDES.flatMap((side) =>
    relevantAmbiguities(guessed.items, side).map((ambiguity) => ({ side, ambiguity })),
  );
  const ask = ({ items, conflictLog }: typeof guessed): Record<Side, Pairings> => {
    const answers: Record<Side, Pairings> = { ours: new Map(), theirs: new Map() };
    for (const { side, ambiguity } of ambiguities) {
      const choice = conflictLog.choice({ kind: 'identity', item: items.of(ambiguity.old)!, side, ambiguity });
      // Choosing a side shields its record with that id from the other side's change. Until then, ours is shielded.
      if (choice ?? (side === 'ours' && !ambiguity.moved))
        answers[side].set(ambiguity.old, choice === otherSide(side) ? ambiguity.stayed : ambiguity.moved);
    }
    return answers;
  };
  const answers = ask(guessed);
  if (!answers.ours.size && !answers.theirs.size) return guessed;
  const answered = match(answers);
  ask(answered);
  return answered;
}

/** The ambiguities of one side whose answer would change the result. */
function relevantAmbiguities(items: Items, side: Side): Ambiguity[] {
  const [ambiguities, other] = [items.matchings[side]?.ambiguities ?? [], otherSide(side)];
  if (!ambiguities.length) return [];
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
  return ambiguities.filter(({ old, needsCherryPick }) => {
    // The commit that is picked descends from the base. Only ours may not.
    if (needsCherryPick && side === 'theirs') return false;
    const [item, id] = [items.of(old)!, idOf(base!, old)];
    const isNewlyNamed = changes.some(([was, is]) => is!.split(id).length > was!.split(id).length);
    return !item[other] || items.isEdited(item, other) || isNewlyNamed;
  });
}
