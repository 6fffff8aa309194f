import { defineFeature } from '../../../core/facet';
import { BODY_MAKERS, standsFirm } from '../../../core/model/components/bodies';
import type { Entries } from '../../../core/model/components/component';
import { nestedValueOf } from '../../../core/model/nodes/nested-entries';
import { readBehavior } from './behavior';

/** A door's follow colliders take the place of a static body, which would never open. */
const isFixedDoor = (entries: Entries): boolean =>
  readBehavior(nestedValueOf(entries('behavior')))?.follows === true && standsFirm(entries);

export default defineFeature(BODY_MAKERS.of([{ isOn: isFixedDoor, isFixed: true }]));
