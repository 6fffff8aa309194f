/** A test that `npm test` reports as skipped, to stay within its time. `--long` and `--grep` run it. */
export const longTest = (title, body) => (process.env.SCENEWRIGHT_LONG ? test(title, body) : test.skip(title, body));
