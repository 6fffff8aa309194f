export interface Count {
  loaded: number;
  total: number;
}

/** One bar for downloads that run side by side. */
export class Progress {
  private readonly bar = document.querySelector('progress')!;
  private readonly counts = new Map<string, Count>();

  report(part: string, count: Count): void {
    const counts = [...this.counts.set(part, count).values()];
    const sum = (key: keyof Count): number => counts.reduce((all, each) => all + each[key], 0);
    // The bar would be full once the manifest is here, and go back as its files are found.
    if (sum('loaded') < sum('total') || this.bar.value) this.bar.value = sum('loaded') / sum('total');
  }
}
