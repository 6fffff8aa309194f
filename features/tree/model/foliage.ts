// Puts cards, fronds or blobs on the skeleton's sprouts.
import { IcosahedronGeometry } from 'three/src/geometries/IcosahedronGeometry.js';
import { Box3 } from 'three/src/math/Box3.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Surface } from '../../../core/model/components/derivation';
import { welded } from '../../../core/model/derive/surface';
import { SeededRandom, smoothNoise } from './seeded-random';
import type { TreeSettings } from './settings';
import { UP, type Sprout } from './skeleton';
import { SurfaceBuilder } from './surface-builder';

/** Beyond this the foliage is thinned evenly. */
const MAX_LEAF_VERTICES = 60_000;

/** One piece of foliage. Its stalk is at `base`, and it points along `axis`. */
interface Sprig {
  base: Vector3;
  axis: Vector3;
  /** At right angles to the axis. */
  side: Vector3;
  /** Half its length. */
  size: number;
  /** Which picture of the atlas. */
  cell: number;
  shade: number;
  warmth: number;
}

const BLOB = welded({ position: new IcosahedronGeometry().attributes.position!.array, normal: [] });
const VERTICES = { quad: 4, crossQuad: 8, cluster: 12, frond: 6, blob: BLOB.position.length / 3 };

/** The leaves. With `isCoarse` there are half the sprigs, each a little larger. */
export function foliageOf(sprouts: readonly Sprout[], settings: TreeSettings, isCoarse: boolean): Surface {
  const { seed, leafStyle, leafDensity, leafClumping, leavesPerCluster, leafSize } = settings;
  const canopy = new Canopy(sprouts, settings);
  const countAt = ({ hangs }: Sprout): number => (hangs ? 1 : leavesPerCluster);
  const wanted = sprouts.reduce((sum, sprout) => sum + countAt(sprout), 0) * VERTICES[leafStyle];
  const kept = Math.min(leafDensity, MAX_LEAF_VERTICES / wanted);
  sprouts.forEach((sprout, index) => {
    const random = new SeededRandom(seed, 100 + index);
    const { x, y, z } = sprout.position;
    const patch = smoothNoise(seed + 1, 0.7 * x, sprout.hangs ? 0 : 0.7 * y, 0.7 * z);
    if (random.next() >= kept * (1 - leafClumping * Math.min(Math.max(-2.5 * patch, 0), 1))) return;
    for (let i = 0; i < countAt(sprout); i++) {
      if (isCoarse && (index + i) % 2) continue;
      const size = leafSize * sprout.scale * random.between(0.85, 1.2) * (isCoarse ? 1.2 : 1);
      const [cell, shade] = [random.next(), random.between(0.8, 1.05)];
      const warmth = 0.2 * patch + 0.08 * random.signed();
      const { base, axis, side } = (leafStyle === 'frond' ? frondPose : cardPose)(sprout, size, settings, random);
      canopy.add({ base, axis, side, size, cell, shade, warmth });
    }
  });
  return canopy.builder.finish();
}

function cardPose(sprout: Sprout, size: number, { leafSpread, leafDroop }: TreeSettings, random: SeededRandom) {
  const { position, heading, hangs } = sprout;
  const upright = 0.6 * (1 - leafDroop) * Math.min(1 + heading.y, 1);
  const stray = hangs ? 0.1 : (0.9 - 0.4 * leafDroop) * (1 - 0.6 * Math.max(-heading.y, 0));
  const axis = random.offset().multiplyScalar(stray).add(heading).addScaledVector(UP, upright).normalize();
  const base = position.clone().addScaledVector(random.offset(), hangs ? leafSpread / 3 : leafSpread);
  return { base: base.addScaledVector(axis, -0.35 * size), axis, side: random.offset().cross(axis).normalize() };
}

/** Fronds fan out flat from their branch. */
function frondPose(sprout: Sprout, size: number, { leafSpread, leafDroop }: TreeSettings, random: SeededRandom) {
  const { position, heading } = sprout;
  const level = random.offset().multiplyScalar(0.35).add(UP);
  const axis = heading.clone().addScaledVector(level.clone().cross(heading), 0.8 * random.signed());
  axis.y += 0.2 * random.signed() - 0.6 * leafDroop;
  const base = position.clone().addScaledVector(random.offset(), 0.25 * leafSpread * size);
  return { base, axis: axis.normalize(), side: axis.clone().cross(level).normalize() };
}

/** Lights each sprig as a part of the whole crown: facing out of it, and darker within. */
class Canopy {
  readonly builder = new SurfaceBuilder();
  private readonly center = new Vector3();
  private readonly radii = new Vector3();
  private readonly point = new Vector3();
  private readonly normal = new Vector3();
  private readonly front = new Vector3();
  private readonly outward = new Vector3();

  constructor(
    sprouts: readonly Sprout[],
    private readonly settings: TreeSettings,
  ) {
    const bounds = new Box3().setFromPoints(sprouts.map(({ position }) => position));
    bounds.getCenter(this.center);
    bounds.getSize(this.radii).multiplyScalar(0.5).addScalar(settings.leafSize);
  }

  add(sprig: Sprig): void {
    const { leafStyle } = this.settings;
    if (leafStyle === 'blob') return this.blob(sprig);
    if (leafStyle === 'frond') return this.frond(sprig);
    const cards = VERTICES[leafStyle] / 4;
    for (let i = 0; i < cards; i++) {
      this.card(sprig);
      const { side, axis } = sprig;
      if (leafStyle === 'crossQuad') side.cross(axis);
      else if (leafStyle === 'cluster')
        side.applyAxisAngle(axis.applyAxisAngle(side, 0.9), 2.1).projectOnPlane(axis).normalize();
    }
  }

  private card(sprig: Sprig): void {
    const { builder, front, outward } = this;
    outward.subVectors(sprig.base, this.center).normalize().addScaledVector(UP, 0.4);
    // three.js turns a normal round on a back face, so the front must be the side that is seen.
    if (front.crossVectors(sprig.side, sprig.axis).dot(outward) < 0) {
      sprig.side.negate();
      front.negate();
    }
    const first = builder.count;
    this.corner(sprig, -1, 0);
    this.corner(sprig, 1, 0);
    this.corner(sprig, 1, 1);
    this.corner(sprig, -1, 1);
    builder.quad(first, first + 1, first + 2, first + 3);
  }

  /** Folded like a roof, so that it shows from the side too. */
  private frond(sprig: Sprig): void {
    const first = this.builder.count;
    this.front.crossVectors(sprig.side, sprig.axis);
    for (let i = 0; i < 6; i++) this.corner(sprig, (i % 3) - 1, Math.floor(i / 3), 0.6, i % 3 === 1 ? 0 : -0.35);
    this.builder.quad(first, first + 1, first + 4, first + 3);
    this.builder.quad(first + 1, first + 2, first + 5, first + 4);
  }

  private blob(sprig: Sprig): void {
    const { builder, point, front } = this;
    const first = builder.count;
    for (let i = 0; i < VERTICES.blob; i++) {
      const { x, y, z } = front.fromArray(BLOB.position, 3 * i);
      point.copy(sprig.base).addScaledVector(front.applyAxisAngle(sprig.axis, 7 * sprig.cell), sprig.size);
      this.vertex(sprig, (x + z / 2) / 2, (y + z / 2) / 2);
    }
    const corners = BLOB.index.map((corner) => first + corner);
    for (let i = 0; i < corners.length; i += 3) builder.triangle(corners[i]!, corners[i + 1]!, corners[i + 2]!);
  }

  /** @param across From -1 to 1. @param along From 0 to 1. */
  private corner(sprig: Sprig, across: number, along: number, width = 1, lift = 0): void {
    const { base, axis, side, size } = sprig;
    const cells = this.settings.leafAtlasCells;
    const cell = Math.floor(sprig.cell * cells * cells);
    this.point
      .copy(base)
      .addScaledVector(axis, 2 * size * along)
      .addScaledVector(side, size * width * across);
    this.point.addScaledVector(this.front, size * lift);
    this.vertex(sprig, ((cell % cells) + (across + 1) / 2) / cells, (Math.floor(cell / cells) + along) / cells);
  }

  private vertex({ shade, warmth }: Sprig, u: number, v: number): void {
    const { point, normal, settings } = this;
    normal.subVectors(point, this.center).divide(this.radii);
    // A cone is as open at its top as a ball is at its side.
    const depth =
      settings.crownShape === 'cone' ? Math.hypot(normal.x, normal.z) + (normal.y + 1) / 2 : normal.length();
    const light = Math.min(0.45 + 0.7 * depth * depth + 0.12 * normal.y, 1);
    normal.normalize().addScaledVector(UP, 0.7).addScaledVector(this.front, 0.45).normalize();
    this.builder.vertex(point, normal, u, v, shade * (1 + settings.foliageOcclusion * (light - 1)), warmth);
  }
}
