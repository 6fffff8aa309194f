import { useMemo } from 'preact/hooks';
import type { Format } from '../../../core/model/nodes/format';
import { Button } from '../../../kit/editor/controls/button';
import { call } from '../../../kit/editor/state/host';
import type { LogLine } from '../../../kit/editor/state/log';
import { tracebackParts } from '../model/traceback';

/** An error's text, in which each file and line of a traceback is a link. */
export function Traceback({ line, format }: { line: LogLine; format: Format }) {
  const parts = useMemo(() => tracebackParts(format, line), [format, line]);
  return parts.map(({ text, target }) =>
    target ? (
      <Button kind="link" label={text} title="Go to this line" onClick={() => call('editSource', target)} />
    ) : (
      text
    ),
  );
}
