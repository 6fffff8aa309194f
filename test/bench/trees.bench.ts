import { encode } from 'fast-png';
import { growTree } from '../../features/tree/model/grow';
import { settingsOf, SPECIES } from '../../features/tree/model/settings';
import { geometryOf } from '../../viewer/derived-preview';
import { compare } from './compare';

/** The generator's own work. The edit that ends a drag also writes all this into the file. */
function regrow(settings) {
  for (const { surface, maps } of growTree(settings, false)) {
    geometryOf(surface);
    for (const map of Object.values(maps)) encode({ width: map.size, height: map.size, data: map.draw() });
  }
}

const dragStep = (settings) => growTree(settings, true).map(({ surface }) => geometryOf(surface));

for (const species of Object.keys(SPECIES)) {
  const at = (round) => ({
    ...settingsOf(species),
    seed: 1,
    crownHeight: settingsOf(species).crownHeight + round / 20,
  });
  compare(
    `A drag step of ${species}`,
    (round) => dragStep(at(round)),
    'a regrowth with textures',
    (round) => regrow(at(round)),
  );
}
