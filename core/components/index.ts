import type { Component } from './component';
import { physics } from './physics';
import { script } from './script';

/** In the order that the inspector shows them. */
export const COMPONENTS: readonly Component[] = [physics, script];

export function findComponent(key: string): Component | undefined {
  return COMPONENTS.find((component) => component.key === key);
}
