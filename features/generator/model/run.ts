import type { GeneratorIntent } from '.';
import { asObject, type JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { entriesOf } from '../../../core/model/components/component';
import { outputOf } from '../../../core/model/derive/generated-output';
import { presentFile } from '../../../core/model/formats/open';
import type { Format, Node } from '../../../core/model/nodes/format';
import { IDENTITY } from '../../../core/model/nodes/transform';
import type { PlaySetup } from '../../../core/runtime/context/protocol';
import type { Supervisor } from '../../../core/runtime/supervisor';
import { generator } from './component';
import { withDerivedIds } from './derived-ids';
import { GENERATED_FROM, inputsOf } from './inputs';

export interface GeneratorSetup extends PlaySetup {
  /** The node that has the generator. */
  node: Handle;
  source: string;
}

declare module '../../../core/runtime/context/protocol' {
  interface Jobs {
    /** Gives what the generator added, as Object JSON with one Group at the top. */
    generate: { input: { setup: GeneratorSetup }; output: JsonObject };
  }
}

export const runInPlayer = (player: Supervisor, setup: GeneratorSetup): Promise<JsonObject> =>
  player.runCode({ kind: 'generate', setup }, 'generator', setup.scriptTimeout);

export type Settings = Omit<PlaySetup, 'file' | 'handles'>;

/** Runs a node's generator in `player`, and gives the intent that stores what it made. */
export async function generate(
  format: Format,
  node: Node,
  player: Supervisor,
  settings: Settings,
): Promise<GeneratorIntent & { kind: 'generated' }> {
  const program = generator.programOf(entriesOf(format, node));
  const userData = { generated: '1', [GENERATED_FROM]: inputsOf(format, program) };
  const owner = format.idOf(node) || format.tree.pathOf(node).join();
  // Without the last output, so that a generator which reads the scene gives the same each time.
  const { tree } = presentFile(structuredClone(format.tree.root.value), format.tree.handles());
  const old = outputOf(format, node);
  if (old) tree.apply({ target: node.handle, path: format.tree.placeOf(old), inserts: false });

  const setup = { ...settings, file: tree.root.value, handles: tree.handles(), node: node.handle, source: program };
  const made = await runInPlayer(player, setup);
  const { uuid, children } = asObject(made.object);
  const object: JsonObject = { uuid, type: 'Group', name: 'Generated', userData, layers: 1, matrix: [...IDENTITY] };
  if (Array.isArray(children) && children.length) object.children = children;
  return { kind: 'generated', node: node.handle, program, content: await withDerivedIds({ ...made, object }, owner) };
}
