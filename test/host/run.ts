import fs from 'node:fs';

/** What VS Code calls. `loadTests` declares the suites, and needs Mocha's globals. */
export async function run(loadTests) {
  const { default: Mocha } = await import('mocha');
  const { SCENEWRIGHT_TEST_GREP: grep, SCENEWRIGHT_TEST_RESULTS: results } = process.env;
  const mocha = new Mocha({ ui: 'tdd', timeout: 120_000, slow: 30_000, grep, forbidOnly: true, color: false });
  mocha.suite.emit('pre-require', globalThis, 'host', mocha);
  loadTests();
  const { stats } = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner));
  });
  fs.writeFileSync(results, JSON.stringify({ passed: stats.passes, failed: stats.failures, skipped: stats.pending }));
}
