import { defineContributes, nodeMenu } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    editScript: { title: 'Edit Script', menus: nodeMenu('2_name@3') },
    moveScriptToFile: { title: 'Move Script to File…' },
    moveScriptInline: { title: 'Move Script Inline' },
    setUpPylance: { title: 'Set Up Pylance for Scripts', runsIn: 'host' },
  },
});
