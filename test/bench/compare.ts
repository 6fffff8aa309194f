const ROUNDS = 7;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the two in turn, so that both meet the same machine, and prints the ratio of their medians. */
export function compare(name, ours, baselineName, baseline) {
  const times = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    [ours, baseline].forEach((work, i) => {
      const start = performance.now();
      work(round);
      times[i].push(performance.now() - start);
    });
  }
  const [own, base] = times.map(median);
  console.log(`${name}: ${(own / base).toFixed(2)} × ${baselineName} (${own.toFixed(1)} ms, ${base.toFixed(1)} ms)`);
}
