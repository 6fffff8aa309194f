// The build writes this file from the folders of features/.
import { installFeatures } from '../core/facet';
import formats from '../core/model/formats/feature';
import animationFeature from '../features/animation/model';
import behaviorFeature from '../features/behavior/model';
import conveyorFeature from '../features/conveyor/model';
import generatorFeature from '../features/generator/model';
import landscapeFeature from '../features/landscape/model';
import packsFeature from '../features/packs/model';
import physicsFeature from '../features/physics/model';
import reimportFeature from '../features/reimport/model';
import robotFeature from '../features/robot/model';
import scriptFeature from '../features/script/model';
import sensorFeature from '../features/sensor/model';
import softBodyFeature from '../features/soft-body/model';
import soundFeature from '../features/sound/model';
import splineFeature from '../features/spline/model';
import textFeature from '../features/text/model';
import treeFeature from '../features/tree/model';
import vehicleFeature from '../features/vehicle/model';
import walkerFeature from '../features/walker/model';

installFeatures('model', [
  formats,
  animationFeature,
  behaviorFeature,
  conveyorFeature,
  generatorFeature,
  landscapeFeature,
  packsFeature,
  physicsFeature,
  reimportFeature,
  robotFeature,
  scriptFeature,
  sensorFeature,
  softBodyFeature,
  soundFeature,
  splineFeature,
  textFeature,
  treeFeature,
  vehicleFeature,
  walkerFeature,
]);
