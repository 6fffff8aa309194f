import { COMPONENTS } from '../../../core/components';
import { animation } from '../../../core/components/animation';
import { entriesOf, type Component } from '../../../core/components/component';
import { generator } from '../../../core/components/generator';
import { physics } from '../../../core/components/physics';
import { robot } from '../../../core/components/robot';
import { script } from '../../../core/components/script';
import { vehicle } from '../../../core/components/vehicle';
import type { Format, Node } from '../../../core/formats/format';
import { SceneFormat } from '../../../core/formats/scene/scene-format';
import { SHEETS } from '../../../core/properties';
import { runCommand } from '../../commands';
import type { Editor } from '../../editor';
import { pickFile } from '../../host';
import { LandscapeSections } from '../../landscape/sections';
import { ProvenanceSection } from '../../packs/provenance-section';
import { WorldSections } from '../../worlds/sections';
import { AnimationSection, hasClips } from './animation-section';
import { ComponentSection } from './component-section';
import { ContentTools } from './content-tools';
import { GeneratedNote, GeneratorTools } from './generator-tools';
import { Identity } from './identity';
import { LinkSection } from './link-section';
import { PointSection } from './path-tools';
import { PhysicsTools } from './physics-tools';
import { RenderSection } from './render-section';
import { RobotSection } from './robot-section';
import { ScriptTools } from './script-tools';
import { setOpen } from './section';
import { SheetSection } from './sheet-section';
import { TransformSection } from './transform-section';
import { UserDataSection } from './user-data-section';
import { VehicleTools } from './vehicle-tools';

export function Inspector({ editor, format }: { editor: Editor; format: Format }) {
  const { mirror, selection, canEdit } = editor;
  const nodes = selection.nodes.value;
  if (!nodes.length) return <p class="hint">Click a node in the viewport or the hierarchy to edit it.</p>;
  const inspected = { editor, format, nodes, revision: mirror.revision.value };
  const hasUserData = nodes.every((node) => format.can(node, 'components'));
  const isAnimated = hasUserData && hasClips(inspected);
  const hasOwnSection = (component: Component): boolean =>
    component === robot || (component === animation && isAnimated);
  const possible = hasUserData ? COMPONENTS.filter((component) => !hasOwnSection(component)) : [];
  const carries = (node: Node, component: Component): boolean =>
    component.isOn(entriesOf(format, node)) || Boolean(component.isImplied?.(format, node));
  const carried = possible.filter((component) => nodes.every((node) => carries(node, component)));
  const addable = possible.filter(
    (component) => !carried.includes(component) && nodes.every((node) => component.suits?.(format, node) ?? true),
  );

  async function add(component: Component): Promise<void> {
    const { key, label, fileExtensions } = component;
    const file = fileExtensions && (await pickFile(`Add ${label}`, label, fileExtensions));
    if (fileExtensions && !file) return;
    const lacking = nodes.filter((node) => !carries(node, component));
    setOpen(label, true);
    await mirror.editAll(lacking.map(({ handle }) => ({ kind: 'addComponent', node: handle, component: key, file })));
    requestAnimationFrame(() =>
      document.querySelector(`.section[aria-label="${label}"]`)?.scrollIntoView({ block: 'nearest' }),
    );
  }

  return (
    <>
      <div class="scroller" data-vscode-context='{"preventDefaultContextMenuItems":false}'>
        {/* The key drops what was half typed for another selection. */}
        <div key={`${nodes[0]!.handle} ${nodes.at(-1)!.handle} ${nodes.length}`}>
          <Identity inspected={inspected} />
          <GeneratedNote inspected={inspected} />
          <TransformSection inspected={inspected} />
          <PointSection inspected={inspected} />
          <WorldSections inspected={inspected} />
          <LandscapeSections inspected={inspected} />
          <LinkSection inspected={inspected} />
          {isAnimated && <AnimationSection inspected={inspected} />}
          <RobotSection inspected={inspected} />
          {carried.map((component) => (
            <ComponentSection key={component.key} inspected={inspected} component={component}>
              <ContentTools inspected={inspected} component={component} />
              {component === physics && <PhysicsTools inspected={inspected} />}
              {component === vehicle && <VehicleTools inspected={inspected} />}
              {component === script && <ScriptTools inspected={inspected} />}
              {component === generator && <GeneratorTools inspected={inspected} />}
            </ComponentSection>
          ))}
          {format instanceof SceneFormat &&
            SHEETS.map((sheet) => <SheetSection key={sheet.key} inspected={{ ...inspected, format }} sheet={sheet} />)}
          {format.kind === 'scene' && nodes.length === 1 && nodes[0] === format.root && (
            <RenderSection inspected={inspected} />
          )}
          <ProvenanceSection inspected={inspected} />
          {hasUserData && <UserDataSection inspected={inspected} />}
        </div>
      </div>
      {addable.length > 0 && (
        <div class="additions">
          {addable.map((component) => (
            <button
              key={component.key}
              class="button secondary"
              title={component.fileExtensions && `Choose a .${component.fileExtensions.join(' or .')} file`}
              disabled={!canEdit.value}
              onClick={() => void add(component)}
            >
              Add {component.label}
              {component.fileExtensions && '…'}
            </button>
          ))}
          {nodes.length === 1 && addable.includes(script) && (
            <button
              class="button secondary"
              title="Write a Python script that is stored in the scene"
              disabled={!canEdit.value}
              onClick={() => runCommand(editor, 'editScript', 'script')}
            >
              New Script
            </button>
          )}
        </div>
      )}
    </>
  );
}
