// The build writes this file from the folders of features/.
import './model';
import { installFeatures } from '../core/facet';

installFeatures('view', [
]);
