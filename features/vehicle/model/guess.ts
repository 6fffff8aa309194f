// Finds the four wheels of a model: the largest round things that it stands on, one in each corner.
import type { Box3 } from 'three/src/math/Box3.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { NodeNames } from '../../../core/model/components/node-names';
import type { DrawnNodes } from '../../../core/model/components/traits';
import type { Intent } from '../../../core/model/intents';
import { nodesUnder, splitNumber, type Format, type Node } from '../../../core/model/nodes/format';
import { boundsIn } from './bounds';
import { vehicle, WHEELS } from './component';
import { mean, uprightFrame } from './wheels';

const FRONT = /\b(front|fore|f|f[lr]|[lr]f)\b/;
const REAR = /\b(rear|back|b|[rb][lr]|[lr][rb])\b/;

interface Candidate {
  node: Node;
  box: Box3;
  hub: Vector3;
  size: Vector3;
}

/** Front right, front left, rear right and rear left. Names tell the front, or else it is towards +Z or +X. */
export function guessWheels(graph: DrawnNodes, top: Node): Node[] | undefined {
  const { format } = graph;
  const frame = uprightFrame(graph.objectOf(top.handle)!.matrixWorld);
  if (!frame) return undefined;
  const parts = nodesUnder(format, top).map((node): Candidate => {
    const box = boundsIn(frame, graph.objectOf(node.handle)!);
    return { node, box, hub: box.getCenter(new Vector3()), size: box.getSize(new Vector3()) };
  });
  const { size: whole } = parts.shift()!;
  const axes = ['z', 'x'] as const;
  for (const along of whole.x > whole.z ? axes.toReversed() : axes) {
    const across = along === 'z' ? 'x' : 'z';
    const round = parts.filter(
      ({ size }) => Math.abs(size[along] - size.y) < 0.2 * size.y && size[across] < 1.5 * size.y,
    );
    const corners = cornersOf(round, along, across);
    if (!corners) continue;
    const wheels = corners.map(({ node }) => node);
    const votes = wheels.map((wheel, i) => frontness(format, wheel, top) * (i < 2 ? 1 : -1));
    return mean(votes) < 0 ? wheels.toReversed() : wheels;
  }
  return undefined;
}

function cornersOf(round: Candidate[], along: 'x' | 'z', across: 'x' | 'z'): Candidate[] | undefined {
  const road = Math.min(...round.map(({ box }) => box.min.y));
  const standing = round.filter(({ box, size }) => box.min.y - road < 0.2 * size.y);
  const offset = (axis: 'x' | 'z', { hub }: Candidate): number => {
    const places = standing.map((each) => each.hub[axis]);
    return hub[axis] - (Math.min(...places) + Math.max(...places)) / 2;
  };
  const leftward = along === 'z' ? 1 : -1;
  const corners = WHEELS.map((_, i) => {
    const ahead = (each: Candidate): number => offset(along, each) * (i < 2 ? 1 : -1);
    const aside = (each: Candidate): number => offset(across, each) * leftward * (i % 2 ? 1 : -1);
    const inCorner = standing.filter((each) => Math.min(ahead(each), 2 * aside(each)) > 0.25 * each.size.y);
    const tallest = Math.max(...inCorner.map(({ size }) => size.y));
    const large = inCorner.filter(({ size }) => size.y > 0.9 * tallest);
    // Of six wheels, the outer ones. Parents come first, so an assembly wins over its tire.
    const farthest = Math.max(...large.map(ahead));
    return large.find((each) => ahead(each) > farthest - tallest / 4);
  });
  return corners.every((corner) => corner !== undefined) ? corners : undefined;
}

/** 1 or -1 for a name such as `wheelFL` or `Tyre_rear.001`, on the node or on the nearest above it that has one. */
function frontness(format: Format, node: Node, top: Node): number {
  if (node === top) return 0;
  const name = format.nameOf(node).replace(/([a-z])([A-Z])/g, '$1 $2');
  const words = name.toLowerCase().replace(/[^a-z]+/g, ' ');
  return Number(FRONT.test(words)) - Number(REAR.test(words)) || frontness(format, format.parentOf(node)!, top);
}

/** Makes `top` a vehicle on these wheels. A pick is a name, so a wheel without one gets one. */
export function intentsForWheels(format: Format, top: Node, wheels: Node[]): Intent[] {
  const [names, freshName] = [new NodeNames(format), namer(format)];
  return WHEELS.flatMap((field, i): Intent[] => {
    const reference = names.referenceTo(top, vehicle.fields[field], wheels[i]!);
    const value = reference ?? freshName(`Wheel ${field.slice(-2).toUpperCase()}`);
    const pick: Intent = { kind: 'field', node: top.handle, component: vehicle.key, field, value };
    return reference ? [pick] : [{ kind: 'rename', node: wheels[i]!.handle, name: value }, pick];
  });
}

/** Gives out names that no node has yet: `Box`, then `Box 2`, `Box 3`. */
function namer(format: Format): (wanted: string) => string {
  const taken = new Set(nodesUnder(format).map((node) => format.nameOf(node)));
  return (wanted) => {
    const [stem, number] = splitNumber(wanted);
    let name = wanted;
    for (let n = number + 1; taken.has(name); n++) name = `${stem} ${n}`;
    taken.add(name);
    return name;
  };
}
