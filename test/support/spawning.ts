// A scene whose script spawns prefabs, and prints what became of them.
import { instance } from './instances';
import { floor, group, mesh, python, scene, sun } from './scenes';

const BALL = python`
  from threepp import editor

  class Ball:
      def start(self, obj):
          self.obj, self.updates = obj, 0
          self.word = open("word.txt").read()

      def update(self, dt):
          self.updates += 1

      def on_collision_enter(self, collision):
          print(self.word, collision.other.name, "at step", editor.time.steps)
          editor.despawn(self.obj)

      def stop(self):
          print("stopped", editor.scene().get_object_by_name("Ball") is self.obj)
`;

const CANNON = python`
  from threepp import editor, Vector3

  class Cannon:
      def start(self, obj):
          editor.start_coroutine(self.fire())

      def fire(self):
          lamp = editor.spawn("lamp.scene.json", Vector3(3, 3, 3))
          kept = []
          for x in (-2, 2):
              shot = editor.spawn("shots/ball.scene.json", position=Vector3(x, 5.4, 0))
              body = editor.rigid_body_from_object(shot.get_object_by_name("Ball"))
              print(open("word.txt").read(), shot.name, body.mass, [round(getattr(body.position, axis), 3) for axis in "xyz"])
              kept.append(body)
              yield editor.wait(0.5)
              print("speed", round(body.velocity.y, 1))
              yield editor.until(lambda: shot.parent is None)
              print("valid", [each.valid for each in kept])
          try:
              kept[0].mass
          except RuntimeError as error:
              print(error)
          print("bulb", round(lamp.get_object_by_name("Bulb").get_world_position().y, 2))
          print([child.name for child in editor.scene().children])
`;

/** A ball falls 5 m onto the floor, twice. The cannon is a prefab itself, and the paths of each start at its own folder. */
export const SPAWNING = {
  'scene.json': scene([sun(), floor(), instance('Gun', 'parts/cannon.scene.json')]),
  'parts/cannon.scene.json': scene([group('Cannon', [], { userData: { scriptSource: CANNON } })]),
  'parts/shots/ball.scene.json': scene([
    mesh('Ball', undefined, { geometry: 'ball', userData: { physics: 'body=dynamic;mass=2', script: '../ball.py' } }),
  ]),
  'parts/ball.py': BALL,
  'word.txt': 'wrong',
  'parts/word.txt': 'spawned',
  'parts/shots/word.txt': 'hit',
  'parts/lamp.scene.json': scene([
    mesh('Bulb', [0, -1, 0], {
      userData: { physics: 'body=dynamic;shape=pieces' },
      children: [group('Cord', [], { userData: { joint: 'type=fixed', jointBody: 'Hook' } })],
    }),
    mesh('Hook', [0, 1, 0], { userData: { physics: 'body=static' } }),
  ]),
};
