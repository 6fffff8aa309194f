// What is wrong within a file, whatever lies round it.
import { COMPONENTS } from '../components/registry';
import { carrierOf, carriersIn, warningsOf } from '../components/carriers';
import { NodeNames } from '../components/node-names';
import { labelOf, type Finding, type Format } from '../nodes/format';
import { levelFindings } from '../nodes/lod-references';

export const contentFindings = (format: Format): Finding[] => [
  ...format.findings(),
  ...componentFindings(format),
  ...levelFindings(format),
];

function componentFindings(format: Format): Finding[] {
  const names = new NodeNames(format);
  return carriersIn(format).flatMap((record) =>
    COMPONENTS.all.flatMap((component) =>
      warningsOf(component, carrierOf(format, record, names)).map(({ entry, text }) => ({
        record,
        path: ['userData', entry],
        severity: 'warning' as const,
        message: `"${labelOf(format, record)}": ${text}`,
      })),
    ),
  );
}
