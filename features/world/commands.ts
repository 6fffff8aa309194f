import { defineContributes, IN_WORLD, NODE_MENU, nodeMenu } from '../../kit/contributes/declare';

const PREFAB_MENU = `${NODE_MENU} && role == prefab`;

export default defineContributes({
  commands: {
    newWorld: { title: 'New World', runsIn: 'host', menus: { 'file/newFile': {} } },
    switchWorld: { title: 'Switch World…', runsIn: 'host' },
    openProject: {
      title: 'Open Project…',
      runsIn: 'host',
      menus: { 'explorer/context': { when: 'resourceFilename =~ /^editor\\.project\\.json$/i', group: 'navigation' } },
    },
    playInGame: { title: 'Play in Game', when: 'scenewright.fileKind == world' },
    placeModel: { title: 'Place Model or Prefab…', when: IN_WORLD },
    makePrefab: {
      title: 'Make Prefab from Selection…',
      when: IN_WORLD,
      menus: nodeMenu('4_structure@10', `${NODE_MENU} && !isScene && role =~ /^(mesh|prefab)$/`),
    },
    newPrefab: { title: 'New Prefab…', when: IN_WORLD },
    openPrefab: { title: 'Open Prefab', when: IN_WORLD, menus: nodeMenu('4_structure@11', PREFAB_MENU) },
    unpackPrefab: { title: 'Unpack Prefab', when: IN_WORLD, menus: nodeMenu('4_structure@12', PREFAB_MENU) },
    upgradeWorld: { title: 'Upgrade World', when: 'scenewright.fileKind == world' },
    repairWorld: { title: 'Repair World or Prefab…', when: IN_WORLD },
  },
});
