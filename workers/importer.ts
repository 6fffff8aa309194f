// Converts the linked models of an unbuilt level in a browser. It has its own three.js, so it gives what the editor's converter gives.
import wasmBinary from 'draco3dgltf/draco_decoder_gltf.wasm';
import startDraco from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { toUtf8 } from '../core/document/bytes';
import { messageOf, UserError } from '../core/errors';
import { modelToDocument } from '../core/io/import/import-model';
import { NOT_FOUND } from '../core/io/import/linked-files';
import { hookLoaders } from '../core/io/import/loader-hooks';
import type { Codecs } from '../core/io/import/services';
import { BUILD_THE_LEVEL } from '../core/model/files/assets';
import { remoteAssets } from '../core/model/files/remote-assets';
import type { FromImporter, ToImporter } from '../protocol/importer';
import '../registry/io';

const send = (message: FromImporter): void => postMessage(message);
const assets = { ...remoteAssets((packet) => send({ packet })), isUnlisted: true };

/** What the editor might have managed. An importer goes on without such a file, and the model would look wrong. */
let problem: string | undefined;
const warn = (message: string): void => {
  if (message.includes(NOT_FOUND)) problem ??= `${message} If it is in another folder or case, ${BUILD_THE_LEVEL}`;
};

let draco: ReturnType<Codecs['draco']> | undefined;
const codecs: Codecs = {
  draco: () => (draco ??= startDraco({ wasmBinary })),
  // Its glue needs `eval`.
  basis: () => Promise.reject(new UserError((problem = `To use its KTX2 images, ${BUILD_THE_LEVEL}`))),
};

const blobs: Blob[] = [];
URL.createObjectURL = (blob) => `blob:${blobs.push(blob as Blob) - 1}`;
// With it, GLTFLoader would not use the TextureLoader.
Object.assign(globalThis, { createImageBitmap: undefined });
hookLoaders(
  (url) => blobs[Number(url.slice('blob:'.length))],
  (...parts) => parts.join(' '),
  warn,
);

async function convert(path: string): Promise<FromImporter> {
  [problem, blobs.length] = [undefined, 0];
  try {
    const content = await modelToDocument(path, { assets, codecs, warn, progress() {}, purpose: 'link' });
    return problem ? { problem } : { bytes: toUtf8(JSON.stringify(content)) };
  } catch (error) {
    warn(messageOf(error));
    return { problem: problem ?? messageOf(error) };
  }
}

addEventListener('message', ({ data }: MessageEvent<ToImporter>) => {
  void ('packet' in data ? assets.receive(data.packet) : convert(data.path).then(send));
});
