import { Facet } from '../../facet';
import type { Component } from './component';

/** In the order that the inspector shows them. */
export const COMPONENTS = new Facet<Component>('model');

export function findComponent(key: string): Component | undefined {
  return COMPONENTS.all.find((component) => component.key === key);
}
