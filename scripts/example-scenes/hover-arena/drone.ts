// A quadcopter that faces -Z. Its meshes are one compound body.
import type { JsonObject } from '../../../core/document/json';
import type { Vec3 } from '../../../core/model/nodes/transform';
import type { Author } from '../author';

const ARM = 0.46;
const ROTORS = { 'Front Left': [-1, -1], 'Front Right': [1, -1], 'Rear Left': [-1, 1], 'Rear Right': [1, 1] } as const;

export function drone(author: Author, at: Vec3): JsonObject {
  const shell = author.material('Shell', 0xf2f4f8, { roughness: 0.4, emissive: 0xff2412, emissiveIntensity: 0 });
  const carbon = author.material('Carbon', 0x1c2029, { roughness: 0.5 });
  const orange = author.material('Safety Orange', 0xff6a1f, { roughness: 0.45 });
  const blur = author.material('Rotor Blur', 0xcfe4ff, { transparent: true, opacity: 0.25, depthWrite: false });
  const drum = (radius: number, height: number): string =>
    author.geometry('cylinder', { radiusTop: radius, radiusBottom: radius, height, radialSegments: 20 });
  const guard = author.geometry('torus', { radius: 0.32, tube: 0.035, radialSegments: 8, tubularSegments: 28 });
  const ball = author.geometry('sphere', { widthSegments: 20, heightSegments: 12 });

  const rotors = Object.entries(ROTORS).map(([name, [x, z]]) =>
    author.mesh(`${name} Motor`, drum(0.06, 0.14), carbon, {
      at: [ARM * x, 0.02, ARM * z],
      children: [
        author.mesh(`${name} Guard`, guard, z < 0 ? orange : shell, { at: [0, 0.05, 0], turn: [90, 0, 0] }),
        author.mesh(`${name} Rotor`, drum(0.28, 0.01), blur, { at: [0, 0.07, 0], keys: { castShadow: false } }),
      ],
    }),
  );
  return author.group(
    'Drone',
    [
      author.mesh('Hull', ball, shell, { scale: [0.44, 0.26, 0.8], script: 'hull.py' }),
      author.box('Tail Light', [0.16, 0.04, 0.06], author.glow('Tail Light', 0xff3b30, 4), { at: [0, 0.03, 0.37] }),
      ...[45, -45].map((yaw, i) => author.box(`Arm ${i + 1}`, [1.3, 0.04, 0.07], carbon, { turn: [0, yaw, 0] })),
      ...rotors,
      author.mesh('Lidar', drum(0.08, 0.1), carbon, {
        at: [0, 0.17, 0],
        // Near clears the guards, which reach 1.01 m.
        components: { sensor: { type: 'lidar', beams: 'vlp16', rate: 10, near: 1.1, far: 24 } },
      }),
    ],
    {
      at,
      script: 'pilot.py',
      components: { physics: { mass: 2, friction: 0.1 }, sensor: { type: 'imu', rate: 30, gyrodensity: 0.04 } },
    },
  );
}
