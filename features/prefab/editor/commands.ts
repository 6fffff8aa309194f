import { asList } from '../../../core/document/json';
import { labelOf, nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { instanceMarkOf, isPart, OVERRIDDEN, prefabLinkOf, storedNodeOf } from '../../../core/model/nodes/instances';
import { editable, handlesOf, NotNow, selected, unlocked } from '../../../kit/editor/commands/guards';
import { present } from '../../../kit/editor/commands/placing';
import type { Editor } from '../../../kit/editor/editor';
import type { Commands } from '../../../kit/editor/extension-points';
import { call, pickFile } from '../../../kit/editor/state/host';
import '../calls';

/** Also of an instance whose source is missing. Empty for any other node. */
export const sourceOf = ({ value }: Node): string => instanceMarkOf(value)?.path ?? prefabLinkOf(value);

/** The innermost instance that a node is, or is a part of. */
export function instanceAround(node: Node): Node | undefined {
  if (sourceOf(node)) return node;
  return isPart(node.value) ? instanceAround(node.parent!) : undefined;
}

/** The parts of a stored instance whose fields are overridden. */
export const overriddenParts = (format: Format, instance: Node): Node[] =>
  nodesUnder(format, instance).filter(
    (node) => asList(node.value[OVERRIDDEN]).length && storedNodeOf(node) === instance,
  );

function instancesAmong(nodes: readonly Node[]): Node[] {
  const instances = nodes.filter(sourceOf);
  if (!instances.length) throw new NotNow('Select an instance of a prefab first.');
  return instances;
}

function withinPrefabs(editor: Editor): Node[] {
  const nodes = unlocked(editor).filter(instanceAround);
  if (!nodes.length) throw new NotNow('Select an instance of a prefab, or a part of one, first.');
  return nodes;
}

export const PREFAB_COMMANDS = {
  async makeScenePrefab(editor) {
    if (editable(editor).kind !== 'scene') throw new NotNow('In a world, use Make Prefab from Selection.');
    present(editor, await call('makeScenePrefab', handlesOf(unlocked(editor))));
  },
  openPrefabSource(editor) {
    const around = selected(editor).flatMap((node) => instanceAround(node) ?? []);
    return call('openScene', sourceOf(instancesAmong(around).at(-1)!).replaceAll('\\', '/'));
  },
  async revertOverrides(editor) {
    const [nodes, revision] = [withinPrefabs(editor), editor.mirror.revision.peek()];
    await editor.mirror.editAll(nodes.map(({ handle }) => ({ kind: 'revertOverrides', node: handle })));
    if (editor.mirror.revision.peek() === revision)
      throw new NotNow(`"${labelOf(editor.mirror.format.peek()!, nodes.at(-1)!)}" has no overrides.`);
  },
  applyOverrides(editor) {
    const [node, ...others] = withinPrefabs(editor);
    if (others.length) throw new NotNow('Select one instance, or one part, whose overrides the source is to take.');
    return call('applyOverrides', node!.handle);
  },
  async replacePrefab(editor, given) {
    const nodes = instancesAmong(unlocked(editor));
    const path = typeof given === 'string' ? given : await pickFile('Replace Prefab With', 'Scenes', ['json']);
    if (path && (await call('canInstantiate', path)))
      await call(
        'editInProject',
        nodes.map(({ handle }) => ({ kind: 'replacePrefab' as const, node: handle, path })),
      );
  },
  async unpackInstance(editor) {
    present(
      editor,
      await editor.mirror.edit({ kind: 'unpackInstances', nodes: handlesOf(instancesAmong(unlocked(editor))) }),
    );
  },
} satisfies Commands;
