import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    homeRobot: { title: 'Home Robot' },
    toggleRobotColliders: { title: 'Toggle Robot Colliders' },
    toggleRobotSimulation: { title: 'Toggle Robot Simulation' },
    reimportRobot: { title: 'Re-import Robot' },
    reimportRobotFrom: { title: 'Re-import Robot from Another File…' },
  },
});
