import assert from 'node:assert/strict';

/** In milliseconds. A shorter one gives a quicker answer while a test is being written. */
export const PATIENCE = Number(process.env.SCENEWRIGHT_PATIENCE ?? 45_000);
const POLL = 40;

/** Runs `check` again and again until it stops throwing, and gives its result. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL));
  }
}

/** Waits for a truthy value. */
export function until(what, read) {
  return eventually(async () => {
    const value = await read();
    assert.ok(value, `Gave up waiting for ${what}`);
    return value;
  });
}

export const becomes = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));
