import { effect } from '@preact/signals';
import { BufferAttribute, BufferGeometry, Group, Points, ShaderMaterial } from 'three';
import type { Editor } from '../../../kit/editor/editor';
import { preference } from '../../../kit/editor/state/preferences';
import { colorsOf } from './range-colors';
import { Readings } from './readings';

export const showsPointClouds = preference('showsPointClouds', true);

const PIXELS = 2;

/** Noise puts half of the points inside their surface, so each is drawn a little towards the eye. */
const VERTEX_SHADER = `
  attribute vec4 tint;
  uniform float size;
  varying vec3 shade;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    if (isOrthographic) seen.z += 0.1;
    else seen.xyz *= 0.98;
    gl_Position = projectionMatrix * seen;
    gl_PointSize = size;
    shade = tint.rgb;
  }`;
const FRAGMENT_SHADER = 'varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1.0); }';

/** Draws each lidar's and depth sensor's newest scan over the scene during Play. */
export function showPointClouds(editor: Editor): void {
  const { playback, viewport } = editor;
  const size = { value: PIXELS };
  const material = new ShaderMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms: { size },
  });
  const [group, clouds] = [new Group(), new Map<number, Points>()];
  viewport.tools.add(group);

  function drop(index: number): void {
    clouds.get(index)?.removeFromParent().geometry.dispose();
    clouds.delete(index);
  }

  editor.get(Readings).onScan = (index, trace) => {
    const { points, ranges } = trace.scan!;
    const tints = new Uint8Array(colorsOf(ranges.filter(Number.isFinite), trace).buffer);
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(points, 3))
      .setAttribute('tint', new BufferAttribute(tints, 4, true));
    drop(index);
    const cloud = Object.assign(new Points(geometry, material), { frustumCulled: false });
    clouds.set(index, cloud);
    group.add(cloud);
    size.value = PIXELS * Math.min(devicePixelRatio, 2);
    if (group.visible) viewport.requestFrame();
  };
  effect(() => {
    if (playback.state.value === 'stopped') [...clouds.keys()].forEach(drop);
    group.visible = showsPointClouds.value;
    if (clouds.size) viewport.requestFrame();
  });
}
