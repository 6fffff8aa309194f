import { environment } from './environment';
import { geometry } from './geometry';
import { material } from './material';
import { morphs } from './morphs';
import { camera, drawing, light } from './node-groups';
import type { PropertyGroup } from './property';

/** In the order that the inspector shows them. */
export const PROPERTY_GROUPS: readonly PropertyGroup[] = [
  environment,
  light,
  camera,
  morphs,
  material,
  geometry,
  drawing,
];
