// The build writes this file from the folders of features/.
import { installFeatures } from '../core/facet';
import behaviorFeature from '../features/behavior/web';
import lodFeature from '../features/lod/web';
import soundFeature from '../features/sound/web';
import walkerFeature from '../features/walker/web';

installFeatures('web', [
  behaviorFeature,
  lodFeature,
  soundFeature,
  walkerFeature,
]);
