import { longTest } from '../support/long';
import { workbench } from './shared';
import { firstScene } from './tutorials/first-scene';
import { levelReview } from './tutorials/level-review';
import { robotSensors } from './tutorials/robot-sensors';

const follow = (tutorial) => () => tutorial(workbench, (name) => workbench.screenshot(`${tutorial.name} ${name}`));

suite('The tutorials', () => {
  longTest('a first scene hops by its script, and loads in three.js', follow(firstScene));
  longTest('a level is changed on two branches, reviewed and merged', follow(levelReview));
  longTest('a robot finds a box by lidar and turns to it, in the editor and in a shell', follow(robotSensors));
});
