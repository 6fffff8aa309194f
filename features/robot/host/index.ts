import { defineFeature } from '../../../core/facet';
import { HOST_CALLS, IMPORTERS } from '../../../kit/host/extension-points';
import { isRobotFile } from '../model/urdf/arguments';
import { findJointTable, importedRobot, reimportRobot } from './robots';

export default defineFeature(
  IMPORTERS.of([{ takes: isRobotFile, run: importedRobot }]),
  HOST_CALLS.of([
    (view) => ({
      reimportRobot: (...args) => reimportRobot(view, ...args),
      findJointTable: (node) => findJointTable(view, node),
    }),
  ]),
);
