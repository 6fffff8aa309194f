import { memberOf } from '../../core/document/json';
import { defineFeature } from '../../core/facet';
import { CLIP_REFERENCES } from '../../core/io/export/clip-names';
import { animation } from './model/component';

export default defineFeature(
  CLIP_REFERENCES.of([
    (extras, renamed) => {
      const entries = (key: string) => memberOf(extras, key);
      const chosen = renamed(animation.read(entries).clip);
      return chosen ? { ...extras, ...animation.setField(entries, 'clip', chosen) } : extras;
    },
  ]),
);
