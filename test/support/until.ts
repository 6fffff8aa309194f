import assert from 'node:assert/strict';

/** In milliseconds. A shorter one gives a quicker answer while a test is being written. */
export const PATIENCE = Number(process.env.SCENEWRIGHT_PATIENCE ?? 45_000);
/** Asking takes the processor from what is waited for, so the pauses grow. */
const [FIRST_PAUSE, LONGEST_PAUSE] = [25, 200];

/** Runs `check` again and again until it stops throwing, and gives its result. */
export async function eventually(check, patience = PATIENCE) {
  const deadline = Date.now() + patience;
  for (let pause = FIRST_PAUSE; ; pause = Math.min(1.3 * pause, LONGEST_PAUSE)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** Waits for a truthy value. */
export function until(what, read, patience = PATIENCE) {
  return eventually(async () => {
    const value = await read();
    assert.ok(value, `Gave up waiting for ${what}`);
    return value;
  }, patience);
}

export const becomes = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));
