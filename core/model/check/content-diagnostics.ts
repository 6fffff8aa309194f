// The diagnostics that need no other file.
import { contextOf, nodesWithUserData, warningsOf } from '../components/context';
import { NodeNames } from '../components/node-names';
import { COMPONENTS } from '../components/registry';
import { labelOf, warningAt, type Diagnostic, type Format } from '../nodes/format';
import { levelDiagnostics } from '../nodes/lod-references';

export const contentDiagnostics = (format: Format): Diagnostic[] => [
  ...format.diagnostics(),
  ...componentDiagnostics(format),
  ...levelDiagnostics(format),
];

function componentDiagnostics(format: Format): Diagnostic[] {
  const names = new NodeNames(format);
  return nodesWithUserData(format).flatMap((record) =>
    COMPONENTS.all.flatMap((component) =>
      warningsOf(component, contextOf(format, record, names)).map(({ entry, text }) =>
        warningAt(record, ['userData', entry], `"${labelOf(format, record)}": ${text}`),
      ),
    ),
  );
}
