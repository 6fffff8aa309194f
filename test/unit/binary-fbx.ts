// Writes a whole binary FBX, of version 7400 or of 7500, whose offsets are twice as wide.
import { deflateSync } from 'node:zlib';

const bytesOf = (Values, values) => Buffer.from(Values.from(values).buffer);
const words = (...values) => bytesOf(Uint32Array, values);
const ARRAY_CODES = { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' };

function property(value) {
  const coded = (code, ...parts) => Buffer.concat([Buffer.from(code), ...parts]);
  if (typeof value === 'string') return coded('S', words(Buffer.byteLength(value)), Buffer.from(value));
  if (typeof value === 'bigint') return coded('L', bytesOf(BigInt64Array, [value]));
  if (typeof value === 'number') return coded('D', bytesOf(Float64Array, [value]));
  const packed = deflateSync(Buffer.from(value.buffer));
  return coded(ARRAY_CODES[value.constructor.name], words(value.length, 1, packed.length), packed);
}

/** @param records Each is a name, its properties, and perhaps the records inside it. */
export function binaryFbx(version, records) {
  const fields = (...values) => (version < 7500 ? words(...values) : bytesOf(BigUint64Array, values.map(BigInt)));
  const end = Buffer.concat([fields(0, 0, 0), Buffer.of(0)]);
  const list = (items, start) => {
    let written = Buffer.alloc(0);
    for (const [name, values, children] of items) {
      const properties = Buffer.concat(values.map(property));
      const inside = start + written.length + end.length + name.length + properties.length;
      const nested = children ? list(children, inside) : Buffer.alloc(0);
      const head = [fields(inside + nested.length, values.length, properties.length), Buffer.of(name.length)];
      written = Buffer.concat([written, ...head, Buffer.from(name), properties, nested]);
    }
    return Buffer.concat([written, end]);
  };
  const header = Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(version)]);
  const body = Buffer.concat([header, list(records, header.length), Buffer.alloc(16)]);
  return Buffer.concat([body, Buffer.alloc(16 - (body.length % 16) + 4), words(version), Buffer.alloc(136)]);
}

const SECOND = 46186158000n;

/** A square 200 units wide, 100 up, on one bone that rises by 300 in a second. The two are in a group if that is named. */
export function skinnedSquareFbx({ version = 7400, centimeters, upAxis = 1, group = '' }) {
  const settings = (...rows) => [
    'Properties70',
    [],
    rows.map(([name, type, ...values]) => ['P', [name, type, '', 'A', ...values]]),
  ];
  const object = (kind, id, name, type, ...children) => [kind, [id, `${name}\0\x01${kind}`, type], children];
  const identity = Float64Array.from({ length: 16 }, (_, i) => Number(i % 5 === 0));
  const parent = group ? 10n : 0n;
  const links = [
    [2n, parent],
    [3n, parent],
    [1n, 2n],
    [4n, 1n],
    [5n, 4n],
    [3n, 5n],
    [7n, 6n],
    [8n, 7n],
    ...(group ? [[10n, 0n]] : []),
  ];
  return binaryFbx(version, [
    [
      'GlobalSettings',
      [],
      [settings(['UpAxis', 'int', upAxis], ...(centimeters ? [['UnitScaleFactor', 'double', centimeters]] : []))],
    ],
    [
      'Objects',
      [],
      [
        object(
          'Geometry',
          1n,
          'Square',
          'Mesh',
          ['Vertices', [Float64Array.of(0, 100, 0, 200, 100, 0, 200, 300, 0, 0, 300, 0)]],
          ['PolygonVertexIndex', [Int32Array.of(0, 1, 2, -4)]],
        ),
        object('Model', 2n, 'Skin.001', 'Mesh', settings()),
        object('Model', 3n, 'mixamorig:Hips', 'LimbNode', settings(['Lcl Translation', 'Lcl Translation', 0, 0, 0])),
        ...(group ? [object('Model', 10n, group, 'Null', settings())] : []),
        object('Deformer', 4n, 'Skin', 'Skin', ['Version', [101]]),
        object(
          'Deformer',
          5n,
          'Hips',
          'Cluster',
          ['Indexes', [Int32Array.of(0, 1, 2, 3)]],
          ['Weights', [Float64Array.of(1, 1, 1, 1)]],
          ['Transform', [identity]],
          ['TransformLink', [identity]],
        ),
        object('AnimationStack', 6n, 'Rise', '', settings()),
        object('AnimationLayer', 7n, 'Base', '', settings()),
        object('AnimationCurveNode', 8n, 'T', '', settings()),
        object(
          'AnimationCurve',
          9n,
          '',
          '',
          ['KeyTime', [BigInt64Array.of(0n, SECOND)]],
          ['KeyValueFloat', [Float32Array.of(0, 300)]],
        ),
      ],
    ],
    [
      'Connections',
      [],
      [
        ...links.map((link) => ['C', ['OO', ...link]]),
        ['C', ['OP', 8n, 3n, 'Lcl Translation']],
        ['C', ['OP', 9n, 8n, 'd|Y']],
      ],
    ],
  ]);
}
