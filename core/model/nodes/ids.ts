import { asString } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Diagnostic } from './format';

/** Reports each record whose id is missing, or repeats an earlier one in `records`. */
export function* idDiagnostics(
  records: readonly JsonRecord[],
  key: string,
  severity: Diagnostic['severity'],
  describe: (record: JsonRecord) => string,
): Generator<Diagnostic> {
  const owners = new Map<string, JsonRecord>();
  for (const record of records) {
    const id = asString(record.value[key]);
    const owner = owners.get(id);
    if (id && !owner) {
      owners.set(id, record);
      continue;
    }
    const problem = owner ? `repeats the ${key} "${id}" of ${describe(owner)}` : `has no ${key}`;
    const message = `${describe(record)} ${problem}. Other programs may mix it up or refuse it. Give it its own ${key}.`;
    yield { record, path: [key], severity, message };
  }
}
