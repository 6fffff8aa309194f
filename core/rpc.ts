// Calls between threads, processes and pages.
import { createBirpc, type BirpcReturn } from 'birpc';
import { messageOf, UserError } from './errors';

/** A request or an answer, which only `connect` reads. `e` is birpc's name for the error. */
export interface Packet {
  e?: unknown;
}

export interface Connection<Remote extends object> {
  remote: BirpcReturn<Remote, object>;
  /** Takes each packet from the other end. It rejects if the answer cannot be posted. */
  receive: (packet: Packet) => Promise<void>;
}

/**
 * One end of a channel. An error crosses as its message, because some channels carry only JSON.
 * @param functions What the other end may call.
 */
export function connect<Remote extends object>(
  post: (packet: Packet) => unknown,
  functions: object = {},
): Connection<Remote> {
  let receive!: Connection<Remote>['receive'];
  const remote = createBirpc<Remote, object>(functions, {
    post,
    on: (listener) => void (receive = listener as typeof receive),
    // A dialog may stay open for hours.
    timeout: -1,
    // A player runs the user's code, so it must not reach `Object.prototype`.
    resolver: (name, found) => (Object.hasOwn(functions, name) ? found : undefined),
    serialize: (packet: Packet) => (packet.e ? { ...packet, e: messageOf(packet.e) || 'It failed.' } : packet),
    deserialize: (packet: Packet) => (packet.e ? { ...packet, e: new UserError(packet.e as string) } : packet),
  });
  return { remote, receive };
}
