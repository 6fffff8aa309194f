import assert from 'node:assert/strict';
import { AnimationClip, Group, PropertyBinding } from 'three';
import { objectsByName } from '../../features/animation/model/animator';

const named = (name, ...children) => Object.assign(new Group(), { name }).add(...children, new Group());

test("a linked model's clip moves its own part, as in three.js, though the linking node has that part's name", () => {
  const [clip, model] = [new AnimationClip('open', 1, []), named('Door', named('Leaf'))];
  model.animations = [clip];
  const node = named('Leaf', model);
  const found = (given) => objectsByName(node, ({ name }) => [name], given).get('Leaf');
  assert.equal(found(clip), PropertyBinding.findNode(model, 'Leaf'));
  assert.equal(found(new AnimationClip('of the node', 1, [])), node);
});
