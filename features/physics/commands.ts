import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    keepPoses: { title: 'Keep Poses', when: 'scenewright.hasEditor && scenewright.playState != stopped' },
    settle: { title: 'Settle' },
  },
});
