import fc from 'fast-check';
import { assertCleanMerge, author, histories, resolveAll, STARTS } from '../support/histories';
import { LAW_TIMEOUT, merged, RUNS } from './comparing';
import { bytesFrom } from './documents';
import { SEED } from './random-edits';

const holds = (law) => fc.assert(fc.asyncProperty(histories, law), { seed: SEED, numRuns: RUNS });

async function judgedMerge(base, ours, theirs, answers) {
  const { conflicts, bytes } = merged(base, ours, theirs);
  if (conflicts.length) return resolveAll(base, ours, theirs, answers);
  await assertCleanMerge(base, ours, theirs, bytes);
  return bytes;
}

for (const [kind, start] of Object.entries(STARTS)) {
  suite(`History laws, in a ${kind} (seed ${SEED})`, () => {
    test('each commit of a branch that is rebased twice lands where it was meant, or is a conflict', () =>
      holds(async ({ rounds, answers }) => {
        const commit = author();
        let main = bytesFrom(start);
        /** The fork point, and then each commit. */
        let topic = [main];
        for (const round of rounds) {
          main = round.main.reduce(commit, main);
          for (const steps of round.topic) topic.push(commit(topic.at(-1), steps));
          const rebased = [main];
          for (let i = 1; i < topic.length; i++)
            rebased.push(await judgedMerge(topic[i - 1], rebased.at(-1), topic[i], answers));
          topic = rebased;
        }
      }));

    test('branches that are merged again and again keep each change where it was meant, or have a conflict', () =>
      holds(async ({ rounds, answers }) => {
        const commit = author();
        let base = bytesFrom(start);
        const tips = { main: base, topic: base };
        for (const round of [...rounds, rounds[0]]) {
          for (const branch of ['main', 'topic']) tips[branch] = round[branch].reduce(commit, tips[branch]);
          const [into, from] = round.isIntoMain ? ['main', 'topic'] : ['topic', 'main'];
          tips[into] = await judgedMerge(base, tips[into], tips[from], answers);
          base = tips[from];
        }
      }));
  }).timeout(LAW_TIMEOUT);
}
