import { memberOf } from '../../document/json';
import { isExcused } from '../components/bodies';
import type { Entries } from '../components/component';
import { physics } from '../components/physics';
import { script } from '../components/script';
import type { Node } from '../nodes/format';
import { isMarker } from './entities';

/** An entity and the instances that it is a part of. What is said of an instance holds for its parts. */
const withInstances = (node: Node | undefined): Node[] =>
  node?.kind === 'entity' ? [node, ...withInstances(node.parent)] : [];

const entriesOf =
  ({ value }: Node): Entries =>
  (key) =>
    memberOf(value.userData, key);

/** Whether a world's node is solid without a Physics component. */
export const isScenery = (node: Node): boolean =>
  node.kind === 'terrain' ||
  (node.kind === 'entity' &&
    !withInstances(node).some(
      (each) => isMarker(each.value) || isExcused(entriesOf(each)) || physics.isOn(entriesOf(each)),
    ));

export const isInsideBody = (node: Node): boolean =>
  withInstances(node.parent).some((each) => physics.isOn(entriesOf(each)));

export const isInsideScripted = (node: Node): boolean =>
  withInstances(node.parent).some((each) => script.isOn(entriesOf(each)));

/** Whether an instance around a part has this entry. */
export const isInsideOneWith = (node: Node, key: string): boolean =>
  withInstances(node.parent).some((each) => entriesOf(each)(key) !== undefined);
