// Random runs of every kind of intent, and files with enough oddities to try them on.
import fc from 'fast-check';
import { UserError } from '../../core/errors';
import { clamped } from '../../core/model/components/fields';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { PROPERTY_GROUPS } from '../../core/model/properties';
import { textureIn } from '../../core/model/properties/texture';
import { RENDER_FIELDS } from '../../core/model/render';
import { copyOf } from '../../core/model/structure';
import { entity, floor, group, matrix, mesh, scene, sun, world } from '../support/scenes';
import { instanceOf, prefab, prefabChild } from './documents';

export const SEED = 20_260_817;

const SCRIPT = 'class Spin:\n    speed = 1.5\n';
const AWKWARD_TEXT = `Blåbær 漢字 🦊 "quoted" ]}, ${'long '.repeat(12)}C:\\`;

const oddScene = scene(
  [
    sun(),
    floor('body=static;future=1'),
    group('Shelf', [
      mesh('Café', [1, 2.5, -3], { matrix: matrix([1, 2.5, -3], [10, 20, 30], [1, 2, 0.5]), castShadow: true }),
      group('Drawer', [mesh('Marble', [0, 1e-7, 0], { geometry: 'ball', userData: {} })]),
    ]),
    mesh('Twin', [2, 0, 0], { userData: { scriptSource: SCRIPT, note: AWKWARD_TEXT } }),
    mesh('Twin', [3, 0, 0], { geometry: 'pill', visible: false }),
    { type: 'Mesh', geometry: 'cube', material: 'clay', position: [0, 1, 0], rotation: [0, 1, 0, 'ZYX'] },
    group('Chest', undefined, { threeppAsset: { path: 'chest.glb' } }),
    { uuid: 'id-smoke', type: 'Emitter', matrix: matrix(), ps: { rate: [1, { max: null }] }, children: [] },
  ],
  { vendor: { notes: [AWKWARD_TEXT] } },
);

const oddWorld = world(
  [
    entity('Café', [1, 2.5, -3], { userData: { physics: 'mass=2;future=1', note: AWKWARD_TEXT }, extra: [null] }),
    entity('Twin', [2, 0, 0], { userData: { scriptSource: SCRIPT }, tint: [1.12, 1, 1, 1] }),
    entity('Twin', [3, 0, 0], { id: undefined, userData: undefined }),
  ],
  {
    terrain: { width: 2, depth: 2, cellSize: 1, origin: [0, 0, 0], heights: [0, 0.5, 1, 0], layers: [] },
    lights: [{ id: 'l', name: 'Lamp', kind: 'point', position: [0, 3, 0], color: [1, 1, 1], intensity: 1, range: 9 }],
    water: [{ id: 'Pond', kind: 'box', center: [4, -0.5, 4], size: [2, 2, 2], surfaceHeight: 0.5 }],
    rivers: [{ id: 'Brook', controlPoints: [0, 1, 2].map((x) => [x, 0, x * x]), widths: [1, 2, 1], depth: 1 }],
  },
);

export const ODD_FILES = {
  scene: oddScene,
  'threepp scene': { ...oddScene, metadata: { version: 4.5, type: 'Object', generator: 'threepp.ObjectExporter' } },
  world: oddWorld,
  prefab: prefab('pen', [prefabChild('pôst', [1, 0, 0.5]), prefabChild('gate', [0, 0, 2], instanceOf('gate'))]),
};

export const coordinates = fc.integer({ min: -9000, max: 9000 }).map((n) => n / 1000);
const axes = fc.array(fc.option(coordinates), { minLength: 3, maxLength: 3 });
const vectors = fc.tuple(coordinates, coordinates, coordinates);
const someNodes = fc.array(fc.nat(), { minLength: 1, maxLength: 3 });
const words = fc.oneof(fc.string({ unit: 'binary', maxLength: 6 }), fc.constantFrom('', '\ud83e', AWKWARD_TEXT));
const component = fc.constantFrom('physics', 'script');
const onNode = (kind, rest = {}) => fc.record({ kind: fc.constant(kind), node: fc.nat(), ...rest });
const field = (key, name, value) => onNode('field', { component: fc.constant(key), field: fc.constant(name), value });

/** Its numbers pick a node, one of its settings and a value, which depend on the file as it then is. */
const picking = (kind) =>
  fc.record({ kind: fc.constant(kind), picks: fc.array(fc.nat(), { minLength: 4, maxLength: 4 }) });

const intents = fc.oneof(
  fc.record({ kind: fc.constant('add'), addable: fc.nat(), at: vectors }),
  onNode('rename', { name: words }),
  onNode('flag', { flag: fc.constantFrom('visible', 'castShadow', 'receiveShadow'), value: fc.boolean() }),
  onNode('transform', { change: fc.record({ position: axes }) }),
  onNode('transform', { change: fc.record({ position: axes, rotation: axes, scale: axes }, { requiredKeys: [] }) }),
  onNode('entry', {
    key: fc.constantFrom('note', 'kind', 'physics', '__proto__', 'clé', '7', ''),
    value: fc.option(fc.oneof(words, coordinates, fc.jsonValue({ maxDepth: 2 })), { nil: undefined, freq: 3 }),
  }),
  onNode('addComponent', { component, file: fc.constant('spin.py') }),
  onNode('removeComponent', { component }),
  fc.oneof(field('physics', 'mass', coordinates), field('script', 'speed', coordinates)),
  onNode('override', {
    part: fc.record({ i: fc.nat(1), name: fc.constant('Lid'), matrix: fc.constant(matrix()) }),
    change: fc.oneof(
      fc.constant('reset'),
      fc.record({ visible: fc.boolean() }),
      fc.record({ transform: fc.record({ scale: axes }) }),
    ),
  }),
  fc.record({ kind: fc.constantFrom('delete', 'duplicate', 'group', 'ungroup', 'insert'), nodes: someNodes }),
  fc.record({ kind: fc.constant('move'), nodes: someNodes, parent: fc.nat(), before: fc.nat() }),
  { weight: 4, arbitrary: picking('property') },
  { weight: 2, arbitrary: picking('image') },
  picking('makeUnique'),
  picking('render'),
);

/** Each gesture is one edit. Its intents name a node by a number that `perform` resolves. */
export const gestureRuns = fc.array(fc.array(intents, { minLength: 1, maxLength: 2 }), { minLength: 4, maxLength: 14 });

const oneOf = (items, n) => items[n % items.length];
const IMAGE_FILES = [undefined, 'data:image/png;base64,AAAA', 'data:image/jpeg;base64,BBBB', 'ciel/é.hdr'];

/** A value that the field takes. */
export function valueFor(field, n) {
  if (field.type === 'toggle') return n % 2 === 0;
  if (field.type === 'choice') return oneOf(Object.keys(field.options), n);
  if (field.type === 'color') return `#${(n % 0x1000000).toString(16).padStart(6, '0')}`;
  if (field.type === 'text') return `0 0; ${n % 7} 1; 0 2`;
  return clamped(field, field.type === 'integer' ? n % 9 : (n % 1500) / 1000);
}

function pickedIntent(format, nodes, { kind, picks: [which, setting, value, depth] }) {
  if (kind === 'render') {
    const [key, field] = oneOf(Object.entries(RENDER_FIELDS), setting);
    return { kind, node: format.root.handle, setting: key, value: valueFor(field, value) };
  }
  const places = (format.kind === 'scene' ? nodes : []).flatMap((node) =>
    PROPERTY_GROUPS.map((propertyGroup) => ({
      nodes: [node.handle],
      propertyGroup: propertyGroup.key,
      subject: propertyGroup.subjectOf(format, node, 0),
    })),
  );
  const slotsOf = ({ properties }) => Object.entries(properties).filter(([, { image }]) => image);
  const fitting = places.filter(({ subject }) => subject && (kind !== 'image' || slotsOf(subject).length));
  const { subject, ...address } = oneOf(fitting, which) ?? { nodes: [nodes[0].handle], propertyGroup: 'material' };
  if (!subject || kind === 'makeUnique') return { kind: 'makeUnique', ...address };
  if (kind === 'image') {
    const url = oneOf(IMAGE_FILES, value);
    return {
      kind,
      ...address,
      property: oneOf(slotsOf(subject).slice(0, 3), setting)[0],
      file: url && { name: 'é', url },
    };
  }
  const [texture, slot] = slotsOf(subject).find(([, one]) => depth % 2 && textureIn(subject, one)) ?? [];
  const { properties } = slot ? textureIn(subject, slot) : subject;
  const [property, field] = oneOf(Object.entries(properties), setting) ?? ['absent', { type: 'toggle' }];
  return { kind, ...address, texture, property, value: valueFor(field, value) };
}

/** The edit, or nothing if it was refused. */
export function perform(file, gesture, apply = applyIntents) {
  const { format } = file;
  const nodes = nodesUnder(format);
  const nodeAt = (n) => nodes[n % nodes.length];
  const resolve = (intent) => {
    if (intent.picks) return pickedIntent(format, nodes, intent);
    if (intent.kind === 'add')
      return { ...intent, addable: format.addables[intent.addable % format.addables.length].id };
    if (!intent.nodes) return { ...intent, node: nodeAt(intent.node).handle };
    const handles = intent.nodes.map((n) => nodeAt(n).handle);
    if (intent.kind === 'insert') return { kind: 'insert', content: file.copyOf?.(handles) ?? copyOf(format, handles) };
    if (intent.kind !== 'move') return { ...intent, nodes: handles };
    const parent = format.kind === 'scene' ? nodeAt(intent.parent) : format.root;
    const siblings = format.childrenOf(parent);
    const before = siblings[intent.before % (siblings.length + 1)]?.handle;
    return { ...intent, nodes: handles, parent: parent.handle, before };
  };
  try {
    return apply(file, gesture.map(resolve)).edit;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
