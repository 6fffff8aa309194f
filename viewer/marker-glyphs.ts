import type { Object3D } from 'three';
import { entriesOf } from '../core/model/components/component';
import { COMPONENTS } from '../core/model/components/registry';
import type { Glyph } from '../core/model/components/traits';
import { pathThrough } from '../core/model/derive/points';
import type { Format, Node } from '../core/model/nodes/format';
import { SPAWN_KIND } from '../core/model/world-format/entities';

const light = (path: string): Glyph => ({ color: 0xffe9a8, path });
const ring = (radius: number, y = 12): string =>
  `M${12 - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const BULB = light('M10 15.5c0-2-2-2.5-2-5.5a4 4 0 0 1 8 0c0 3-2 3.5-2 5.5zM10.5 18h3');
const LIGHTS = new Map<string, Glyph>([
  ['DirectionalLight', light(`${ring(3)}M12 5v1.5M12 17.5V19M5 12h1.5M17.5 12H19M7 7l1 1M16 16l1 1M7 17l1-1M16 8l1-1`)],
  ['SpotLight', light('M10.5 6h3l2 5h-7zM8.5 14l-1.3 3M12 14v4M15.5 14l1.3 3')],
  ['AmbientLight', light(ring(1.5) + ring(6))],
  ['LightProbe', light(`${ring(6)}M6 12q6 4 12 0`)],
  ['HemisphereLight', light('M6.5 13a5.5 5.5 0 0 1 11 0zM7.5 16.5h9')],
  ['RectAreaLight', light('M7 7h10v5H7zM8.5 15v2M12 15v3M15.5 15v2')],
]);
const CAMERA = { color: 0x9cdcfe, path: 'M5.5 8.5h9v7h-9zM14.5 11l4-2v6l-4-2' };
const POINT = { color: 0x7fe0c3, path: 'M12 8l4 4-4 4-4-4z' };
const PLAYER = { color: 0x5adc78, path: `${ring(1.7, 7.2)}M8.5 11.5h7M12 9.5v4.5l-2.5 4M12 14l2.5 4` };
const UNKNOWN = { color: 0xf0a0ff, path: 'M9.3 9.7a2.7 2.7 0 1 1 4 2.4c-.9.5-1.3 1-1.3 1.9M12 16.8v.2' };

/** The icon of a node's marker. Undefined for a node that has its own geometry and no component with a marker. */
export function glyphFor(object: Object3D, format: Format, node: Node): Glyph | undefined {
  const { role } = format.typeOf(node);
  const marked =
    node.value.userData &&
    COMPONENTS.all.find((component) => component.marker && component.isOn(entriesOf(format, node)));
  if (marked) return marked.marker;
  if (format.kind === 'scene' && format.entryOf(node, 'kind') === SPAWN_KIND) return PLAYER;
  if (role === 'light') return LIGHTS.get(object.type) ?? BULB;
  if (role === 'group' && pathThrough(format, node)) return POINT;
  return role === 'camera' ? CAMERA : role === 'unknown' ? UNKNOWN : undefined;
}
