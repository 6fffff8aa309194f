// A sample of the histories that the unit tests merge in memory, through real git and the real driver.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { gitIn } from '../support/git';
import { assertCleanMerge, author, histories, resolveAll, STARTS } from '../support/histories';
import { longTest } from '../support/long';
import { entity, world } from '../support/scenes';
import { SEED } from '../unit/random-edits';
import { assertExit, folderWith } from './shell';

const SAMPLE = 2;

async function repositoryWith(name, content) {
  const folder = folderWith();
  const git = gitIn(folder.root);
  git.start({ [name]: content });
  assertExit(await folder.start(['git-setup', '--yes']).ended, 0);
  git('config', 'core.editor', 'true');
  git.commit({}, 'Set up');
  git('tag', 'start');
  return { folder, git };
}

suite(`Histories, in real git (seed ${SEED})`, () => {
  for (const [kind, start] of Object.entries(STARTS)) {
    longTest(`each change to a ${kind} lands where it was meant, through two rebases and two merges`, async () => {
      const name = `a.${kind}.json`;
      const { git } = await repositoryWith(name, start);
      const at = (ref) => Buffer.from(git('show', `${ref}:${name}`));
      const commitsOf = (range) => git('rev-list', '--reverse', range).split('\n').filter(Boolean);
      let judged = 0;

      for (const { rounds, answers } of fc.sample(histories, { seed: SEED, numRuns: SAMPLE, unbiased: true })) {
        const edit = author();
        const commitRound = (round) => {
          for (const branch of ['main', 'topic']) {
            git('checkout', branch);
            for (const steps of round[branch]) {
              git.write({ [name]: String(edit(at('HEAD'), steps)) });
              git('commit', '--all', '--allow-empty', '--message', 'Edit');
            }
          }
        };
        /** @returns The commits of the other branch that had a conflict. */
        const runResolving = async (command, ...args) => {
          const conflicted = [];
          for (; ; args = ['--continue']) {
            try {
              git(command, ...args);
              return conflicted;
            } catch (error) {
              assert.match(error.stdout, /^Conflict in /m, error.message);
              conflicted.push(git('rev-parse', `${command.toUpperCase()}_HEAD`).trim());
              git.write({ [name]: String(await resolveAll(at(':1'), at(':2'), at(':3'), answers)) });
              git('commit', '--all', '--allow-empty', '--no-edit');
              if (command === 'merge') return conflicted;
            }
          }
        };
        const judge = (...refs) => (judged++, assertCleanMerge(...refs.map(at)));
        for (const branch of ['topic', 'main']) git('checkout', '-B', branch, 'start');

        for (const round of rounds) {
          commitRound(round);
          const olds = commitsOf('main..topic');
          const conflicted = await runResolving('rebase', '--empty=keep', '--reapply-cherry-picks', 'main');
          const news = commitsOf('main..topic');
          assert.equal(news.length, olds.length);
          for (const [i, old] of olds.entries())
            if (!conflicted.includes(old)) await judge(`${old}^`, `${news[i]}^`, old, news[i]);
        }
        for (const round of rounds) {
          commitRound(round);
          const [into, from] = round.isIntoMain ? ['main', 'topic'] : ['topic', 'main'];
          git('checkout', into);
          const base = git('merge-base', into, from).trim();
          if (!(await runResolving('merge', '--no-edit', from)).length) await judge(base, 'HEAD^1', 'HEAD^2', 'HEAD');
        }
      }
      assert.ok(judged >= SAMPLE, `Only ${judged} merges were clean`);
    });
  }

  longTest('Chest keeps its tags when its id has gone to Tower, in a rebase and in repeated merges', async () => {
    const name = 'a.world.json';
    const holding = (...entities) => ({
      [name]: world(entities, { metadata: { nextEntityId: `${entities.length + 2}` } }),
    });
    const counted = (label, ...tags) => entity(label, [0, 0, 0], { id: 'ent_0002', tags });
    const { folder, git } = await repositoryWith(name, holding()[name]);
    const tags = () => JSON.parse(folder.text(name)).entities.map((one) => [one.name, ...one.tags].join(' '));
    git.diverge('topic', holding(counted('Tower')), holding(counted('Chest')));
    git('tag', 'tower');
    git('checkout', 'topic');
    git.commit(holding(counted('Chest', 'loot')), 'Tag');
    git.commit(holding(counted('Chest', 'loot', 'locked')), 'Tag again');

    git('checkout', 'main');
    for (const ref of ['topic~2', 'topic~1', 'topic']) git('merge', '--no-edit', ref);
    assert.deepEqual(tags(), ['Tower', 'Chest loot locked']);
    git('rebase', 'tower', 'topic');
    assert.deepEqual(tags(), ['Tower', 'Chest loot locked']);
  });
});
