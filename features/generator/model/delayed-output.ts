import type { Intent } from '../../../core/model/intents';

/** The generator that an intent changes, or with `isOutput` gives its output to. */
export function delayedOutputOf(intent: Intent) {
  const isOfComponent = (intent.kind === 'field' || intent.kind === 'addComponent') && intent.component === 'generator';
  const isOfSource = intent.kind === 'source' && intent.key === 'generatorSource' && intent.source.trim();
  const isOutput = intent.kind === 'generated';
  return isOfComponent || isOfSource || isOutput ? { node: intent.node, isOutput } : undefined;
}
