import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    choosePlaySpeed: { title: 'Play Speed…' },
    togglePhysicsDebug: { title: 'Toggle Physics Debug' },
    keepPoses: { title: 'Keep Poses', when: 'scenewright.hasEditor && scenewright.playState != stopped' },
    settle: { title: 'Settle' },
  },
});
