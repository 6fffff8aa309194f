// Fills dist/converter: the thread that imports and exports models, and its decoders.
import fs from 'node:fs';
import path from 'node:path';
import { fromRoot } from '../project.mjs';
import { bundle, FOR_NODE } from './bundle.mjs';

/** Each decoder's glue looks for its WASM file beside itself, under that file's own name. */
const COPIED = {
  'draco.cjs': 'node_modules/draco3dgltf/draco_decoder_gltf_nodejs.js',
  'draco_decoder_gltf.wasm': 'node_modules/draco3dgltf/draco_decoder_gltf.wasm',
  'basis.cjs': 'node_modules/three/examples/jsm/libs/basis/basis_transcoder.js',
  'basis_transcoder.wasm': 'node_modules/three/examples/jsm/libs/basis/basis_transcoder.wasm',
  'squoosh_png_bg.wasm': 'node_modules/@jsquash/png/codec/pkg/squoosh_png_bg.wasm',
  'squoosh_resize_bg.wasm': 'node_modules/@jsquash/resize/lib/resize/pkg/squoosh_resize_bg.wasm',
  'mozjpeg_dec.wasm': 'node_modules/@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
  'mozjpeg_enc.wasm': 'node_modules/@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm',
  'webp_dec.wasm': 'node_modules/@jsquash/webp/codec/dec/webp_dec.wasm',
  'webp_enc_simd.wasm': 'node_modules/@jsquash/webp/codec/enc/webp_enc_simd.wasm',
};

/**
 * @param {string} dist
 * @returns {Promise<string[]>} The files that went in.
 */
export async function buildConverter(dist) {
  const outdir = path.join(dist, 'converter');
  const entryPoints = { worker: 'workers/converter.ts' };
  const inputs = await bundle({ ...FOR_NODE, entryPoints, outdir, splitting: true, minify: true });
  for (const [name, file] of Object.entries(COPIED)) fs.copyFileSync(fromRoot(file), path.join(outdir, name));
  return [...inputs, ...Object.values(COPIED)];
}
