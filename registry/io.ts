// The build writes this file from the folders of features/.
import './model';
import { installFeatures } from '../core/facet';
import animationFeature from '../features/animation/io';
import behaviorFeature from '../features/behavior/io';
import robotFeature from '../features/robot/io';
import worldFeature from '../features/world/io';

installFeatures('io', [
  animationFeature,
  behaviorFeature,
  robotFeature,
  worldFeature,
]);
