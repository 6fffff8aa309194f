// The build writes this file from the folders of features/.
import './view';
import { installFeatures } from '../core/facet';
import conveyorFeature from '../features/conveyor/editor';
import landscapeFeature from '../features/landscape/editor';

installFeatures('editor', [
  conveyorFeature,
  landscapeFeature,
]);
