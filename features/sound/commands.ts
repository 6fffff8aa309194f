import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    chooseSound: { title: 'Choose Sound File…' },
    auditionSound: { title: 'Audition Sound' },
  },
});
