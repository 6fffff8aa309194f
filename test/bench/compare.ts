export const ROUNDS = 7;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const timing = (work) => (round) => {
  const start = performance.now();
  work(round);
  return performance.now() - start;
};

/** Runs the two in turn, so that both meet the same machine, and prints the ratio of their medians. */
export function compare(name, ours, baselineName, baseline) {
  compareTimes(name, timing(ours), baselineName, timing(baseline));
}

/** For work that gives its own milliseconds. */
export function compareTimes(name, ours, baselineName, baseline) {
  const times = [[], []];
  for (let round = 0; round < ROUNDS; round++) [ours, baseline].forEach((work, i) => times[i].push(work(round)));
  const [own, base] = times.map(median);
  printRatio(name, own, baselineName, base);
}

export function printRatio(name, own, baselineName, base, unit = 'ms') {
  const figures = [own, base].map((figure) => `${figure.toFixed(1)} ${unit}`).join(', ');
  console.log(`${name}: ${(own / base).toFixed(2)} × ${baselineName} (${figures})`);
}
