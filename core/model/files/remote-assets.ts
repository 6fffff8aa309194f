// An asset source on the far side of a message channel.
import { portableBytes } from '../../document/bytes';
import { UserError } from '../../errors';
import { connect, type Packet } from '../../rpc';
import type { AssetSource, ConvertingAssets } from './assets';

type Receive = (packet: Packet) => Promise<void>;

export function remoteAssets(post: (packet: Packet) => unknown): ConvertingAssets & { receive: Receive } {
  const { remote, receive } = connect<ConvertingAssets>(post);
  const { read, readModel, list, exists, folder } = remote;
  return { read, readModel, list, exists, folder, receive };
}

/**
 * Answers a `remoteAssets`.
 * @param source Asked anew for each request.
 */
export function serveAssets(source: () => AssetSource, post: (packet: Packet) => unknown): Receive {
  return connect(post, {
    read: async (path) => portableBytes(await source().read(path)),
    async readModel(path) {
      const assets = source();
      if (!assets.readModel) throw new UserError('Only plain glTF and GLB models can be read here.');
      return portableBytes(await assets.readModel(path));
    },
    list: (path) => source().list(path),
    exists: (path) => source().exists(path),
    folder: () => source().folder(),
  } satisfies ConvertingAssets).receive;
}
