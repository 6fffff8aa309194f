// The picture that a user's own page draws: stock three.js, and nothing of ours.
import * as esbuild from 'esbuild';
import { PNG } from 'pngjs';
import { fromRoot } from '../support/places';

const PAGE = `
  import * as THREE from 'three';
  window.draw = async (json, { eye, target }, width, height) => {
    const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
    renderer.setSize(width, height);
    renderer.shadowMap.enabled = true;
    const camera = new THREE.PerspectiveCamera(50, width / height, 0.1, 1000);
    camera.position.fromArray(eye);
    camera.lookAt(...target);
    const content = typeof json === 'string' ? JSON.parse(json) : json;
    renderer.render(await new THREE.ObjectLoader().parseAsync(content), camera);
    return renderer.domElement.toDataURL().split(',')[1];
  };`;

/** @param json As text if it is large, which Playwright passes much faster. */
export async function stockPicture(browser, json, viewpoint, { width, height }) {
  const built = await esbuild.build({ stdin: { contents: PAGE, resolveDir: fromRoot() }, bundle: true, write: false });
  const page = await browser.newPage();
  try {
    await page.addScriptTag({ content: built.outputFiles[0].text });
    const base64 = await page.evaluate((args) => window.draw(...args), [json, viewpoint, width, height]);
    return PNG.sync.read(Buffer.from(base64, 'base64'));
  } finally {
    await page.close();
  }
}

/** The share of pixels in which a channel differs by more than `tolerance`, out of 255. */
export function differingShare(a, b, tolerance) {
  let differing = 0;
  for (let at = 0; at < a.data.length; at += 4)
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > tolerance)) differing++;
  return differing / (a.width * a.height);
}
