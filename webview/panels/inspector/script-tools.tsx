import { entriesOf } from '../../../core/components/component';
import { script } from '../../../core/components/script';
import { runCommand } from '../../commands';
import { call } from '../../host';
import { scriptErrors, targetOf } from './script-errors';
import type { Inspected } from './setting';

/** The head of the Script section: ways to the source, and how it failed in the last Play. */
export function ScriptTools({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  if (nodes.length > 1) return null;
  const node = nodes[0]!;
  const inline = script.inlineSource(entriesOf(format, node));
  const error = scriptErrors.value.find(
    ({ node: failed, played }) => failed === node.handle && (!played || played === inline),
  );
  return (
    <>
      <div class="script-tools">
        <button class="button secondary" onClick={() => runCommand(editor, 'editScript', 'script')}>
          Edit Script
        </button>
        <button
          class="button secondary"
          title={inline ? 'Keep the source in a .py file' : "Store a copy of the file's source in the scene"}
          disabled={!editor.canEdit.value}
          onClick={() => runCommand(editor, inline ? 'moveScriptToFile' : 'moveScriptInline')}
        >
          {inline ? 'Move to File…' : 'Move Inline'}
        </button>
      </div>
      {error && (
        <p class="summary error" role="alert">
          {error.message}{' '}
          {error.line > 0 && (
            <button class="link" onClick={() => void call('editSource', targetOf(node.handle, error))}>
              Go to Line {error.line}
            </button>
          )}
        </p>
      )}
    </>
  );
}
