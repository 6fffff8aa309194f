import { asString } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Finding } from './format';

/** Reports each record whose id is missing, or repeats an earlier one in `records`. */
export function idFindings(
  records: readonly JsonRecord[],
  key: string,
  severity: Finding['severity'],
  describe: (record: JsonRecord) => string,
): Finding[] {
  const owners = new Map<string, JsonRecord>();
  const findings: Finding[] = [];
  for (const record of records) {
    const id = asString(record.value[key]);
    const owner = owners.get(id);
    if (id && !owner) {
      owners.set(id, record);
      continue;
    }
    const fault = owner ? `repeats the ${key} "${id}" of ${describe(owner)}` : `has no ${key}`;
    const message = `${describe(record)} ${fault}. Other programs may mix it up or refuse it. Give it its own ${key}.`;
    findings.push({ record, path: [key], severity, message });
  }
  return findings;
}
