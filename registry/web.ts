// The build writes this file from the folders of features/.
import { installFeatures } from '../core/facet';

installFeatures('web', [
]);
