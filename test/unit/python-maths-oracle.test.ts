// Where threepp and three.js mean the same, three.js says what the answer is.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import * as T from 'three';
import { evaluate } from './python-values';

const SEED = 20260;
const { MathUtils } = T;

const between = (low, high) => fc.noBias(fc.integer({ min: low * 1000, max: high * 1000 })).map((n) => n / 1000);
const several = (count, part) => fc.array(part, { minLength: count, maxLength: count });
const [number, fraction] = [between(-5, 5), between(0, 1)];
const triple = several(3, number);
const turn = several(4, number).map((parts) => new T.Quaternion(...parts).normalize().toArray());

const V = (parts) => new T.Vector3(...parts);
const Q = (parts) => new T.Quaternion(...parts);
const flat = (value) => {
  if (Array.isArray(value)) return value.flatMap(flat);
  return value.toArray ? value.toArray() : [Number(value)];
};

/** Each key of `pairs` is Python, in which the keys of `inputs` are variables. Its value does the same in three.js. */
async function assertAgree(inputs, pairs, { setup = '', tolerance = 1e-9 } = {}) {
  const cases = fc.sample(fc.record(inputs), { seed: SEED, numRuns: 120 });
  for (const [expression, reference] of Object.entries<(names) => unknown>(pairs)) {
    const lambda = `lambda ${Object.keys(inputs).join(', ')}: (${expression})`;
    const answers = await evaluate(`[(${lambda})(**names) for names in given]`, cases, setup);
    cases.forEach((names, i) => {
      const [got, wanted] = [flat(answers[i]), flat(reference(names))];
      const isNear = (value, at) => Math.abs(got[at] - value) <= tolerance * Math.max(1, Math.abs(value));
      assert.ok(
        got.length === wanted.length && wanted.every(isNear),
        `${expression} with ${JSON.stringify(names)} gave ${got.join(' ')}, not ${wanted.join(' ')}`,
      );
    });
  }
}

suite(`Python maths agrees with three.js (seed ${SEED})`, () => {
  test('vectors', async () => {
    const V2 = ([x, y]) => new T.Vector2(x, y);
    await assertAgree(
      { a: triple, b: triple, s: number, q: turn },
      {
        'V(*a).add(V(*b)), V(*a) + V(*b)': ({ a, b }) => [V(a).add(V(b)), V(a).add(V(b))],
        'V(*a).sub(V(*b)), V(*a) - V(*b)': ({ a, b }) => [V(a).sub(V(b)), V(a).sub(V(b))],
        'V(*a).multiply_scalar(s), V(*a) * s': ({ a, s }) => [V(a).multiplyScalar(s), V(a).multiplyScalar(s)],
        'V(*a).add_scaled_vector(V(*b), s)': ({ a, b, s }) => V(a).addScaledVector(V(b), s),
        'V(*a).cross(V(*b)), V(*a).lerp(V(*b), s)': ({ a, b, s }) => [V(a).cross(V(b)), V(a).lerp(V(b), s)],
        'V(*a).normalize(), V(*a).negate()': ({ a }) => [V(a).normalize(), V(a).negate()],
        'V(*a).length(), V(*a).length_sq()': ({ a }) => [V(a).length(), V(a).lengthSq()],
        'V(*a).dot(V(*b)), V(*a).distance_to(V(*b))': ({ a, b }) => [V(a).dot(V(b)), V(a).distanceTo(V(b))],
        'V(*a).apply_quaternion(Q(*q))': ({ a, q }) => V(a).applyQuaternion(Q(q)),
        'V2(a) + V2(b), V2(a) - V2(b)': ({ a, b }) => [V2(a).add(V2(b)), V2(a).sub(V2(b))],
        'V2(a).copy(V2(b) * s).multiply_scalar(s)': ({ b, s }) => V2(b).multiplyScalar(s * s),
        'V2(a).normalize(), V2(a).length()': ({ a }) => [V2(a).normalize(), V2(a).length()],
        'V2(a).dot(V2(b)), V2(a).distance_to(V2(b))': ({ a, b }) => [V2(a).dot(V2(b)), V2(a).distanceTo(V2(b))],
      },
      { setup: 'V2 = lambda parts: Vector2(*parts[:2])' },
    );
  });

  test('rotations, in all six orders', async () => {
    await assertAgree(
      { a: triple, p: turn, q: turn, t: fraction, order: fc.constantFrom('XYZ', 'YZX', 'ZXY', 'XZY', 'YXZ', 'ZYX') },
      {
        'Q().set_from_euler(euler(a, order))': ({ a, order }) => Q([]).setFromEuler(new T.Euler(...a, order)),
        'Q().set_from_axis_angle(V(*a).normalize(), t * 9)': ({ a, t }) =>
          Q([]).setFromAxisAngle(V(a).normalize(), t * 9),
        'Q(*a, t).normalize(), Q(*q).invert()': ({ a, t, q }) => [Q([...a, t]).normalize(), Q(q).invert()],
        'Q(*p).slerp(Q(*q), t), Q(*p).slerp(Q(*p), t)': ({ p, q, t }) => [Q(p).slerp(Q(q), t), p],
      },
      { setup: 'def euler(a, order):\n  e = Euler(*a)\n  e.order = RotationOrder[order]\n  return e' },
    );
  });

  test('matrices, projective ones included', async () => {
    const M = (cells = new T.Matrix4().elements) => new T.Matrix4().fromArray(cells);
    await assertAgree(
      { m: several(16, number), a: triple, b: triple, q: turn, s: number },
      {
        'M(m).invert(), M(m).transpose()': ({ m }) => [M(m).invert(), M(m).transpose()],
        'M(m).determinant(), M(m).identity()': ({ m }) => [M(m).determinant(), M()],
        'Matrix4().copy(M(m)).set_position(*a)': ({ m, a }) => M(m).setPosition(V(a)),
        'M(m).make_translation(*a), M(m).make_scale(*a)': ({ a }) => [M().makeTranslation(V(a)), M().makeScale(...a)],
        'M(m).make_rotation_x(s)': ({ s }) => M().makeRotationX(s),
        'M(m).make_rotation_y(s)': ({ s }) => M().makeRotationY(s),
        'M(m).make_rotation_z(s)': ({ s }) => M().makeRotationZ(s),
        'M(m).compose(V(*a), Q(*q), V(*b))': ({ a, q, b }) => M().compose(V(a), Q(q), V(b)),
        'V(*a).apply_matrix4(M(m))': ({ a, m }) => V(a).applyMatrix4(M(m)),
        'Matrix3().invert().transpose(), Matrix3().determinant()': () => [new T.Matrix3(), 1],
      },
      { setup: 'from threepp._matrices import matrix_from as M' },
    );
  });

  test("projecting through a camera's matrices", async () => {
    const cameraAt = ({ at, q }) => {
      const camera = new T.PerspectiveCamera(50, 1.5, 0.1, 100);
      camera.position.copy(V(at));
      camera.quaternion.copy(Q(q));
      camera.updateMatrixWorld();
      return camera;
    };
    const view = fc.record({ at: triple, q: turn }).map((pose) => {
      const { matrixWorld, matrixWorldInverse, projectionMatrix, projectionMatrixInverse } = cameraAt(pose);
      return { pose, matrices: [matrixWorld, matrixWorldInverse, projectionMatrix, projectionMatrixInverse].map(flat) };
    });
    const setup = `
from threepp._matrices import matrix_from
def camera(view):
    names = "matrix_world", "matrix_world_inverse", "projection_matrix", "projection_matrix_inverse"
    return type("Camera", (), dict(zip(names, map(matrix_from, view["matrices"]))))()`;
    await assertAgree(
      { a: triple, view },
      {
        'V(*a).project(camera(view))': ({ a, view }) => V(a).project(cameraAt(view.pose)),
        'V(*a).unproject(camera(view))': ({ a, view }) => V(a).unproject(cameraAt(view.pose)),
      },
      { setup },
    );
  });

  test('boxes, empty ones included', async () => {
    const box = ({ a, b }) => new T.Box3(V(a), V(b));
    await assertAgree(
      { a: several(3, between(-5, 1)), b: several(3, between(-1, 5)), p: several(3, between(-2, 2)) },
      {
        'box(a, b).min(), box(a, b).max(), box(a, b).is_empty()': (c) => [c.a, c.b, box(c).isEmpty()],
        'box(a, b).get_center(), box(a, b).get_size()': (c) => [box(c).getCenter(V([])), box(c).getSize(V([]))],
        '[box(a, b).contains_point(V(*at)) for at in (p, a, b)]': (c) =>
          [c.p, c.a, c.b].map((at) => box(c).containsPoint(V(at))),
      },
      { setup: 'box = lambda a, b: Box3(V(*a), V(*b))' },
    );
  });

  test('colors, from numbers and from CSS text', async () => {
    const upTo = (max) => fc.noBias(fc.nat(max));
    const digits = (count) => upTo(16 ** count - 1).map((n) => `#${n.toString(16).padStart(count, '0')}`);
    const style = fc.oneof(
      digits(3),
      digits(6),
      several(3, upTo(300)).map((parts) => `rgb(${parts.join(', ')})`),
      several(3, upTo(100)).map((parts) => `rgba(${parts.join('%,')}%,1)`),
      fc.tuple(upTo(720), upTo(100), upTo(100)).map(([h, s, l]) => `hsl(${h}, ${s}%, ${l}%)`),
    );
    await assertAgree(
      { hex: upTo(0xffffff), style, t: fraction },
      {
        'Color(hex), Color(style)': ({ hex, style }) => [new T.Color(hex), new T.Color(style)],
        'Color(hex).lerp(style, t)': ({ hex, style, t }) => new T.Color(hex).lerp(new T.Color(style), t),
        'Color(hex).get_hex()': ({ hex }) => hex,
      },
      { tolerance: 1e-8 },
    );
    const names = await evaluate('{name: Color(name).get_hex() for name in given}', Object.keys(T.Color.NAMES));
    assert.deepEqual(names, T.Color.NAMES);
    assert.ok(await evaluate('all(Color(byte * 0x010101).get_hex() == byte * 0x010101 for byte in range(256))'));
  });

  test('the functions on numbers', async () => {
    await assertAgree(
      { a: number, b: number, c: number, t: fraction, n: fc.integer({ min: -2, max: 33 }) },
      {
        'deg_to_rad(a), rad_to_deg(a)': ({ a }) => [MathUtils.degToRad(a), MathUtils.radToDeg(a)],
        'clamp(a, -2, t), lerp(a, b, c)': ({ a, b, c, t }) => [MathUtils.clamp(a, -2, t), MathUtils.lerp(a, b, c)],
        'inverse_lerp(a, b, c), inverse_lerp(a, a, c)': ({ a, b, c }) => [MathUtils.inverseLerp(a, b, c), 0],
        'map_linear(a, b, 7, c, t)': ({ a, b, c, t }) => MathUtils.mapLinear(a, b, 7, c, t),
        'damp(a, b, 4, t)': ({ a, b, t }) => MathUtils.damp(a, b, 4, t),
        'euclidean_modulo(a, b)': ({ a, b }) => MathUtils.euclideanModulo(a, b),
        'is_power_of_two(n)': ({ n }) => MathUtils.isPowerOfTwo(n),
      },
    );
  });

  test('curves of each type, open and closed, with points that repeat', async () => {
    const points = fc
      .tuple(fc.array(triple, { minLength: 2, maxLength: 6 }), fc.nat(15))
      .map(([list, at]) => (at < list.length ? list.toSpliced(at, 0, list[at]) : list));
    const kind = fc.constantFrom('centripetal', 'chordal', 'catmullrom');
    const shape = fc.tuple(points, fc.boolean(), kind, between(0.1, 1));
    await assertAgree(
      { shape, t: fraction },
      {
        [`(c := curve(*shape)).get_point(t), c.get_point_at(t), c.get_points(), c.get_spaced_points(7),
          c.get_length(), c.get_lengths(), c.get_tangent(t), c.get_tangent_at(t), c.get_tangent(0), c.get_tangent(1)`]:
          ({ shape: [list, ...rest], t }) => {
            const c = new T.CatmullRomCurve3(list.map(V), ...rest);
            const places = [c.getPoint(t), c.getPointAt(t), c.getPoints(), c.getSpacedPoints(7)];
            const tangents = [c.getTangent(t), c.getTangentAt(t), c.getTangent(0), c.getTangent(1)];
            return [places, c.getLength(), c.getLengths(), tangents];
          },
      },
      {
        setup: 'curve = lambda ps, closed, kind, s: Curve([V(*p) for p in ps], closed, Curve.CurveType[kind], s)',
        tolerance: 1e-6,
      },
    );
  });
});
