const QUIET_MILLISECONDS = 300;

/** Works a result out once changes have paused, and uses it unless they have gone on since. */
export function whenQuiet<T>(work: () => Promise<T>, use: (result: T) => void, fail: (error: unknown) => void) {
  let timer: NodeJS.Timeout | undefined;
  const dispose = (): void => {
    clearTimeout(timer);
    timer = undefined;
  };
  const soon = (): void => {
    dispose();
    const own = (timer = setTimeout(
      () =>
        void work()
          .then((result) => timer === own && use(result))
          .catch(fail),
      QUIET_MILLISECONDS,
    ));
  };
  return { soon, dispose };
}
