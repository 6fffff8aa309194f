// Each mesh is made relative to the point that its node is moved by.
import {
  BoxGeometry,
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Mesh,
  MeshStandardMaterial,
  Vector3,
} from 'three';
import { asList, asNumber, asObject, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { asVec3 } from '../../formats/transform';
import { colorOf, opacityOf } from './colors';

const BARE_GROUND = [0.55, 0.6, 0.5];
const LAYER_COLORS = [
  [0.36, 0.6, 0.24],
  [0.72, 0.68, 0.3],
  [0.55, 0.4, 0.26],
  [0.58, 0.58, 0.6],
  [0.8, 0.74, 0.55],
  [0.9, 0.92, 0.95],
  [0.3, 0.34, 0.42],
  [0.62, 0.3, 0.28],
];
const RIVER_STEPS_PER_SPAN = 8;

export function terrainMesh(terrain: JsonObject): Mesh {
  const [width, depth, cell] = [asNumber(terrain.width, 0), asNumber(terrain.depth, 0), asNumber(terrain.cellSize, 1)];
  const heights = asList(terrain.heights);
  if (!Number.isInteger(width) || width < 1 || heights.length !== width * depth)
    throw new UserError('Its heights do not fill width × depth.');
  const layers = asList(terrain.layers).map((layer) => asList(asObject(layer).weights));
  const [positions, colors, indices]: [number[], number[], number[]] = [[], [], []];
  heights.forEach((height, i) => {
    const [x, z] = [i % width, Math.floor(i / width)];
    positions.push(x * cell, asNumber(height, 0), z * cell);
    const blend = (channel: number, c: number): number =>
      layers.reduce(
        (mixed, weights, n) => mixed + (LAYER_COLORS[n % LAYER_COLORS.length]![c]! - mixed) * asNumber(weights[i], 0),
        channel,
      );
    colors.push(...colorOf(BARE_GROUND.map(blend)));
    if (x < width - 1 && z < depth - 1) indices.push(i, i + width, i + width + 1, i, i + width + 1, i + 1);
  });
  const geometry = surface(positions, indices).setAttribute('color', new Float32BufferAttribute(colors, 3));
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ vertexColors: true, roughness: 1 }));
  mesh.receiveShadow = true;
  return mesh;
}

export function waterMesh(water: JsonObject): Mesh {
  const [x, y, z] = asVec3(water.size, 1);
  return new Mesh(new BoxGeometry(x, y, z).translate(0, -y / 2, 0), waterMaterial(water));
}

export function riverMesh(river: JsonObject): Mesh {
  const points = asList(river.controlPoints).map((point) => new Vector3(...asVec3(point, 0)));
  const widths = asList(river.widths);
  const widthAt = (i: number): number => asNumber(widths[Math.min(i, widths.length - 1)], 1);
  const origin = new Vector3(0, asNumber(river.depth, 0), 0).add(points[0] ?? new Vector3());
  const count = points.length < 2 ? 0 : (points.length - 1) * RIVER_STEPS_PER_SPAN + 1;
  const samples = Array.from({ length: count }, (_, i) => {
    const [span, t] = [Math.floor(i / RIVER_STEPS_PER_SPAN), (i % RIVER_STEPS_PER_SPAN) / RIVER_STEPS_PER_SPAN];
    return { centre: catmullRom(points, span, t).sub(origin), width: widthAt(span) * (1 - t) + widthAt(span + 1) * t };
  });
  const [positions, indices]: [number[], number[]] = [[], []];
  samples.forEach(({ centre, width }, i) => {
    const from = Math.min(i, count - 2);
    const along = samples[from + 1]!.centre.clone().sub(samples[from]!.centre);
    const side = new Vector3(-along.z, 0, along.x).setLength(width / 2);
    positions.push(...centre.clone().sub(side), ...centre.clone().add(side));
    if (i < count - 1) indices.push(2 * i, 2 * i + 1, 2 * i + 2, 2 * i + 1, 2 * i + 3, 2 * i + 2);
  });
  const material = waterMaterial(river);
  material.side = DoubleSide;
  return new Mesh(surface(positions, indices), material);
}

/** Uniform, with the end points repeated. three.js's own curve extrapolates them, and so runs elsewhere. */
function catmullRom(points: Vector3[], span: number, t: number): Vector3 {
  const weights = [((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2, ((4 - 3 * t) * t + 1) * t, (t - 1) * t * t];
  const pointAt = (i: number): Vector3 => points[Math.max(0, Math.min(i, points.length - 1))]!;
  return weights.reduce((sum, weight, i) => sum.addScaledVector(pointAt(span + i - 1), weight / 2), new Vector3());
}

function surface(positions: number[], indices: number[]): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setIndex(indices);
  geometry.computeVertexNormals();
  return geometry;
}

function waterMaterial({ color }: JsonObject): MeshStandardMaterial {
  const tint = colorOf(color, [0.2, 0.5, 0.8]);
  return new MeshStandardMaterial({
    color: tint,
    opacity: opacityOf(color),
    transparent: true,
    roughness: 0.1,
    metalness: 0.3,
  });
}
