// What threepp's maths does that three.js cannot vouch for.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { sample } from '../support/places';
import { evaluate, outcomes } from './python-values';

/** Each key is Python, and its value is the `repr` or the error that a script gets. */
const assertGives = async (table, setup = '') => assert.deepEqual(await outcomes(Object.keys(table), setup), table);

async function assertAllRaise(kind, expressions, setup = '') {
  for (const [expression, outcome] of Object.entries<string>(await outcomes(expressions, setup))) {
    assert.ok(outcome.startsWith(`${kind}: `), `${expression} gave ${outcome}`);
  }
}

suite('Python maths', () => {
  test("values have threepp's defaults and argument names, and print with six digits", () =>
    assertGives({
      'Vector2(y=2), V(1, 2.5, 1 / 3), Vector4()': '(Vector2(0, 2), Vector3(1, 2.5, 0.333333), Vector4(0, 0, 0, 1))',
      'Euler(z=1), Euler().order.name, Q()': "(Euler(0, 0, 1), 'XYZ', Quaternion(0, 0, 0, 1))",
      'V(1).x, Vector4().set(1, 2, 3, w=4).w, clamp(value=5, low=0, high=3)': '(1.0, 4.0, 3.0)',
      'Color(), Color(hex=0xff0000), Color(style="lime")': '(Color(1, 1, 1), Color(1, 0, 0), Color(0, 1, 0))',
      'Color(0.5, b=0, g=2), Color(r=0, g=0, b=1).get_hex_string()': "(Color(0.5, 2, 0), '0000ff')",
      'Matrix4().make_translation(x=1, y=2, z=3)': '<Matrix4 1 0 0 1; 0 1 0 2; 0 0 1 3; 0 0 0 1>',
      'Box3().is_empty(), Box3(min=V(), max=V()).is_empty()': '(True, False)',
      '(c := Curve()).points, c.closed, c.curve_type.name, c.tension': "([], False, 'centripetal', 0.5)",
      'Curve.chordal is Curve.CurveType.chordal, Curve().arc_length_divisions': '(True, 200)',
    }));

  test('methods change the value and return it, even when it is its own argument; operators leave it alone', () =>
    assertGives({
      '(v := V(1, 2, 3)).add(v).lerp(v, 0.5).add_scaled_vector(v, 2) is v, v': '(True, Vector3(6, 12, 18))',
      'v + v, v - v, v * 2, v': '(Vector3(12, 24, 36), Vector3(0, 0, 0), Vector3(12, 24, 36), Vector3(6, 12, 18))',
      'v.cross(v) is v, v': '(True, Vector3(0, 0, 0))',
      '(q := Q()).slerp(q, 0.5).invert().normalize() is q': 'True',
      '(m := Matrix4()).make_scale(2, 2, 2).copy(m).invert().transpose() is m, m.determinant()': '(True, 0.125)',
      '(c := Color()).copy(0).lerp("white", 0.25) is c, c': '(True, Color(0.25, 0.25, 0.25))',
    }));

  test('vectors and colors compare by value and have no hash; the rest compare by identity', async () => {
    await assertGives({
      'V(1) == V(1), Vector2(1) == Vector2(1), Color(255) == Color("blue") == 255': '(True, True, True)',
      'V(1) == V(1 + 1e-9), V() == (0, 0, 0), V() == Vector2(), Color() == "?"': '(False, False, False, False)',
      'any(kind() == kind() for kind in (Vector4, Euler, Q, Matrix3, Matrix4, Box3, Curve))': 'False',
      'len({Vector4(), Euler(), Q(), Matrix4(), Box3()})': '5',
    });
    await assertAllRaise('TypeError', ['hash(V())', 'hash(Vector2())', 'hash(Color())']);
  });

  test('a wrong type is a TypeError that changes nothing, and an unknown name is an AttributeError', async () => {
    await assertGives({
      'V().add((1, 2, 3))': 'TypeError: expected Vector3, got tuple',
      'V(1, "2")': 'TypeError: expected a number, got str',
      'Color(1.0)': 'TypeError: expected int, got float',
      'Color().copy((1, 0, 0))': 'TypeError: expected Color, a hex number or CSS text, got tuple',
      'V().project(V())': 'TypeError: expected Camera, got Vector3',
      'Box3().set_from_object(None)': 'TypeError: expected Object3D, got NoneType',
    });
    const mistakes = `2 * v; -v; v / 2; v[0]; [*v]; v * v; v + 1; v.dot(Q()); v.set(9, 9, None); v.apply_quaternion(Euler());
      v.apply_matrix4(Matrix3()); Vector2() + v; Euler(v); Q().set_from_axis_angle(Q(), 1); Q().set_from_euler(v);
      m.make_scale(1, 1, "1"); m.make_translation(1, 1, "1"); m.make_rotation_x("1"); m.set_position(v);
      m.compose(v, Euler(), v); Color(1, 0); Color(None); Color(hex="red"); Color(style=1); Box3(v); Curve([(0, 0, 0)]);
      Curve([], False, "chordal"); Curve([v, v]).get_points(2.0); rand_int(0, 1.0); is_power_of_two(2.0); lerp(v, v, 1)`;
    await assertAllRaise('TypeError', mistakes.split(/;\s+/), 'v, m = V(1, 2, 3), Matrix4().make_scale(2, 2, 2)');
    assert.deepEqual(await evaluate('v, m.determinant()'), [[1, 2, 3], 8]);
    const kinds = 'Vector2 V Vector4 Euler Q Matrix3 Matrix4 Color Box3 Curve Clock'.split(' ');
    await assertAllRaise('AttributeError', ['V().lengthSq', ...kinds.map((kind) => `setattr(${kind}(), "typo", 1)`)]);
  });

  test('no zero raises ZeroDivisionError', () =>
    assertGives({
      'V().normalize(), Vector2().normalize()': '(Vector3(0, 0, 0), Vector2(0, 0))',
      'Q(0, 0, 0, 0).normalize()': 'Quaternion(0, 0, 0, 1)',
      'set((flat := Matrix4().make_scale(1, 0, 1).invert()).elements())': '{0.0}',
      'V(1, 1, 1).apply_matrix4(flat)': 'Vector3(nan, nan, nan)',
      'map_linear(0, 1, 1, 0, 1), euclidean_modulo(1, 0), euclidean_modulo(-1e-20, 1)': '(-inf, nan, 0.0)',
      '(dot := Curve([V(1), V(1)])).get_point_at(0.5), dot.get_tangent(0)': '(Vector3(1, 0, 0), Vector3(0, 0, 0))',
    }));

  test('what goes into a box, a matrix or a curve, and what comes out, is a copy', async () => {
    const setup = `
corner = V(1, 1, 1)
box, matrix, curve = Box3(V(), corner), Matrix4(), Curve([V(), corner])
corner.x = box.max().y = curve.points[1].y = matrix.elements()[0] = curve.get_lengths()[-1] = 9
Matrix4().copy(matrix).set_position(9, 9, 9)`;
    await assertGives(
      {
        'box.max(), curve.points[1]': '(Vector3(1, 1, 1), Vector3(1, 1, 1))',
        'matrix.elements() == Matrix4().elements(), round(curve.get_length() ** 2, 9)': '(True, 3.0)',
      },
      setup,
    );
  });

  test("a subclass that keeps its components elsewhere sees every write, and its copies don't", async () => {
    const setup = `
def live(kind, parts):
    store = dict.fromkeys(parts, 0.0)
    part = lambda name: property(lambda _: store[name], lambda _, value: store.update({name: value}))
    return type("Live", (kind,), {"__init__": lambda _: None, **{name: part(name) for name in parts}})(), store
(color, rgb), (vector, xyz), (pair, xy) = live(Color, "rgb"), live(V, "xyz"), live(Vector2, "xy")
color.set_style("red").lerp(0x0000ff, 0.25)
vector.set(1, 0, 0).cross(V(0, 2, 0)).apply_matrix4(Matrix4().make_translation(1, 0, 0))
pair.set(0, 5).normalize()
for value in color, vector, pair:
    for other in value.clone(), copy.copy(value), copy.deepcopy(value):
        other.copy(type(other)())
turn = Euler(1, 2, 3)
turn.order = RotationOrder.ZYX`;
    assert.deepEqual(await evaluate('rgb, xyz, xy, copy.copy(turn), copy.copy(turn).order.name', null, setup), [
      { r: 0.75, g: 0, b: 0.25 },
      { x: 1, y: 0, z: 2 },
      { x: 0, y: 1 },
      [1, 2, 3],
      'ZYX',
    ]);
  });

  test('colors are read as CSS allows them to be written, and other text is refused', async () => {
    const styles = ['#F80', ' #ff8800\n', '#f808', '#ff880080', 'RGB(255 136 0 / 50%)', 'hsla(-328deg, 100%, 50%, .5)'];
    assert.deepEqual(await evaluate('[*{Color(style).get_hex_string() for style in given}]', styles), ['ff8800']);
    await assertGives({
      'Color(2, -1, 0.5).get_hex_string(), Color(math.nan, math.inf, 0).get_hex_string()': "('ff00bc', '00ff00')",
      'Color("ornage")': `ValueError: 'ornage' is not a color; write one like "orange", "#ff8800" or "rgb(255, 136, 0)"`,
    });
    const wrong = ['', '#12345', '#ggg', 'rgb(1, 2)', 'rgb(1,,2,3)', 'rgb(a, b, c)', 'hsl(nan, 1%, 1%)'];
    await assertAllRaise(
      'ValueError',
      wrong.map((style) => `Color("${style}")`),
    );
  });

  test('a curve follows its fields at once, and says what is wrong with it', () =>
    assertGives(
      {
        'after("points", [V(), V(3), V(3, 4)]) > 7, after("curve_type", Curve.catmullrom) > 7': '(True, True)',
        'after("tension", 0), after("arc_length_divisions", 1)': '(7.0, 5.0)',
        'after("arc_length_divisions", 6), c.get_point(2), c.get_point_at(-1)':
          '(7.0, Vector3(3, 4, 0), Vector3(0, 0, 0))',
        'after("closed", True), c.get_point_at(1.25), c.get_point_at(-0.75)':
          '(12.0, Vector3(3, 0, 0), Vector3(3, 0, 0))',
        'c.get_points(0)': 'ValueError: a curve needs at least 1 division, not 0',
        'c.get_point_at(math.nan)': 'ValueError: a place on a curve must be a finite number, not nan',
        'Curve([V()]).get_length()': 'RuntimeError: a curve needs at least 2 points, and this one has 1',
      },
      `
c = Curve([V(), V(1)])
c.get_length()
def after(field, value):
    setattr(c, field, value)
    return round(c.get_length(), 6)`,
    ));

  test('the random functions cover their ranges, apart from the random module', async () => {
    await assertGives(
      {
        'sorted({rand_int(-1, 1) for _ in range(500)})': '[-1, 0, 1]',
        'floors(rand_float), floors(rand_float_range, 2, 4), floors(rand_float_spread, 4)':
          '([0], [2, 3], [-2, -1, 0, 1])',
        'after_seed(rand_float) == after_seed(rand_float)': 'False',
        'after_seed(lambda: (rand_float(), random.random())[1]) == after_seed(random.random)': 'True',
      },
      `
floors = lambda draw, *limits: sorted({math.floor(draw(*limits)) for _ in range(500)})
after_seed = lambda draw: random.seed(1) or draw()`,
    );
    const ids = await evaluate('[generate_uuid() for _ in range(50)]');
    assert.equal(new Set(ids).size, 50);
    for (const id of ids) assert.match(id, /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  });

  test('a clock starts at its first reading, adds up its deltas and holds still when stopped', () =>
    assertGives(
      {
        '(clock := Clock()).running, clock.get_delta(), clock.running': '(False, 0.0, True)',
        '0 < later(clock.get_delta) + later(clock.get_delta) == clock.elapsed_time': 'True',
        'clock.elapsed_time < later(clock.get_elapsed_time)': 'True',
        'clock.stop(), clock.elapsed_time == later(clock.get_elapsed_time), clock.running': '(None, True, False)',
        'clock.start(), clock.elapsed_time, clock.running': '(None, 0.0, True)',
        '(idle := Clock(auto_start=False)).get_delta(), later(idle.get_elapsed_time)': '(0.0, 0.0)',
      },
      `
def later(read):
    now = time.perf_counter()
    while time.perf_counter() == now:
        pass
    return read()`,
    ));

  test('to_numpy hands numpy the rows, and is an import error without it', async () => {
    const setup = `
sys.modules["numpy"] = types.SimpleNamespace(array=lambda rows, dtype: [rows[0], dtype])
handed = Matrix4().make_translation(7, 8, 9).to_numpy()
del sys.modules["numpy"]`;
    assert.deepEqual(await evaluate('handed', null, setup), [[1, 0, 0, 7], 'float32']);
    await assertAllRaise('ModuleNotFoundError', ['Matrix3().to_numpy()']);
  });

  test('colors, vectors and the curve give what the script-scene-api conformance scene expects', async function () {
    const lines = fs.readFileSync(sample(this, 'conformance/script-scene-api.expected'), 'utf8').split(/\r?\n/);
    const setup = `
track = Curve([V(-3, 0, 1.5), V(-1, 1, -1), V(1, 0, -1), V(3, 0, 1.5)])
turn = Q().set_from_axis_angle(V(0, 1, 0), 0.3)
place = track.get_point_at(0.3).apply_quaternion(turn) + V(0, 1, 0)`;
    const checks = {
      'linear-colour': 'Color(0x3366cc)',
      'euler-to-quaternion': 'Q().set_from_euler(Euler(0.3, 0.5, 0.7))',
      vector: 'V(1, 2, 3).cross(V(0, 1, 0)).normalize(), (V(1, 2, 3) * 2 - V(1, 1, 1)).length()',
      spline: 'track.get_length(), place, track.get_tangent_at(0.3).apply_quaternion(turn)',
    };
    for (const [name, expression] of Object.entries(checks)) {
      const [, , tolerance, ...wanted] = lines.find((line) => line.startsWith(`CHECK ${name} `)).split(' ');
      const got = (await evaluate(expression, null, setup)).flat();
      const isNear = (value, i) => Math.abs(got[i] - Number(value)) <= Number(tolerance.slice(1));
      assert.ok(wanted.length === got.length && wanted.every(isNear), `${name}: ${got.join(' ')}`);
    }
  });
});
