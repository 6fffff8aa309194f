import type { Component } from './component';
import { generator } from './generator';
import { joint } from './joint';
import { physics } from './physics';
import { script } from './script';
import { spline } from './spline';

/** In the order that the inspector shows them. */
export const COMPONENTS: readonly Component[] = [spline, physics, joint, script, generator];

export function findComponent(key: string): Component | undefined {
  return COMPONENTS.find((component) => component.key === key);
}
