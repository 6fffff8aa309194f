// The errors of the last Play, for the inspector and the script tabs.
import { signal } from '@preact/signals';
import { asString } from '../../../core/document/json';
import type { Editor } from '../../../kit/editor/editor';
import { call } from '../../../kit/editor/state/host';
import type { ScriptFailure, SourceTarget } from '../model/calls';
import { sourceKeyOf } from '../model/sources';

/** `line` is 0 for an error that has none. */
export const scriptErrors = signal<readonly ScriptFailure[]>([]);

export function targetOf({ node, line, path, isGenerator }: ScriptFailure): SourceTarget {
  return path ? { path, line } : { node, key: sourceKeyOf(isGenerator), line };
}

export function followScriptErrors({ log, mirror, playback }: Editor): void {
  log.lines.subscribe((lines) => {
    const known = new Map(scriptErrors.peek().map((error) => [error.id, error]));
    const format = mirror.format.peek();
    const errors = lines.flatMap(({ id, level, node, text, source, isGenerator, isCollider }) => {
      const record = level === 'error' && !isCollider && node !== undefined && format?.tree.find(node);
      if (!record) return [];
      const stored = source?.path ? '' : asString(format!.entryOf(record, sourceKeyOf(isGenerator)));
      const played = (source?.path || isGenerator ? undefined : playback.drafts.get(node)) ?? stored;
      const message = text.split('\n', 1)[0]!;
      return [known.get(id) ?? { id, node, message, line: 0, ...source, isGenerator, played: played || undefined }];
    });
    if (errors.length === known.size && errors.every(({ id }) => known.has(id))) return;
    scriptErrors.value = errors;
    const located = errors.filter(({ line }) => line);
    void call('showScriptFailures', located);
  });
}
