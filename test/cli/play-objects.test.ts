import assert from 'node:assert/strict';
import { group, mesh, python, scene, sun } from '../support/scenes';
import { assertNear, play, scripted } from './playing';
import { assertExit } from './shell';

/** Each is the body of one script's `start`. They share a run, because Python takes a while to start. */
const PROBES = {
  kinds: python`
    crate, other = find("Crate"), find("Other")
    report("kinds", [type(each).__name__ for each in (editor.scene(), crate, find("Sun"), obj, crate.geometry, crate.material)])
    report("identity", crate is find("Crate"), crate.material is other.material, crate.material.map, isinstance(crate, T.Object3D))
  `,
  tree: python`
    a, b, c = T.Group(), T.Mesh(), T.Object3D()
    a.name, b.name, c.name = "a", "b", "c"
    a.add(b, c)
    b.add(a, b)
    before = find("b")
    obj.add(a)
    a.position.x, b.position.y = 1, 2
    seen = []
    a.traverse(lambda each: seen.append(each.name))
    report("tree", before, find("b") is b, a.parent is obj, seen, b.get_world_position())
    c.add(find("Moved"))
    a.remove(c)
    b.remove(a)
    report("removed", find("Moved"), c.parent, c.children[0].name, [each.name for each in a.children])
    a.clear()
    a.remove_from_parent()
    report("cleared", a.children, b.parent, obj.children)
  `,
  clone: python`
    pair = find("Pair")
    pair.position.z = 4
    pair.set_user_data("added", "é")
    twin = pair.clone()
    twin.set_user_data("note", "")
    leaf = twin.children[0]
    report("clone", twin.name, twin.parent, twin.position, twin.uuid != pair.uuid, type(leaf).__name__, leaf.material is find("Leaf").material)
    report("user data", [each.get_user_data(key) for each in (pair, twin) for key in ("note", "added")], pair.clone(False).children)
    lamp = T.PointLight()
    lamp.copy(T.PointLight("red", 3, 7))
    report("copy", lamp.color.get_hex(), lamp.intensity, lamp.distance)
  `,
  materials: python`
    m = T.MeshPhysicalMaterial()
    report("material defaults", m.color.get_hex(), m.roughness, m.metalness, m.emissive.get_hex(), m.side.name, m.ior, m.transparent)
    held, given = m.color, T.Color(0x102030)
    m.color = given
    given.set_hex(0)
    first = held.get_hex()
    held.set_style("orange")
    m.map = T.Texture()
    m.map.repeat.set(2, 3)
    m.map.wrap_s = T.TextureWrapping.Repeat
    report("material", first, m.color.get_hex(), m.map.repeat, m.map.wrap_s.name)
    report("mistakes", [raised(action) for action in (
        lambda: setattr(m, "colour", 1), lambda: setattr(m, "opacity", "1"), lambda: setattr(m, "side", 2),
        lambda: setattr(find("Crate"), "material", m), lambda: T.MeshBasicMaterial(color=1), lambda: T.BoxGeometry(1, 1, 1, 2.0),
        lambda: T.SphereGeometry(1, 9999, 9999), lambda: T.BoxGeometry(math.nan), lambda: obj.add(None), lambda: editor.add(T.Group()),
        lambda: T.ConvexGeometry([]), lambda: editor.draw_axes(None), lambda: editor.draw_point(V(), 1, []),
    )])
  `,
  fields: python`
    # Every field of every class must be one that three.js has, or it would change nothing.
    from threepp._bridge import Link
    from threepp._fields import Choice, Field, Pair, Slot, Tint, Triple, Undrawn
    from threepp._object_ref import ObjectRef
    missing, count = [], 0
    for kind in [each for each in vars(T).values() if isinstance(each, type) and issubclass(each, ObjectRef)]:
        if raised(kind) == "TypeError":
            continue
        thing = kind()
        for name in dir(kind):
            field = getattr(kind, name)
            if isinstance(field, Field):
                setattr(thing, name, getattr(thing, name))
                part = ".r" if isinstance(field, Tint) else ".x" if isinstance(field, Pair | Triple) else ""
                fresh = kind()
                count += 1
                if not isinstance(field, Slot | Undrawn) and Link.host.read(fresh._id, field.key + part) is None:
                    missing.append(f"{kind.__name__}.{name}")
    report("fields", missing, count > 400)
  `,
  geometries: python`
    count = lambda g: len(g.get_attribute("position"))
    size = lambda g: T.Box3().set_from_object(T.Mesh(g)).get_size()
    report("segments", [count(kind()) for kind in (T.SphereGeometry, T.CircleGeometry, T.TorusGeometry, T.RingGeometry)])
    report("sizes", size(T.CapsuleGeometry()), size(T.BoxGeometry(depth=3).rotate_y(math.pi / 2).scale(2, 1, 1)), T.CapsuleGeometry(length=3).length)
    g = T.BufferGeometry().set_attribute("position", [(0, 0, 0), (1, 0, 0), (0, 1, 0)]).update_attribute("position", [(0.5, 0, 0)])
    g.compute_vertex_normals()
    report("buffer", g.attribute_names(), g.get_attribute("position")[:2], g.get_attribute("normal")[0], g.get_index(), g.get_attribute("uv"))
    report("bad rows", raised(lambda: g.set_attribute("uv", [(1, 2), (1,)])), raised(lambda: g.update_attribute("position", [(0, 0, 0)] * 4)))
    hull = T.ConvexGeometry([V(), V(1, 0, 0), V(0, 1, 0), V(0, 0, 1), V(0.1, 0.1, 0.1)])
    report("hull", count(hull), hull.contains_point(V(0.2, 0.2, 0.2)), hull.contains_point(V(0.5, 0.5, 0.5)))
    grid = T.PlaneGeometry(1, 1, 10, 10)
    twice = T.merge_buffer_geometries([grid, grid])
    report("derived", count(twice), count(T.merge_vertices(twice)), len(T.simplify_geometry(grid, 0.25).get_index()) <= 150)
  `,
  instances: python`
    field = T.InstancedMesh(T.BoxGeometry(), T.MeshStandardMaterial(), 3)
    field.set_matrix_at(2, T.Matrix4().make_translation(5, 0, 0))
    reach = T.Box3().set_from_object(field).max().x
    twin = field.clone()
    field.set_count(9)
    report("instances", reach, field.count, twin.get_matrix_at(2).elements()[12], raised(lambda: field.set_color_at(3, "red")))
  `,
  optics: python`
    camera, spot = T.PerspectiveCamera(fov=90), T.SpotLight()
    camera.position.set(5, 0, 0)
    camera.look_at(0, 0, 0)
    edge = V(0, 5, 0).project(camera)
    camera.set_focal_length(50)
    spot.set_target(obj)
    report("optics", camera.get_world_direction(), edge.x, edge.y, camera.get_focal_length(), spot.angle, spot.decay)
    editor.scene().background = 0x336699
    report("target", spot.get_target() is obj, editor.scene().background.color().get_hex())
  `,
  turns: python`
    angles, turn = obj.rotation, obj.quaternion
    angles.y = 4
    first = [turn.y, obj.get_world_quaternion().y, angles.y]
    turn.set(0, 0, 0.6, 0.8)
    angles.x = 0.5
    second = [angles.z, obj.get_world_quaternion().x]
    turn.x, turn.y, turn.z, turn.w = 0.6, 0, 0, 0.8
    third = [obj.get_world_quaternion().x, angles.x, angles.z]
    angles.set(0, 0, 0)
    report("turns", first, second, third, obj.get_world_quaternion().w)
  `,
  frozen: python`
    obj.matrix_auto_update = False
    obj.position.x = 2
    before = obj.get_world_position().x
    obj.update_matrix()
    report("frozen", before, obj.get_world_position().x)
  `,
  crowd: python`
    held = find("Crate").position
    crowd = [T.Object3D() for _ in range(2000)]
    for i, each in enumerate(crowd):
        each.position.x = i
    held.y = 9
    report("crowd", crowd[3].get_world_position().x, crowd[-1].get_world_position().x, find("Crate").get_world_position().y)
  `,
};

const CHURN = python`
  import gc
  class Churn:
      def start(self, obj):
          self.ids, self.kept = set(), threepp.Mesh().position.set(1, 2, 3)
          obj.add(threepp.Mesh())
          obj.children[0].name = "forgotten"
      def update(self, dt):
          for _ in range(10):
              shot = threepp.Mesh(threepp.BoxGeometry())
              editor.scene().add(shot)
              self.ids.add(shot.id)
              shot.remove_from_parent()
          gc.collect()
      def stop(self):
          report("churn", len(self.ids), self.kept, type(find("forgotten").material).__name__)
`;

suite('play: objects, materials and geometries', () => {
  let seen;
  suiteSetup(async () => {
    const probes = Object.entries(PROBES).map(([name, body]) =>
      scripted(name, `T = threepp\nclass A:\n  def start(self, obj):\n${body.replace(/^/gm, '    ')}\n`),
    );
    const pair = group('Pair', [mesh('Leaf', [0, 0, 0])], { userData: { note: 'kept' } });
    const nodes = [sun(), mesh('Crate', [0, 0, 0]), mesh('Other', [0, 0, 0]), mesh('Moved', [0, 0, 0]), pair];
    const result = await play(scene([...nodes, ...probes, scripted('Churn', CHURN)]), [
      '--frames=12',
      '--script-timeout=60',
    ]);
    assertExit(result, 0);
    seen = result.reports;
  });

  test("the scene's nodes arrive as their own classes, and always as the same object", () => {
    assert.deepEqual(seen.kinds, ['Scene', 'Mesh', 'DirectionalLight', 'Group', 'BoxGeometry', 'MeshStandardMaterial']);
    assert.deepEqual(seen.identity, [true, true, null, true]);
  });

  test('a script builds, rearranges and removes objects, and cannot make a cycle', () => {
    assert.deepEqual(seen.tree, [null, true, true, ['a', 'b', 'c'], [1, 2, 0]]);
    assert.deepEqual(seen.removed, [null, null, 'Moved', ['b']]);
    assert.deepEqual(seen.cleared, [[], null, []]);
  });

  test('a clone shares materials, and has its own uuid and user data', () => {
    assert.deepEqual(seen.clone, ['Pair', null, [0, 0, 4], true, 'Mesh', true]);
    assert.deepEqual(seen['user data'], [['kept', 'é', null, 'é'], []]);
    assert.deepEqual(seen.copy, [0xff0000, 3, 7]);
  });

  test("a material's color is live, and assigning one copies it", () => {
    assert.deepEqual(seen['material defaults'], [0xffffff, 1, 0, 0, 'Front', 1.5, false]);
    assert.deepEqual(seen.material, [0x102030, 0xffa500, [2, 3], 'Repeat']);
  });

  test('every field of every class reaches three.js', () => assert.deepEqual(seen.fields, [[], true]));

  test("a mistake raises one of Python's own errors", () => {
    const kinds = 'Attribute Type Type Attribute Type Type Value Value Type Runtime Runtime Runtime Runtime';
    assert.deepEqual(
      seen.mistakes,
      kinds.split(' ').map((kind) => `${kind}Error`),
    );
    assert.deepEqual(seen['bad rows'], ['RuntimeError', 'RuntimeError']);
  });

  test("geometries have threepp's defaults, and can be reshaped, merged and simplified", () => {
    assert.deepEqual(seen.segments, [17 * 13, 18, 21 * 65, 17 * 3]);
    assertNear(seen.sizes, [1, 2, 1, 6, 1, 1, 3]);
    assert.deepEqual(seen.buffer[0], ['normal', 'position']);
    assertNear(seen.buffer.slice(1, 3), [0.5, 0, 0, 1, 0, 0, 0, 0, 1]);
    assert.deepEqual(
      [seen.buffer.slice(3), seen.hull, seen.derived],
      [
        [null, null],
        [12, true, false],
        [242, 121, true],
      ],
    );
  });

  test('instances count in bounds and clones at once', () =>
    assert.deepEqual(seen.instances, [5.5, 3, 5, 'IndexError']));

  test('a camera looks along -Z and projects, and a light keeps its target', () => {
    assertNear(seen.optics, [-1, 0, 0, 0, 1, 50, Math.PI / 3, 1]);
    assert.deepEqual(seen.target, [true, 0x336699]);
  });

  test('whichever of the angles and the quaternion was written last is the rotation', () => {
    const [angle, half] = [2 * Math.asin(0.6), Math.sin(2)];
    assertNear(seen.turns, [half, half, 4, angle, 0.8 * Math.sin(0.25), 0.6, angle, 0, 1]);
  });

  test('without matrix_auto_update a move waits for update_matrix', () => assert.deepEqual(seen.frozen, [0, 2]));

  test('a held position stays live when thousands of objects are made', () =>
    assert.deepEqual(seen.crowd, [3, 1999, 9]));

  test('objects that a script drops are freed, and those in the scene or still held are not', () => {
    assert.ok(seen.churn[0] < 60, `${seen.churn[0]} places for 120 objects`);
    assert.deepEqual(seen.churn.slice(1), [[1, 2, 3], 'MeshBasicMaterial']);
  });
});
