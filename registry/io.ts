// The build writes this file from the folders of features/.
import './model';
import { installFeatures } from '../core/facet';
import animationFeature from '../features/animation/io';
import behaviorFeature from '../features/behavior/io';
import packsFeature from '../features/packs/io';
import robotFeature from '../features/robot/io';
import scriptFeature from '../features/script/io';
import soundFeature from '../features/sound/io';
import walkerFeature from '../features/walker/io';
import worldFeature from '../features/world/io';

installFeatures('io', [
  animationFeature,
  behaviorFeature,
  packsFeature,
  robotFeature,
  scriptFeature,
  soundFeature,
  walkerFeature,
  worldFeature,
]);
