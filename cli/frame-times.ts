/** In milliseconds. */
export interface Times {
  median: number;
  p95: number;
  max: number;
}

export function timesOf(milliseconds: readonly number[]): Times {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share: number): number => Number(sorted[Math.ceil(share * sorted.length) - 1]!.toFixed(2));
  return { median: at(0.5), p95: at(0.95), max: at(1) };
}

export function describeTimes({ median, p95, max }: Times): string {
  return `median ${median.toFixed(2)} ms, p95 ${p95.toFixed(2)} ms, max ${max.toFixed(2)} ms`;
}
