// The entry of the worker that generates levels of detail.
import { messageOf } from '../../../core/errors';
import { simplify, type Simplified, type SimplifyJob } from '../model/simplify';

export type SimplifierReply = Simplified | { error: string };

self.onmessage = ({ data }: MessageEvent<SimplifyJob>) => {
  simplify(data).then(
    (simplified) => self.postMessage(simplified, { transfer: [simplified.corners.buffer] }),
    (error: unknown) => self.postMessage({ error: messageOf(error) }),
  );
};
