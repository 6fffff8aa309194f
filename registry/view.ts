// The build writes this file from the folders of features/.
import './model';
import { installFeatures } from '../core/facet';
import lodFeature from '../features/lod/view';
import soundFeature from '../features/sound/view';

installFeatures('view', [
  lodFeature,
  soundFeature,
]);
