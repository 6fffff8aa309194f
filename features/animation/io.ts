import { memberOf } from '../../core/document/json';
import { defineFeature } from '../../core/facet';
import { CLIP_REFERENCES } from '../../core/io/export/clip-names';
import { LEVEL_STEPS } from '../../core/io/level-steps';
import { entriesOf } from '../../core/model/components/component';
import { nodesUnder, type Node } from '../../core/model/nodes/format';
import { clipsOf } from '../../core/scene/clips';
import { animation } from './model/component';

export default defineFeature(
  CLIP_REFERENCES.of([
    (extras, renamed) => {
      const entries = (key: string) => memberOf(extras, key);
      const chosen = renamed(animation.read(entries).clip);
      return chosen ? { ...extras, ...animation.setField(entries, 'clip', chosen) } : extras;
    },
  ]),
  LEVEL_STEPS.of([
    ({ format, graph, needs }) => {
      const plays = (node: Node) => clipsOf(graph, node).length && animation.usable(entriesOf(format, node)).autoplay;
      if (nodesUnder(format).some(plays)) needs.add('play');
    },
  ]),
);
