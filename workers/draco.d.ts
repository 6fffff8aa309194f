declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function start(options: { wasmBinary: Uint8Array }): Promise<import('draco3dgltf').DecoderModule>;
}

declare module 'draco3dgltf/draco_decoder_gltf.wasm' {
  const bytes: Uint8Array;
  export default bytes;
}
