import { useState } from 'preact/hooks';
import type { Handle } from '../../../core/document/record-tree';
import { messageOf } from '../../../core/errors';
import { HDR_EXTENSIONS, IMAGE_EXTENSIONS } from '../../../core/model/files/asset-kinds';
import type { Address } from '../../../core/model/properties/edits';
import type { Property, Subject } from '../../../core/model/properties/property';
import { readImage } from '../../../kit/editor/commands/assign';
import { FieldRow, VectorRow } from '../../../kit/editor/controls/field-row';
import { settingOf, type ControlProps } from '../../../kit/editor/controls/setting';
import { useEditor } from '../../../kit/editor/editor';
import { pickFile } from '../../../kit/editor/state/host';

/** The materials, geometries or textures being edited, each with one node that uses it. */
export interface Scope {
  address: Address;
  targets: readonly { node: Handle; subject: Subject }[];
  /** The prefix of each accessible name. */
  owner?: string;
}

export type Named = readonly [name: string, property: Property];

/** The properties that every subject has and uses, with the options that they have in common. */
export function commonProperties({ targets }: Scope): Named[] {
  const tables = [...new Set(targets.map(({ subject }) => subject.properties))];
  return Object.entries(tables[0] ?? {}).flatMap(([name, property]): Named[] => {
    const twins = tables.map((table) => table[name]);
    if (twins.some((twin) => twin?.label !== property.label)) return [];
    if (property.when && !targets.every(({ subject }) => subject.properties[name]!.when?.(subject) ?? true)) return [];
    if (!property.options) return [[name, property]];
    const options = Object.entries(property.options).filter(([key]) => twins.every((twin) => twin!.options?.[key]));
    return [[name, { ...property, options: Object.fromEntries(options) }]];
  });
}

function controlFor({ address, targets, owner }: Scope, [name, property]: Named): ControlProps {
  const setting = settingOf(
    property,
    targets,
    ({ subject }) => subject.properties[name]!.read(subject),
    (alike, value) => [{ kind: 'property', nodes: alike.map(({ node }) => node), ...address, property: name, value }],
  );
  return { setting, name: owner && `${owner} ${property.label}` };
}

/** Asks for a file and puts it in a slot. `problem` says why the last one was not used. */
export function useImageChooser({ address, targets }: Scope) {
  const editor = useEditor();
  const [problem, setProblem] = useState<string>();

  async function choose(name: string): Promise<void> {
    const { label, image } = targets[0]!.subject.properties[name]!;
    setProblem(undefined);
    const extensions = image === 'panorama' ? [...HDR_EXTENSIONS, ...IMAGE_EXTENSIONS] : IMAGE_EXTENSIONS;
    const link = await pickFile(`Choose ${label}`, 'Images', extensions);
    if (link === undefined) return;
    const [nodes, file] = [targets.map(({ node }) => node), await readImage(link)];
    await editor.mirror.edit({ kind: 'image', nodes, ...address, property: name, file });
  }

  return {
    choose: (name: string): void => void choose(name).catch((error: unknown) => setProblem(messageOf(error))),
    problem: problem && (
      <p class="summary warning" role="alert">
        {problem}
      </p>
    ),
  };
}

/** The row of any property but a texture slot. The first axis of a vector renders all its axes. */
export function PropertyRow({ scope, named, among }: { scope: Scope; named: Named; among: readonly Named[] }) {
  const { row, unit, hint, asksFor } = named[1];
  const { choose, problem } = useImageChooser(scope);
  if (row) {
    const axes = among.filter(([, other]) => other.row === row);
    if (axes[0] !== named) return null;
    return <VectorRow label={row} unit={unit} hint={hint} axes={axes.map((axis) => controlFor(scope, axis))} />;
  }
  const intercept = (option: string): boolean => {
    if (asksFor?.[option]) choose(asksFor[option]);
    return Boolean(asksFor?.[option]);
  };
  return (
    <>
      <FieldRow {...controlFor(scope, named)} intercept={intercept} />
      {problem}
    </>
  );
}
