import { defineContributes, NODE_MENU, nodeMenu } from '../../kit/contributes/declare';

const IN_SCENE = 'scenewright.fileKind == scene';
const ON_INSTANCE = `${NODE_MENU} && isScene && prefab == instance`;
const IN_INSTANCE = `${NODE_MENU} && prefab`;

export default defineContributes({
  commands: {
    makeScenePrefab: {
      title: 'Make Prefab…',
      when: IN_SCENE,
      menus: nodeMenu('5_prefab@1', `${NODE_MENU} && isScene && role != root && prefab != part`),
    },
    openPrefabSource: { title: 'Open Prefab Source', when: IN_SCENE, menus: nodeMenu('5_prefab@2', IN_INSTANCE) },
    revertOverrides: { title: 'Revert Overrides', menus: nodeMenu('5_prefab@3', IN_INSTANCE) },
    applyOverrides: { title: 'Apply Overrides to Source', menus: nodeMenu('5_prefab@4', IN_INSTANCE) },
    replacePrefab: { title: 'Replace Prefab With…', when: IN_SCENE, menus: nodeMenu('5_prefab@5', ON_INSTANCE) },
    unpackInstance: { title: 'Unpack Prefab Instance', when: IN_SCENE, menus: nodeMenu('5_prefab@6', ON_INSTANCE) },
    fixOverrides: { title: 'Fix Lost Overrides…', runsIn: 'host', when: 'scenewright.fileKind' },
  },
});
