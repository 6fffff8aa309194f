import type { Handle } from '../../../core/document/record-tree';
import { entriesOf } from '../../../core/model/components/component';
import { script } from '../../../core/model/components/script';
import { Button } from '../../../kit/editor/controls/button';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import type { Inspected } from '../../../kit/editor/extension-points';
import { call } from '../../../kit/editor/state/host';
import { scriptErrors, targetOf } from './script-errors';

/** The head of the Script section: ways to the source, and how it failed in the last Play. */
export function ScriptTools({ inspected: { format, nodes } }: { inspected: Inspected }) {
  if (nodes.length > 1) return null;
  const node = nodes[0]!;
  const inline = script.inlineSource(entriesOf(format, node));
  return (
    <>
      <div class="section-buttons">
        <CommandButton label="Edit Script" command="editScript" argument="script" onlyReads />
        <CommandButton
          label={inline ? 'Move to File…' : 'Move Inline'}
          command={inline ? 'moveScriptToFile' : 'moveScriptInline'}
          title={inline ? 'Keep the source in a .py file' : "Store a copy of the file's source in the scene"}
        />
      </div>
      <ScriptError node={node.handle} inline={inline} />
    </>
  );
}

/** How a source failed when it last ran, unless it has changed since. */
export function ScriptError({ node, inline, isGenerator }: { node: Handle; inline: string; isGenerator?: boolean }) {
  const error = scriptErrors.value.find(
    (each) => each.node === node && each.isGenerator === isGenerator && (!each.played || each.played === inline),
  );
  if (!error) return null;
  return (
    <p class="summary error" role="alert">
      {error.message}{' '}
      {error.line > 0 && (
        <Button kind="link" label={`Go to Line ${error.line}`} onClick={() => call('editSource', targetOf(error))} />
      )}
    </p>
  );
}
