import assert from 'node:assert/strict';
import { body, DYNAMIC, wideFloor } from '../support/bodies';
import { group, matrix, mesh, python } from '../support/scenes';
import { assertNear, scripted, withHelpers } from './playing';
import { simulate } from './simulating';

const DIARIST = withHelpers(python`
  class Diarist:
      def start(self, obj):
          self.name, self.lines, self.first = obj.name, [], None
      def note(self, word, other):
          self.lines.append([f"{word} {other and other.name}", editor.time.steps])
      def on_collision_enter(self, contact):
          self.first = self.first or [contact.point, contact.normal, contact.impulse]
          self.note("touch", contact.other)
      def on_collision_exit(self, contact):
          self.note("part", contact.other)
          report(self.name + " parted", contact.point, contact.normal, contact.impulse)
      def on_trigger_enter(self, other):
          self.note("enter", other)
      def on_trigger_exit(self, other):
          self.note("exit", other)
      def stop(self):
          report(self.name, self.lines)
          report(self.name + " first", self.first)
`);
const heard = (rest = {}) => ({ ...rest, userData: { scriptSource: DIARIST } });

const SURVEYOR = python`
  class Surveyor:
      def start(self, obj):
          body_of("Hammer").velocity = V(0, -1.5, 0)
          body_of("Bullet").velocity = V(0, -30, 0)
          down, cast = V(0, -37, 0), editor.raycast
          facts = lambda hit: hit and [hit.object.name, hit.point, hit.normal, hit.distance]
          report("nearest", facts(cast(V(60, 20, 0), down)))
          report("ignoring", facts(cast(V(60, 20, 0), down, ignore=find("Top slab")))[0], facts(cast(V(60, 20, 0), down))[0])
          report("short", cast(V(60, 20, 0), down, 1), cast(V(60, 20, 0), V(0, 1, 0)))
          report("inside", cast(V(60, 3, 0), down).distance)
          report("refused", [raised(call) for call in (
              lambda: cast(V(), V()), lambda: cast(V(), V(math.nan)), lambda: cast(V(math.inf), down),
              lambda: cast(V(), down, 0), lambda: cast((0, 0, 0), down))])
`;

suite('physics: touches and rays', () => {
  let run;
  const wordsOf = (name) => run.reports[name].map(([words]) => words);
  suiteSetup(async () => {
    const legs = [-1, 1].map((x) => mesh(`Leg ${x}`, [x, 0, 0]));
    const nodes = [
      wideFloor(),
      body('Anvil', [0, 0.5, 0], 'body=static;restitution=0', heard()),
      body('Hammer', [0, 1.4, 0], `${DYNAMIC};mass=3`, heard({ geometry: 'ball' })),
      group('Table', [...legs, group('Listener', [], heard())], {
        matrix: matrix([10, 3, 0]),
        userData: { physics: DYNAMIC },
      }),
      body('Gate', undefined, 'body=static;trigger=1', heard({ matrix: matrix([10, 1.6, 0], [0, 0, 0], [5, 0.2, 5]) })),
      body('Bullet', [20, 2.2, 0], 'restitution=1', heard({ geometry: 'ball' })),
      body('Film', undefined, 'body=static;trigger=1', { matrix: matrix([20, 1.2, 0], [0, 0, 0], [2, 0.02, 2]) }),
      body('Ghost', [30, 2, 0], 'trigger=1', heard()),
      body('Zone', [30, 0.5, 0], 'body=static;trigger=1'),
      group('Shelf', [mesh('Top slab', [0, 6, 0]), mesh('Low slab', [0, 5, 0])], {
        matrix: matrix([60, 0, 0]),
        userData: { physics: 'body=static' },
      }),
      body('Under', [60, 3, 0], 'body=kinematic'),
      scripted('Surveyor', SURVEYOR),
    ];
    // Four steps in each frame.
    run = await simulate(nodes, 30, 4 / 60);
    assert.deepEqual(run.errors, []);
  });

  test('both sides hear of a collision, each with the normal and the impulse into its own body', () => {
    assert.deepEqual([wordsOf('Hammer'), wordsOf('Anvil')], [['touch Anvil'], ['touch Hammer']]);
    const [[point, normal, impulse], [, opposite, reaction]] = [
      run.reports['Hammer first'],
      run.reports['Anvil first'],
    ];
    assertNear([point, normal, opposite], [0, 1, 0, 0, 1, 0, 0, -1, 0], 0.001);
    assertNear([impulse[1], reaction[1]], [3 * (1.5 + 9.81 / 60), -impulse[1]], 0.01);
  });

  test('a compound is one body: one enter, one exit and one touch, heard by a script below it', () => {
    assert.deepEqual(wordsOf('Gate'), ['enter Table', 'exit Table']);
    assert.deepEqual(wordsOf('Listener').sort(), ['enter Gate', 'exit Gate', 'touch Floor']);
  });

  test('both edges of a touch that is shorter than a frame arrive, collisions before triggers', () => {
    const firstFrames = run.reports.Bullet.filter(([, step]) => step <= 8);
    const words = firstFrames.map(([each]) => each);
    assert.deepEqual(words.slice(0, 2), ['enter Film', 'exit Film'], JSON.stringify(firstFrames));
    assert.deepEqual(words.slice(2, 5), ['touch Floor', 'part Floor', 'enter Film'], JSON.stringify(firstFrames));
    assertNear(run.reports['Bullet parted'], Array(9).fill(0));
  });

  test('a moving trigger hears of a solid that it passes, and never of another trigger', () => {
    assert.deepEqual(wordsOf('Ghost'), ['enter Floor', 'exit Floor']);
  });

  test('a ray gives the nearest hit, and names the node that has the body', () => {
    const [name, ...numbers] = run.reports.nearest;
    assert.equal(name, 'Shelf');
    assertNear(numbers, [60, 6.5, 0, 0, 1, 0, 13.5]);
    assert.deepEqual([run.reports.short, run.reports.inside], [[null, null], 0]);
  });

  test('ignoring a part ignores its whole body, for that ray only', () => {
    assert.deepEqual(run.reports.ignoring, ['Under', 'Shelf']);
  });

  test('a ray without a direction, a length or finite numbers raises', () => {
    assert.deepEqual(run.reports.refused, [...Array(4).fill('ValueError'), 'TypeError']);
  });
});

const SPAWNER = python`
  def crate(x, y=0.25, geometry=None):
      made = threepp.Mesh(geometry or threepp.BoxGeometry(0.5, 0.5, 0.5))
      made.name = f"Crate {x}"
      made.position.set(x, y, 0)
      editor.scene().add(made)
      return made

  class Spawner:
      def start(self, obj):
          editor.start_coroutine(self.run(editor.world()))

      def run(self, world):
          ice = world.create_material(0, 0, 0, friction_combine="min")
          world.add_static(crate(0, -0.5, threepp.BoxGeometry(400, 1, 400)))
          plain, slider = world.add(crate(1, 2), 800), world.add(crate(5), material=ice)
          slider.linear_velocity = V(0, 0, 1)
          drum = world.add_dynamic_convex(crate(10, 2, threepp.CylinderGeometry(0.5, 0.5, 0.6)))
          world.add_static_trimesh_tree(crate(15, 1, threepp.CylinderGeometry(2, 2, 2)))
          perched, lift = world.add(crate(15, 3)), world.add(crate(20))
          lift.set_kinematic(True)
          lift.set_kinematic_target(V(20, 5, 0))
          many = threepp.InstancedMesh(threepp.SphereGeometry(0.2), threepp.MeshBasicMaterial(), 2)
          many.position.set(30, 1, 0)
          editor.scene().add(many)
          for i in range(2):
              many.set_matrix_at(i, threepp.Matrix4().make_translation(i, 2, 0))
          world.add_instanced(many)

          hung, held = crate(40, 5), crate(45, 5)
          hung_body, held_body = world.add(hung), world.add(held)
          weld = editor.create_joint(hung, None, V(40, 5, 0))
          params = threepp.Joint.Params()
          params.type, params.upper = threepp.Joint.Type.DISTANCE, 1.0
          tether = threepp.Joint(world, held_body, None, V(45, 5, 0), threepp.Quaternion(), params)
          steps = []
          before = world.on_pre_substep(lambda dt: steps.append(["before", editor.time.steps]))
          after = world.on_post_substep(lambda dt: steps.append(["after", editor.time.steps]))
          report("refused", [raised(call) for call in (
              threepp.PhysxWorld, lambda: world.add(hung), lambda: world.add(crate(50, 0, threepp.TorusGeometry())),
              lambda: editor.create_joint(hung_body, None, V()), lambda: editor.create_joint(find("Spawner"), None, V()),
              lambda: lift.add_force(V(1)), lambda: world.add(crate(55), 0), lambda: plain.add_impulse(V(math.nan)),
              lambda: editor.create_joint(hung, hung, V()), lambda: editor.create_joint(None, None, V()))])
          yield
          world.remove_substep_callback(before)
          world.remove_substep_callback(after)
          yield editor.wait(2)

          report("steps", steps)
          report("rest", plain.mass, find("Crate 1").position.y, drum.position.y, perched.position.y, find("Crate 20").position.y)
          report("slid", slider.linear_velocity.z)
          report("instances", [many.get_matrix_at(i).elements()[12:15] for i in range(2)], editor.raycast(V(31, 5, 0), V(0, -1, 0)).object is many)
          report("unlisted", editor.rigid_body_from_object(hung))
          report("joined", hung.position.y, weld.reaction_force.y, tether.position, tether.reaction()[0].y)
          report("released", weld.type, tether.type.name, weld.release(), weld.release(), weld.valid, raised(lambda: weld.position))
          world.remove(held_body)
          world.remove(plain)
          perched.set_pose(V(60, 3, 0))
          yield editor.wait(2)
          report("after", hung.position.y, held.position.y, find("Crate 15").position.x, perched.position)
          report("removed", raised(lambda: plain.position), raised(lambda: tether.position), editor.raycast(V(1, 5, 0), V(0, -1, 0)).object.name)
          world.set_gravity(V(0, 9.81, 0))
          yield editor.wait(0.5)
          report("risen", slider.linear_velocity.y)
`;

suite('physics: editor.world()', () => {
  let seen;
  suiteSetup(async () => {
    const run = await simulate([scripted('Spawner', SPAWNER)], 290);
    assert.deepEqual(run.errors, []);
    seen = run.reports;
  });

  test('a scene without bodies has a world, where spawned meshes fall, rest and are driven', () => {
    assertNear(seen.rest, [100, 0.25, 0.3, 2.25, 5], 0.01);
    assertNear([seen.slid, seen.risen], [1, 4.9], 0.2);
    assert.equal(seen.unlisted, null);
  });

  test('each instance of an instanced mesh is a body, and answers as the mesh', () => {
    assertNear(seen.instances[0], [0, -0.8, 0, 1, -0.8, 0], 0.01);
    assert.equal(seen.instances[1], true);
  });

  test('substep callbacks run round each step until they are removed', () => {
    assert.deepEqual(seen.steps, [
      ['before', 1],
      ['after', 2],
    ]);
  });

  test("a script's joints hold their load until they are released", () => {
    assertNear(seen.joined, [5, 1226.25, 1.025, 1226.25], 0.5);
    assert.deepEqual(seen.released, ['fixed', 'DISTANCE', true, false, false, 'RuntimeError']);
  });

  test('a removed body takes its joints along and leaves its mesh, and a pose is set at once', () => {
    assertNear(seen.after, [0.25, 3.975, 15, 60, 0.25, 0], 0.02);
    assert.deepEqual(seen.removed, ['RuntimeError', 'RuntimeError', 'Crate 0']);
  });

  test('what cannot be done raises', () => {
    assert.deepEqual(seen.refused, [...Array(6).fill('RuntimeError'), ...Array(4).fill('ValueError')]);
  });
});
