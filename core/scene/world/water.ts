// Water is a stock mesh with a stock material. Its ripples only bend the light, so the surface stays where the file has it.
import {
  BoxGeometry,
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Mesh,
  MeshStandardMaterial,
  Vector2,
  Vector3,
} from 'three';
import { asNumber, type JsonObject } from '../../document/json';
import { RIVER_COLOR, WATER_COLOR } from '../../model/world-format/landscape-fields';
import { readRiver, riverSamples } from '../../model/world-format/river';
import { colorOf, opacityOf } from './colors';

/** The time uniform of all water, in seconds. The renderer's caller advances it. */
export const waterClock = { value: 0 };

/** The wave height that Bloom gives a river. */
const RIVER_AMPLITUDE = 0.05;

const RIPPLES = `
  uniform float waterClock;
  uniform float amplitude;
  uniform float speed;
  uniform vec2 course;
  varying vec2 waterPlace;
  vec2 rippleSlope() {
    float time = waterClock * speed;
    vec2 place = waterPlace - vec2(course.x > 0.0 ? time : 0.0, 0.0);
    float blur = length(fwidth(place));
    vec2 slope = vec2(0.0);
    float pitch = 1.1;
    for (int i = 0; i < 7; i++) {
      vec2 heading = vec2(cos(2.4 * float(i)), sin(2.4 * float(i)));
      float phase = pitch * dot(heading, place + 0.25 * slope) + time * sqrt(pitch);
      // Waves that are finer than a pixel would only flicker.
      slope += heading * cos(phase) * (1.0 - smoothstep(0.3, 1.5, blur * pitch));
      pitch *= 1.43;
    }
    return slope * 0.25 * amplitude / (amplitude + 0.25);
  }`;

const BEND = `
  vec2 slope = rippleSlope();
  normal = normalize(normal - mat3(viewMatrix) * vec3(slope.x, 0.0, slope.y));
  float glancing = pow(1.0 - abs(dot(normal, normalize(vViewPosition))), 3.0);
  diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.8, 0.9, 1.0), clamp(0.45 * glancing + 0.4 * (slope.x + slope.y), 0.0, 1.0));
  diffuseColor.a = mix(diffuseColor.a, 1.0, glancing * diffuseColor.a);`;

/** A unit box under its node's origin. The node's scale is the water's size. */
export function waterMesh(water: JsonObject): Mesh {
  const waves = [asNumber(water.waveAmplitude, 0), asNumber(water.waveSpeed, 0)] as const;
  return new Mesh(new BoxGeometry().translate(0, -0.5, 0), waterMaterial(water, WATER_COLOR, ...waves));
}

/** Relative to its first point. */
export function riverMesh(value: JsonObject): Mesh {
  const river = readRiver(value);
  const samples = riverSamples(river);
  const origin = new Vector3(...(river.points[0] ?? []));
  const [positions, normals, uvs, indices]: [number[], number[], number[], number[]] = [[], [], [], []];
  const course = new Vector2(0, Math.max(0, ...river.widths));
  samples.forEach(({ centre, side }, i) => {
    const [middle, u] = [centre.clone().sub(origin), i / (samples.length - 1)];
    positions.push(...middle.clone().sub(side), ...middle.add(side));
    normals.push(0, 1, 0, 0, 1, 0);
    uvs.push(u, 0, u, 1);
    if (!i) return;
    indices.push(2 * i - 2, 2 * i - 1, 2 * i, 2 * i - 1, 2 * i + 1, 2 * i);
    course.x += centre.distanceTo(samples[i - 1]!.centre);
  });
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('uv', new Float32BufferAttribute(uvs, 2))
    .setIndex(indices);
  const material = waterMaterial(value, RIVER_COLOR, RIVER_AMPLITUDE, asNumber(value.flowSpeed, 0), course);
  // In a tight bend the ribbon lies on itself, where depth would flicker. Without depth it must follow still water.
  Object.assign(material, { side: DoubleSide, forceSinglePass: true, depthWrite: false });
  return Object.assign(new Mesh(geometry, material), { renderOrder: 1 });
}

/** @param course A river's length and width. Its ripples drift along it. */
function waterMaterial(
  { color }: JsonObject,
  fallback: number[],
  amplitude: number,
  speed: number,
  course = new Vector2(),
): MeshStandardMaterial {
  const look = { color: colorOf(color, fallback), opacity: opacityOf(color ?? fallback), transparent: true };
  const material = new MeshStandardMaterial({ name: 'Water', ...look, roughness: 0.1, metalness: 0.3 });
  material.onBeforeCompile = (shader) => {
    const waves = { amplitude: { value: Math.abs(amplitude) }, speed: { value: speed }, course: { value: course } };
    Object.assign(shader.uniforms, { waterClock, ...waves });
    const place = 'waterPlace = course.x > 0.0 ? uv * course : (modelMatrix * vec4(position, 1.0)).xz;';
    const vertexShader = shader.vertexShader.replace('#include <begin_vertex>', `$&\n${place}`);
    shader.vertexShader = `uniform vec2 course;\nvarying vec2 waterPlace;\n${vertexShader}`;
    shader.fragmentShader = `${RIPPLES}\n${shader.fragmentShader.replace('#include <normal_fragment_maps>', BEND)}`;
  };
  return material;
}
