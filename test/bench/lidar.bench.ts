import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { BufferAttribute, BufferGeometry, Ray, Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { contextOf } from '../../core/model/components/context';
import { PlayContext } from '../../core/runtime/context/play-context';
import { sensorSettingsOf } from '../../features/sensor/model/component';
import { Noise } from '../../features/sensor/model/noise';
import { lidarPattern } from '../../features/sensor/model/patterns';
import { Scanner } from '../../features/sensor/model/scanner';
import { surfacesOf } from '../../features/sensor/model/surfaces';
import { worldPoseOf } from '../../features/sensor/runtime/body-probes';
import { setupOf } from '../cli/simulating';
import { assetsOf } from '../unit/documents';
import { compare } from './compare';

const SCANS = 10;
const file = path.join(process.env.SCENEWRIGHT_SAMPLES ?? '', 'scenes/hover-arena.json');

/** The baseline at its best: one tree of the whole scene for each kind of side, built beforehand and never refitted. */
function treesOf(surfaces) {
  const bySide = new Map();
  for (const { points, indices, matrix, runs } of surfaces) {
    for (const { start, end, hiddenSide } of runs) {
      const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(points.slice(), 3));
      geometry.setIndex(new BufferAttribute(indices.slice(start, end), 1)).applyMatrix4(matrix);
      const side = { 1: 0, '-1': 1, 0: 2 }[hiddenSide * Math.sign(matrix.determinant())];
      bySide.set(side, [...(bySide.get(side) ?? []), geometry]);
    }
  }
  return [...bySide].map(([side, parts]) => ({ side, tree: new MeshBVH(mergeGeometries(parts), { strategy: SAH }) }));
}

async function measure() {
  const play = await PlayContext.build(setupOf(JSON.parse(fs.readFileSync(file, 'utf8'))), { assets: assetsOf() });
  const { scene, format } = play.graph;
  const mount = play.actors.find(({ entries }) => String(entries('sensor')).startsWith('type=lidar'));
  const settings = sensorSettingsOf(contextOf(format, mount.node));
  const [pattern, [origin, turn]] = [lidarPattern('vlp16', 0), worldPoseOf(mount.object)];
  const scanWith = (ranging) => {
    const scanner = new Scanner(pattern, ranging, new Noise(settings.seed, 'range'));
    return () => scanner.scan(surfacesOf(scene), origin, turn).ranges;
  };

  const [trees, ray, { xs, ys, zs }] = [treesOf(surfacesOf(scene)), new Ray(origin), pattern.fans[0]];
  const directions = [...xs].flatMap((x, i) =>
    [...ys].map((y) => new Vector3(x, y, zs[i]).normalize().applyQuaternion(turn)),
  );
  const baseline = () =>
    directions.map((direction) => {
      ray.direction.copy(direction);
      let range = Infinity;
      for (const { side, tree } of trees)
        range = tree.raycastFirst(ray, side, settings.near, Math.min(range, settings.far))?.distance ?? range;
      return range;
    });

  const [exact, expected] = [scanWith({ ...settings, rangestddev: 0 })(), baseline()];
  const differing = expected.filter((range, i) => range !== exact[i] && !(Math.abs(range - exact[i]) < 1e-3)).length;
  assert.ok(differing < 10, `${differing} rays differ`);
  const repeated = (work) => () => Array.from({ length: SCANS }, work);
  const name = `${SCANS} VLP-16 scans of Hover Arena with noise (${exact.filter(Number.isFinite).length} hits, ${differing} differ)`;
  compare(name, repeated(scanWith(settings)), 'three-mesh-bvh', repeated(baseline));
}

if (fs.existsSync(file)) await measure();
else console.log('The lidar is not timed, because SCENEWRIGHT_SAMPLES has no scenes/hover-arena.json.');
