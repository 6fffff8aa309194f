import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    addConveyorWall: { title: 'Add Conveyor Wall' },
  },
});
