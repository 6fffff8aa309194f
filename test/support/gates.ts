// A Bloom project whose world has two instances of a gate. The leaf of each is welded to its own frame.
import { entity, python, world } from './scenes';

export const [LEVEL, GATE] = ['assets/worlds/yard.world.json', 'assets/prefabs/gate.prefab.json'];

/** It says which frame it finds by name, how heavy its leaf is, and how far that has fallen from the frame. */
export const leafReporter = (heading) =>
  python`
  from threepp import editor

  class Gate:
      def start(self, obj):
          self.leaf = obj

      def stop(self):
          frame = editor.scene().get_object_by_name("Frame")
          mass = editor.rigid_body_from_object(self.leaf).mass
          gap = frame.get_world_position().distance_to(self.leaf.get_world_position())
          print(HEADING, frame.parent.name, round(mass), round(gap, 1))
`.replace('HEADING', heading);

export const gateAt = (name, position, userData = {}) =>
  entity(name, position, { modelRef: null, prefabRef: 'gate', userData });

export const gate = () => ({
  schemaVersion: 2,
  id: 'gate',
  name: 'Gate',
  children: [
    entity('Frame', [0, 4, 0], { userData: { physics: 'body=static' } }),
    entity('Leaf', [0, 2, 0], {
      userData: {
        physics: 'body=dynamic;mass=5',
        script: '../scripts/gate.py',
        joint: 'type=fixed',
        jointBody: 'Frame',
      },
    }),
    entity('Step', [0, 0, 3]),
  ],
});

export const GATES = {
  'editor.project.json': {},
  'assets/scripts/gate.py': leafReporter('"gate"'),
  [GATE]: gate(),
  [LEVEL]: world([gateAt('West', [-9, 0, 0]), gateAt('East', [9, 0, 0])]),
};
