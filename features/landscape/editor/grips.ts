import { Vector3 } from 'three';
import type { Intent } from '../../../core/model/intents';
import type { Node } from '../../../core/model/nodes/format';
import { RIVER_WIDTH } from '../../../core/model/world-format/landscape-fields';
import { readRiver, riverSamples, STEPS_PER_SPAN } from '../../../core/model/world-format/river';
import { toMillimeter } from '../../../core/model/world-format/terrain';
import type { Editor } from '../../../kit/editor/editor';
import type { Grip } from '../../../kit/editor/extension-points';
import { storable } from '../../../kit/editor/ground';
import { MIN_WATER_SIZE } from './water-tool';

export function landscapeGrips(editor: Editor, node: Node): Grip[] {
  if (node.kind === 'river') return riverGrips(node);
  return node.kind === 'water' ? waterGrips(editor, node) : [];
}

function riverGrips({ value, handle: node }: Node): Grip[] {
  const river = readRiver(value);
  const samples = riverSamples(river);
  return (samples.length ? river.points : []).flatMap((point, item): Grip[] => {
    const { centre, side } = samples[item * STEPS_PER_SPAN]!;
    const middle = samples[(item + 0.5) * STEPS_PER_SPAN];
    const place = { kind: 'landscapeField', node, table: 'point', item } as const;
    const set = (field: string, to: number): Intent => ({ ...place, field, value: to });
    const bank = (sign: number, name: string): Grip => ({
      kind: 'edge',
      label: `${name} bank at point ${item + 1}`,
      hint: 'Drag to change the width here',
      at: centre.clone().addScaledVector(side, sign),
      drag: (to) => [set('width', Math.max(RIVER_WIDTH.min!, toMillimeter(2 * to.distanceTo(centre))))],
    });
    const own: Grip = {
      kind: 'point',
      label: `River point ${item + 1}`,
      hint: 'Drag to move it, with Alt up and down. Delete removes it',
      at: centre,
      lifts: true,
      drag: (to) =>
        storable(to, river.depth).flatMap((value, axis) =>
          value === toMillimeter(point[axis]!) ? [] : set(`position${'XYZ'[axis]}`, value),
        ),
      remove: { kind: 'removeRiverPoint', node, point: item },
    };
    const between: Grip | undefined = middle && {
      kind: 'insert',
      label: `Add a point between ${item + 1} and ${item + 2}`,
      hint: 'Add a point here',
      at: middle.centre,
      click: { kind: 'insertRiverPoint', node, point: item },
    };
    return [bank(-1, 'Left'), bank(1, 'Right'), ...(between ? [between] : []), own];
  });
}

function waterGrips({ mirror }: Editor, node: Node): Grip[] {
  const { position, scale } = mirror.format.peek()!.transformOf(node);
  return [0, 1, 2, 3].map((corner): Grip => {
    const reach = new Vector3((corner & 1 ? 0.5 : -0.5) * scale[0], 0, (corner & 2 ? 0.5 : -0.5) * scale[2]);
    const opposite = new Vector3(...position).sub(reach);
    return {
      kind: 'edge',
      label: `Water corner ${corner + 1}`,
      hint: 'Drag to resize',
      at: new Vector3(...position).add(reach),
      drag(to) {
        const [x, , z] = storable(to.clone().lerp(opposite, 0.5));
        const sides = storable(to.clone().sub(opposite)).map((side) => Math.max(Math.abs(side), MIN_WATER_SIZE));
        const change = { position: [x, null, z], scale: [sides[0]!, null, sides[2]!] };
        return [{ kind: 'transform', node: node.handle, change }];
      },
    };
  });
}
