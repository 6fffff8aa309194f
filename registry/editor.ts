// The build writes this file from the folders of features/.
import './view';
import { installFeatures } from '../core/facet';
import animationFeature from '../features/animation/editor';
import behaviorFeature from '../features/behavior/editor';
import conveyorFeature from '../features/conveyor/editor';
import generatorFeature from '../features/generator/editor';
import landscapeFeature from '../features/landscape/editor';
import linksFeature from '../features/links/editor';
import lodFeature from '../features/lod/editor';
import packsFeature from '../features/packs/editor';
import physicsFeature from '../features/physics/editor';
import prefabFeature from '../features/prefab/editor';
import reimportFeature from '../features/reimport/editor';
import robotFeature from '../features/robot/editor';
import scriptFeature from '../features/script/editor';
import sensorFeature from '../features/sensor/editor';
import soundFeature from '../features/sound/editor';
import treeFeature from '../features/tree/editor';
import vehicleFeature from '../features/vehicle/editor';
import walkerFeature from '../features/walker/editor';
import worldFeature from '../features/world/editor';

installFeatures('editor', [
  animationFeature,
  behaviorFeature,
  conveyorFeature,
  generatorFeature,
  landscapeFeature,
  linksFeature,
  lodFeature,
  packsFeature,
  physicsFeature,
  prefabFeature,
  reimportFeature,
  robotFeature,
  scriptFeature,
  sensorFeature,
  soundFeature,
  treeFeature,
  vehicleFeature,
  walkerFeature,
  worldFeature,
]);
