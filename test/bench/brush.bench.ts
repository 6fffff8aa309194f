import { Ray, Vector3 } from 'three';
import { openFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { looseTerrain, terrainNodeOf } from '../../core/model/world-format/terrain';
import { castOnTerrain } from '../../core/model/world-format/terrain-ray';
import { assetsBeside } from '../../core/node/disk-assets';
import { SceneGraph } from '../../core/scene/scene-graph';
import { BrushStroke, TICK_SECONDS } from '../../features/landscape/model/brush';
import { fromRoot } from '../support/places';
import { brush, hills, landscape, terrain } from '../unit/landscapes';
import { compare } from './compare';

const STEPS = 600;

/** A step is all that the page does for a frame of a stroke, short of drawing: the ray, the dab and the mesh. */
function sculptor(side) {
  const file = openFile(
    Buffer.from(
      JSON.stringify(
        landscape(
          terrain(
            side,
            side,
            hills,
            () => 0.5,
            () => 0.25,
          ),
        ),
      ),
    ),
  );
  const graph = new SceneGraph(file.format, { assets: assetsBeside(fromRoot('a.world.json')), warn() {} });
  const node = terrainNodeOf(file.format);
  const attributes = Object.values(graph.objectOf(node.handle).geometry.attributes);
  const [middle, eye] = [side / 2, new Vector3(side / 2, 30, side / 2 + 50)];
  function stroke(mode) {
    const made = new BrushStroke(node, brush(mode));
    for (let step = 0; step < STEPS; step++) {
      const aim = new Vector3(middle + 30 * Math.cos(step / 60), 0, middle + 30 * Math.sin(step / 60));
      const { point } = castOnTerrain(looseTerrain(node.value), new Ray(eye, aim.sub(eye).normalize()));
      for (const effect of made.advance([point.x, point.z], step * TICK_SECONDS)) graph.apply(effect);
      for (const attribute of attributes) attribute.clearUpdateRanges();
    }
    const intent = made.intent();
    made.takeBack();
    return intent;
  }
  return { file, stroke };
}

const [large, small] = [1025, 129].map(sculptor);
for (const mode of ['raise', 'smooth', 'paint'])
  compare(
    `${STEPS} steps of ${mode} on 1025 × 1025`,
    () => large.stroke(mode),
    '129 × 129',
    () => small.stroke(mode),
  );

const store = (side) => {
  const intents = ['raise', 'lower'].map(side.stroke);
  return (round) => applyIntents(side.file, [intents[round % 2]]);
};
compare('Store a stroke on 1025 × 1025', store(large), '129 × 129', store(small));
