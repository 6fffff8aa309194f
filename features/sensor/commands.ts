import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    toggleSensors: { title: 'Toggle Sensors' },
    togglePointClouds: { title: 'Toggle Point Clouds' },
    toggleRecording: { title: 'Toggle Sensor Recording' },
  },
});
