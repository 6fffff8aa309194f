import { defineContributes, IN_WORLD, NODE_MENU } from '../../kit/contributes/declare';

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
      menus: {
        'webview/context': { when: `${NODE_MENU} && !isScene && role =~ /^(mesh|prefab)$/`, group: '4_structure@10' },
      },
    },
    newPrefab: { title: 'New Prefab…', when: IN_WORLD },
    openPrefab: {
      title: 'Open Prefab',
      when: IN_WORLD,
      menus: { 'webview/context': { when: `${NODE_MENU} && role == prefab`, group: '4_structure@11' } },
    },
    unpackPrefab: {
      title: 'Unpack Prefab',
      when: IN_WORLD,
      menus: { 'webview/context': { when: `${NODE_MENU} && role == prefab`, group: '4_structure@12' } },
    },
    upgradeWorld: { title: 'Upgrade World', when: 'scenewright.fileKind == world' },
    repairWorld: { title: 'Repair World or Prefab…', when: IN_WORLD },
  },
});
