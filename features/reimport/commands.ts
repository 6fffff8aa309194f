import { defineContributes, NODE_MENU, nodeMenu } from '../../kit/contributes/declare';

const when = 'scenewright.fileKind == scene';

export default defineContributes({
  commands: {
    reimportModel: { title: 'Re-import Model', when, menus: nodeMenu('4_structure@20', `${NODE_MENU} && isImported`) },
    reimportModelFrom: { title: 'Re-import Model from Another File…', when },
    resetModel: { title: 'Re-import Model and Reset Its Parts', when },
  },
});
