import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    guessWheels: { title: 'Guess Wheels' },
    swapAxles: { title: 'Swap Front and Rear Wheels' },
  },
});
