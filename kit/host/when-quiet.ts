const QUIET_MILLISECONDS = 300;

/** Debounces `work`, and uses its result unless another change has come since, which also aborts the signal. */
export function whenQuiet<T>(
  work: (outdated: AbortSignal) => Promise<T>,
  use?: (result: T) => void,
  fail?: (error: unknown) => void,
) {
  let timer: NodeJS.Timeout | undefined;
  let latest: AbortController | undefined;
  const dispose = (): void => {
    clearTimeout(timer);
    latest?.abort();
  };
  const soon = (): void => {
    dispose();
    const { signal } = (latest = new AbortController());
    timer = setTimeout(() => {
      work(signal)
        .then((result) => signal.aborted || use?.(result))
        .catch((error: unknown) => (signal.aborted && error === signal.reason) || fail?.(error));
    }, QUIET_MILLISECONDS);
  };
  return { soon, dispose };
}
