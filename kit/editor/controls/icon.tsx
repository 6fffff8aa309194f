import type { Format, Node, NodeRole } from '../../../core/model/nodes/format';
import { instanceMarkOf } from '../../../core/model/nodes/instances';

/** SVG paths for icons that the codicons lack, on the same 16 px grid. */
const DRAWN: Record<string, string> = {
  rotate: 'M13.5 8a5.5 5.5 0 1 1-1.6-3.9L13.5 5.7M13.5 2v3.7H9.8M8 7.2v1.6M7.2 8h1.6',
  scale: 'M2.5 8.5h5v5h-5zM7.5 8.5l6-6M9.5 2.5h4v4',
  pivot: 'M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M6.5 8a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0',
  weight: 'M4.5 6.5h7l2 7h-11zM6.2 4.5a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0',
  spline: 'M2.5 12.5C3 3 7 3 8 8s5 5 5.5-4.5M1.5 12.5h2v2h-2zM12.5 1.5h2v2h-2z',
  conveyor: 'M4 8.5h8a2.5 2.5 0 0 1 0 5H4a2.5 2.5 0 0 1 0-5zM4 11h.1M8 11h.1M12 11h.1M5.5 8.5v-5h5v5',
  tree: 'M8 14.5v-3M8 1.5l3.5 5H10l3.5 5h-11l3.5-5H4.5z',
  collider: 'M8 1.5l5.5 3v7L8 14.5l-5.5-3v-7zM2.5 4.5L8 7.5l5.5-3M8 7.5v7M2.5 11.5L8 8.5l5.5 3M8 1.5v6',
  'cloud-points':
    'M2 12.5h1M5.7 12.5h1M9.3 12.5h1M13 12.5h1M3.5 9.5h1M7.5 9.5h1M11.5 9.5h1M5.5 6.5h1M9.5 6.5h1M7.5 3.5h1',
  grid: 'M1.5 5.5h13M1.5 10.5h13M5.5 1.5v13M10.5 1.5v13',
  terrain: 'M1.5 13.5l4.5-9 3 6 2-3 3.5 6z',
  river: 'M6.5 1.5c-4 4 3 6-3 13M10.5 1.5c-3 4 5 6 0 13',
  water: 'M1.5 6q1.6-2 3.25 0t3.25 0t3.25 0t3.25 0M1.5 10.5q1.6-2 3.25 0t3.25 0t3.25 0t3.25 0',
};

const ROLE_ICONS: Record<NodeRole, string> = {
  root: 'globe',
  group: 'folder',
  mesh: 'symbol-method',
  prefab: 'package',
  light: 'lightbulb',
  camera: 'device-camera-video',
  line: 'pulse',
  ground: 'terrain',
  water: 'water',
  unknown: 'question',
};

export function Icon({ name }: { name: string }) {
  if (!DRAWN[name]) return <span class={`icon codicon codicon-${name}`} aria-hidden="true" />;
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={DRAWN[name]} />
    </svg>
  );
}

export const iconOf = (format: Format, node: Node): string =>
  ROLE_ICONS[instanceMarkOf(node.value) ? 'prefab' : format.typeOf(node).role];
