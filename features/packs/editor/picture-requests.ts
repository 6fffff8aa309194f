const MAX_AT_ONCE = 32;

let busy = 0;
const waiting: (() => void)[] = [];
const whenIdle: (() => void)[] = [];

/** A fast scroll passes hundreds of tiles, and those that have gone by their turn need no download. The latest go first. */
export const pictureRequests = {
  async add<T>(work: () => Promise<T>): Promise<T> {
    while (busy >= MAX_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve));
    busy++;
    return work().finally(() => {
      busy--;
      if (!busy && !waiting.length) for (const resolve of whenIdle.splice(0)) resolve();
      waiting.pop()?.();
    });
  },

  async onIdle(): Promise<void> {
    if (busy) await new Promise<void>((resolve) => whenIdle.push(resolve));
  },
};
