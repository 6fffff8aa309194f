import { environment } from './environment';
import { geometry } from './geometry';
import { material } from './material';
import { morphs } from './morphs';
import { camera, drawing, light } from './node-sheets';
import type { Sheet } from './property';

/** In the order that the inspector shows them. */
export const SHEETS: readonly Sheet[] = [environment, light, camera, morphs, material, geometry, drawing];
