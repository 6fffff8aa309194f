/** Set by `--long` and by `--grep`. */
export const RUNS_LONG_TESTS = Boolean(process.env.SCENEWRIGHT_LONG);

/** A test that plain `npm test` reports as skipped, to stay within its time. */
export const longTest = (title, body) => (RUNS_LONG_TESTS ? test : test.skip)(title, body);

/** The same for a suite, whose set-up is skipped too. */
export const longSuite = (title, body) => (RUNS_LONG_TESTS ? suite : suite.skip)(title, body);
