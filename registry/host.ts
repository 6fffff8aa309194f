// The build writes this file from the folders of features/.
import './model';
import { installFeatures } from '../core/facet';
import extractFeature from '../features/extract/host';
import generatorFeature from '../features/generator/host';
import linksFeature from '../features/links/host';
import lodFeature from '../features/lod/host';
import packsFeature from '../features/packs/host';
import prefabFeature from '../features/prefab/host';
import reimportFeature from '../features/reimport/host';
import robotFeature from '../features/robot/host';
import scriptFeature from '../features/script/host';
import sensorFeature from '../features/sensor/host';
import siteFeature from '../features/site/host';
import worldFeature from '../features/world/host';

installFeatures('host', [
  extractFeature,
  generatorFeature,
  linksFeature,
  lodFeature,
  packsFeature,
  prefabFeature,
  reimportFeature,
  robotFeature,
  scriptFeature,
  sensorFeature,
  siteFeature,
  worldFeature,
]);
