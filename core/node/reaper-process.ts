// The entry of the process that `reaper.ts` starts.
import fs from 'node:fs/promises';
import { createInterface } from 'node:readline';
import type { Orphan } from './reaper';

let last = '[]';
for await (const line of createInterface({ input: process.stdin })) last = line;

// A process that has ended already, or a folder that cannot go, must not spare the others.
await Promise.allSettled(
  (JSON.parse(last) as Orphan[]).map(async ({ pid, folder }) => {
    try {
      process.kill(pid, 'SIGKILL');
    } finally {
      if (folder) await fs.rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }),
);
