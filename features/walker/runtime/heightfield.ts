import { Vector3 } from 'three';
import { asNumber } from '../../../core/document/json';
import { heightRange, type Terrain } from '../../../core/model/world-format/terrain';
import type { Collider } from '../../../core/runtime/physics/colliders';
import type { Engine } from '../../../core/runtime/physics/engine';

/** A sample's height is a signed 16-bit number. */
const MAX_SAMPLE = 32_767;
const MIN_HEIGHT_STEP = 1e-6;
/** In a sample's third byte. It splits the cell from this corner to the opposite one, as Bloom does. */
const TESSELLATION_FLAG = 0x80 << 16;

/** A terrain's collider, relative to its origin. Each height is exact to 1/65,000 of the range of heights. */
export function heightfieldOf(engine: Engine, terrain: Terrain): Collider {
  const { px } = engine;
  const { width, depth, cellSize, heights } = terrain;
  const [lowest, highest] = heightRange(terrain);
  const middle = (lowest + highest) / 2;
  const step = Math.max((highest - middle) / MAX_SAMPLE, MIN_HEIGHT_STEP);
  // PhysX counts its rows along X.
  const samples = new Uint32Array(width * depth).map((_, i) => {
    const height = asNumber(heights[(i % depth) * width + Math.floor(i / depth)], 0);
    return (Math.round((height - middle) / step) & 0xffff) | TESSELLATION_FLAG;
  });
  const description = Object.assign(new px.PxHeightFieldDesc(), { nbRows: width, nbColumns: depth });
  const field = engine.withCopies([samples], ([data]) => {
    Object.assign(description.samples, { stride: 4, data });
    return px.CreateHeightField(description);
  });
  const geometry = new px.PxHeightFieldGeometry(field, new px.PxMeshGeometryFlags(0), step, cellSize, cellSize);
  return { geometry, position: new Vector3(0, middle, 0) };
}
