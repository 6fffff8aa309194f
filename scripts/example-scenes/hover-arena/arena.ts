// Hover Arena: the course, which is placed by hand, and the night round it. grounds.py generates the rest.
import type { JsonObject } from '../../../core/document/json';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { random } from '../../example-world/noise';
import type { Author } from '../author';
import { drone } from './drone';

const SKY = 0x2a2d62;
const RING_RADIUS = 1.9;
const STATIC = { physics: { body: 'static' } };
// prettier-ignore
const RINGS: Vec3[] = [[0, 2.2, 13], [-5, 3, 4], [4.5, 4, -5], [-4, 5, -14], [3, 3, -22]];

export function hoverArena(author: Author): JsonObject {
  const keys = { color: 0x9fb0ff, groundColor: 0x4a3560, intensity: 1.3 };
  return author.node('Scene', 'Hover Arena', {
    userData: {
      editorView: '0,4.6,29@0,2.2,22',
      editorFollow: 'Drone',
      render: 'tonemap=neutral;bloom=0.35',
      generatorSource: author.readSource('grounds.py'),
    },
    keys: { background: SKY, fog: { type: 'Fog', color: SKY, near: 25, far: 150 } },
    children: [
      author.sun([-22, 34, 16], 0xffd9c0, 2, 40),
      author.node('HemisphereLight', 'Sky', { at: [0, 30, 0], keys }),
      drone(author, [0, 2.2, 22]),
      author.group(
        'Course',
        RINGS.map((at, i) => ring(author, at, i + 1)),
      ),
      ...[launchPad(author), tower(author), mountains(author)],
    ],
  });
}

function ring(author: Author, at: Vec3, number: number): JsonObject {
  const glow = author.glow('Ring', 0x22d8ff, 1.8);
  const torus = author.geometry('torus', { radius: RING_RADIUS, tube: 0.1, radialSegments: 8 });
  // Well inside the torus, so that brushing past the outside scores nothing.
  const hole = author.geometry('box', { width: 2.3, height: 2.3, depth: 0.2 });
  return author.mesh(`Ring ${number}`, torus, glow, {
    at,
    components: STATIC,
    children: [
      author.mesh(`Ring ${number} Hole`, hole, glow, {
        keys: { visible: false },
        components: { physics: { body: 'static', trigger: true } },
        script: 'ring.py',
      }),
      author.mesh(`Ring ${number} Label`, undefined, author.glow('Label', 0xffffff, 0.6), {
        at: [0, RING_RADIUS + 0.5, 0],
        components: { text: { text: String(number), size: 0.45, depth: 0, curveSegments: 3 } },
        keys: { castShadow: false },
      }),
    ],
  });
}

function launchPad(author: Author): JsonObject {
  const rim = author.geometry('ring', { innerRadius: 1.5, outerRadius: 1.6, thetaSegments: 48 });
  const flat = { turn: [-90, 0, 0] as Vec3, keys: { castShadow: false } };
  return author.mesh('Launch Pad', author.geometry('circle', { radius: 1.8 }), author.material('Pad', 0x3b4675), {
    ...flat,
    at: [0, 0.02, 22],
    children: [
      author.mesh('Pad Rim', rim, author.glow('Pad Rim', 0xffb52e, 0.8), { at: [0, 0, 0.01], keys: flat.keys }),
    ],
  });
}

function tower(author: Author): JsonObject {
  const glow = author.glow('Beacon', 0x4f7dff, 4);
  const mast = author.geometry('cylinder', { radiusTop: 0.35, radiusBottom: 1.5, height: 7, radialSegments: 6 });
  const halo = (radius: number): string => author.geometry('torus', { radius, tube: 0.06, radialSegments: 6 });
  return author.mesh('Tower', mast, author.material('Tower', 0x8792c0, { flatShading: true }), {
    at: [0, 3.5, -29],
    components: STATIC,
    children: [
      author.mesh('Beacon', author.geometry('octahedron', { radius: 1.1 }), glow, {
        at: [0, 5.3, 0],
        scale: [1, 1.5, 1],
        script: 'scoreboard.py',
      }),
      ...[1.5, 1.2, 0.9].map((radius, i) =>
        author.mesh(`Halo ${i + 1}`, halo(radius), glow, { at: [0, 0.4 + 1.2 * i, 0], turn: [90, 0, 0] }),
      ),
    ],
  });
}

function mountains(author: Author): JsonObject {
  const rock = author.material('Rock', 0x232852, { flatShading: true });
  const cone = author.geometry('cone', { radius: 1, radialSegments: 5 });
  const keys = { castShadow: false, receiveShadow: false };
  const peaks = Array.from({ length: 26 }, (_, i) => {
    const [angle, far, height] = [(2 * Math.PI * i) / 26, 80 + 25 * random(i, 1), 12 + 14 * random(i, 2)];
    const at: Vec3 = [far * Math.sin(angle), height / 2 - 1, far * Math.cos(angle)];
    return author.mesh(`Peak ${i + 1}`, cone, rock, {
      at,
      turn: [0, 72 * random(i, 3), 0],
      scale: [22, height, 22],
      keys,
    });
  });
  const plain = author.box('Plain', [400, 1, 400], rock, { at: [0, -0.6, 0], components: STATIC, keys });
  return author.group('Mountains', [plain, ...peaks]);
}
