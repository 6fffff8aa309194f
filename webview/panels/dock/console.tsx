import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Format } from '../../../core/model/nodes/format';
import { tracebackParts } from '../../../features/script/model/traceback';
import { Icon } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';
import { call } from '../../../kit/editor/state/host';
import type { LogLine } from '../../../kit/editor/state/log';

export function Console({ editor: { log, selection, mirror } }: { editor: Editor }) {
  const lines = log.lines.value;
  const list = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    isAtEnd.current ||= !lines.length;
    if (isAtEnd.current) list.current!.scrollTop = list.current!.scrollHeight;
  }, [lines]);

  const exists = ({ node }: LogLine): boolean => node !== undefined && Boolean(mirror.format.value?.tree.find(node));
  return (
    <>
      {!lines.length && <p class="hint">What scripts print during Play appears here.</p>}
      <div
        ref={list}
        class="log"
        role="log"
        aria-label="Console output"
        tabIndex={0}
        data-vscode-context='{"preventDefaultContextMenuItems":false}'
        onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) =>
          (isAtEnd.current = scrollTop + clientHeight > scrollHeight - 8)
        }
      >
        {lines.map((line) => (
          <div key={line.id} class={`line ${line.level}`}>
            {/^(info|warning|error)$/.test(line.level) && <Icon name={line.level} />}
            <span class="text">
              {line.level === 'error' && mirror.format.value ? (
                <Linked line={line} format={mirror.format.value} />
              ) : (
                line.text
              )}
            </span>
            {line.count > 1 && (
              <span class="count" title={`${line.count} times`}>
                {line.count}
              </span>
            )}
            {exists(line) && (
              <button class="link" onClick={() => selection.select(line.node)}>
                Select
              </button>
            )}
          </div>
        ))}
      </div>
    </>
  );
}

/** Each place in a traceback opens its line. */
function Linked({ line, format }: { line: LogLine; format: Format }) {
  const parts = useMemo(() => tracebackParts(format, line), [format, line]);
  return (
    <>
      {parts.map(({ text, target }) =>
        target ? (
          <button class="link" title="Go to this line" onClick={() => void call('editSource', target)}>
            {text}
          </button>
        ) : (
          text
        ),
      )}
    </>
  );
}
