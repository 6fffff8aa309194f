const MAX_AT_ONCE = 32;

let busy = 0;
const waiting: (() => void)[] = [];
const whenIdle: (() => void)[] = [];

/** Limits parallel thumbnail requests, latest first, so that tiles which a fast scroll has passed need no download. */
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
