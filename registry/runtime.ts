// The build writes this file from the folders of features/.
import './model';
import { installFeatures } from '../core/facet';
import animationFeature from '../features/animation/runtime';
import behaviorFeature from '../features/behavior/runtime';
import conveyorFeature from '../features/conveyor/runtime';
import generatorFeature from '../features/generator/runtime';
import physicsFeature from '../features/physics/runtime';
import prefabFeature from '../features/prefab/runtime';
import robotFeature from '../features/robot/runtime';
import scriptFeature from '../features/script/runtime';
import sensorFeature from '../features/sensor/runtime';
import softBodyFeature from '../features/soft-body/runtime';
import soundFeature from '../features/sound/runtime';
import vehicleFeature from '../features/vehicle/runtime';
import walkerFeature from '../features/walker/runtime';

installFeatures('runtime', [
  animationFeature,
  behaviorFeature,
  conveyorFeature,
  generatorFeature,
  physicsFeature,
  prefabFeature,
  robotFeature,
  scriptFeature,
  sensorFeature,
  softBodyFeature,
  soundFeature,
  vehicleFeature,
  walkerFeature,
]);
