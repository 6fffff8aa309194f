import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../../../kit/editor/controls/button';
import { Icon } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';
import { CONSOLE_ERROR_TEXT } from '../../../kit/editor/extension-points';
import type { LogLine } from '../../../kit/editor/state/log';

export function Console({ editor: { log, selection, mirror } }: { editor: Editor }) {
  const lines = log.lines.value;
  const list = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    isAtEnd.current ||= !lines.length;
    if (isAtEnd.current) list.current!.scrollTop = list.current!.scrollHeight;
  }, [lines]);

  const [ErrorText] = CONSOLE_ERROR_TEXT.all;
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
              {line.level === 'error' && ErrorText && mirror.format.value ? (
                <ErrorText line={line} format={mirror.format.value} />
              ) : (
                line.text
              )}
            </span>
            {line.count > 1 && (
              <span class="count badge" title={`${line.count} times`}>
                {line.count}
              </span>
            )}
            {exists(line) && <Button kind="link" label="Select" onClick={() => selection.select(line.node)} />}
          </div>
        ))}
      </div>
    </>
  );
}

export function ConsoleActions({ editor: { log } }: { editor: Editor }) {
  return (
    <Button icon="clear-all" label="Clear Console" disabled={!log.lines.value.length} onClick={() => log.clear()} />
  );
}
