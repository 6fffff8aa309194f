// The build writes this file from the folders of features/.
import './model';
import { installFeatures } from '../core/facet';
import conveyorFeature from '../features/conveyor/cli';
import extractFeature from '../features/extract/cli';
import generatorFeature from '../features/generator/cli';
import landscapeFeature from '../features/landscape/cli';
import linksFeature from '../features/links/cli';
import packsFeature from '../features/packs/cli';
import reimportFeature from '../features/reimport/cli';
import robotFeature from '../features/robot/cli';
import sensorFeature from '../features/sensor/cli';
import siteFeature from '../features/site/cli';
import worldFeature from '../features/world/cli';

installFeatures('cli', [
  conveyorFeature,
  extractFeature,
  generatorFeature,
  landscapeFeature,
  linksFeature,
  packsFeature,
  reimportFeature,
  robotFeature,
  sensorFeature,
  siteFeature,
  worldFeature,
]);
