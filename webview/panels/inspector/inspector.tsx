import type { Component } from '../../../core/model/components/component';
import { COMPONENTS } from '../../../core/model/components/registry';
import type { Format } from '../../../core/model/nodes/format';
import { PROPERTY_GROUPS } from '../../../core/model/properties';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { AnimationSection, hasClips } from '../../../features/animation/editor/animation-section';
import { animation } from '../../../features/animation/model/component';
import { BehaviorSection } from '../../../features/behavior/editor/behavior-section';
import { GeneratedNote } from '../../../features/generator/editor/generator-tools';
import { LandscapeSections } from '../../../features/landscape/editor/sections';
import { LevelSection } from '../../../features/lod/editor/level-section';
import { ProvenanceSection } from '../../../features/packs/editor/provenance-section';
import { RobotSection } from '../../../features/robot/editor/robot-section';
import { robot } from '../../../features/robot/model/components';
import { WorldSections } from '../../../features/world/editor/sections';
import { carries } from '../../../kit/editor/commands/components';
import type { Editor } from '../../../kit/editor/editor';
import { Additions } from './additions';
import { ComponentSection } from './component-section';
import { ComponentTools } from './component-tools';
import { Identity } from './identity';
import { LinkSection } from './link-section';
import { PointSection } from '../../../kit/editor/controls/path-tools';
import { PropertyGroupSection } from './property-group-section';
import { RenderSection } from './render-section';
import { TransformSection } from './transform-section';
import { UserDataSection } from '../../../kit/editor/controls/user-data-section';

export function Inspector({ editor, format }: { editor: Editor; format: Format }) {
  const { mirror, selection } = editor;
  const nodes = selection.nodes.value;
  if (!nodes.length) return <p class="hint">Click a node in the viewport or the hierarchy to edit it.</p>;
  const inspected = { editor, format, nodes, revision: mirror.revision.value };
  const hasUserData = nodes.every((node) => format.can(node, 'components'));
  const isAnimated = hasUserData && hasClips(inspected);
  const hasOwnSection = (component: Component): boolean =>
    component === robot || (component === animation && isAnimated);
  const possible = hasUserData ? COMPONENTS.all.filter((component) => !hasOwnSection(component)) : [];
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
            PROPERTY_GROUPS.map((propertyGroup) => (
              <PropertyGroupSection
                key={propertyGroup.key}
                inspected={{ ...inspected, format }}
                propertyGroup={propertyGroup}
              />
            ))}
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
