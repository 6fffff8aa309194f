import { kindByName } from '../../core/model/formats/open';
import { Button } from '../../kit/editor/controls/button';
import { Icon } from '../../kit/editor/controls/icon';
import { Editor } from '../../kit/editor/editor';
import { call } from '../../kit/editor/state/host';
import type { Unreadable } from '../../viewer/mirror';

export function UnreadablePage({ editor, problem }: { editor: Editor; problem: Unreadable }) {
  const { isUnmerged } = editor.gitStatus.value;
  const { name, kind, message, position, excerpt } = problem;
  const canFill = kind === 'empty' && !editor.mirror.isReadOnly.value;
  const noun = { scene: 'Scene', world: 'World', prefab: 'Prefab' }[kindByName(name)];
  return (
    <main class={`unreadable ${kind}`}>
      <Icon name={kind === 'broken' ? 'error' : 'file'} />
      <div role="alert">
        <h1>{kind === 'empty' ? `${name} is empty` : `${name} cannot be opened in 3D`}</h1>
        {kind !== 'empty' && (
          <p>
            {position && `Line ${position.line}, column ${position.column}: `}
            {message}
          </p>
        )}
      </div>
      {excerpt && (
        <pre>
          {excerpt[0]}
          <mark>{excerpt[1].slice(0, 1) || ' '}</mark>
          {excerpt[1].slice(1)}
        </pre>
      )}
      {kind === 'broken' && (
        <p class="hint">
          {isUnmerged
            ? 'Git could not merge it as text. Resolve Conflicts merges it by node, and asks only about what both sides changed.'
            : 'The file has not been changed. It opens here as soon as it is corrected.'}
        </p>
      )}
      <div class="actions">
        {isUnmerged && <Button kind="primary" label="Resolve Conflicts" onClick={() => call('resolveConflicts')} />}
        {canFill && <Button kind="primary" label={`Start a New ${noun}`} onClick={() => call('fillEmptyFile')} />}
        <Button
          kind={canFill || isUnmerged ? 'secondary' : 'primary'}
          label="Open as Text"
          onClick={() => call('openAsText')}
        />
      </div>
    </main>
  );
}
