import { COMPONENTS } from '../../../core/components';
import { animation } from '../../../core/components/animation';
import type { Component } from '../../../core/components/component';
import { robot } from '../../../core/components/robot';
import type { Format } from '../../../core/formats/format';
import { SceneFormat } from '../../../core/formats/scene/scene-format';
import { SHEETS } from '../../../core/properties';
import { carries } from '../../commands/components';
import type { Editor } from '../../editor';
import { LandscapeSections } from '../../landscape/sections';
import { LevelSection } from '../../levels/level-section';
import { ProvenanceSection } from '../../packs/provenance-section';
import { WorldSections } from '../../worlds/sections';
import { Additions } from './additions';
import { AnimationSection, hasClips } from './animation-section';
import { BehaviorSection } from './behavior-section';
import { ComponentSection } from './component-section';
import { ComponentTools } from './component-tools';
import { GeneratedNote } from './generator-tools';
import { Identity } from './identity';
import { LinkSection } from './link-section';
import { PointSection } from './path-tools';
import { RenderSection } from './render-section';
import { RobotSection } from './robot-section';
import { SheetSection } from './sheet-section';
import { TransformSection } from './transform-section';
import { UserDataSection } from './user-data-section';

export function Inspector({ editor, format }: { editor: Editor; format: Format }) {
  const { mirror, selection } = editor;
  const nodes = selection.nodes.value;
  if (!nodes.length) return <p class="hint">Click a node in the viewport or the hierarchy to edit it.</p>;
  const inspected = { editor, format, nodes, revision: mirror.revision.value };
  const hasUserData = nodes.every((node) => format.can(node, 'components'));
  const isAnimated = hasUserData && hasClips(inspected);
  const hasOwnSection = (component: Component): boolean =>
    component === robot || (component === animation && isAnimated);
  const possible = hasUserData ? COMPONENTS.filter((component) => !hasOwnSection(component)) : [];
  const carried = possible.filter((component) => nodes.every((node) => carries(format, node, component)));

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
          {isAnimated && <BehaviorSection inspected={inspected} />}
          {isAnimated && <AnimationSection inspected={inspected} />}
          <RobotSection inspected={inspected} />
          {carried.map((component) => (
            <ComponentSection key={component.key} inspected={inspected} component={component}>
              <ComponentTools inspected={inspected} component={component} />
            </ComponentSection>
          ))}
          {format instanceof SceneFormat &&
            SHEETS.map((sheet) => <SheetSection key={sheet.key} inspected={{ ...inspected, format }} sheet={sheet} />)}
          {format.kind === 'scene' && nodes.length === 1 && nodes[0] === format.root && (
            <RenderSection inspected={inspected} />
          )}
          <LevelSection inspected={inspected} />
          <ProvenanceSection inspected={inspected} />
          {hasUserData && <UserDataSection inspected={inspected} />}
        </div>
      </div>
      <Additions inspected={inspected} />
    </>
  );
}
