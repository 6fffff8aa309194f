// Lays out the island, and writes its project into the working folder.
import fs from 'node:fs';
import path from 'node:path';
import { toUtf8 } from '../../core/document/bytes';
import type { JsonObject } from '../../core/document/json';
import { detectStyle, writeValue } from '../../core/document/text-style';
import type { Vec3 } from '../../core/model/nodes/transform';
import { BOX_REF, newEntity } from '../../core/model/world-format/entities';
import { cellOf, heightAt, sampleGrid, toMillimeter } from '../../core/model/world-format/terrain';
import { fromPath, island, LAYERS, RIVER, SEABED, textureOf } from './ground';
import { glbOf, MODELS } from './models';
import { noise, random } from './noise';

const SAILS = `class Sails:
    speed = 0.6

    def start(self, obj):
        self.obj = obj

    def update(self, dt: float):
        self.obj.rotate_z(self.speed * dt)
`;
const BOAT = `import math


class Boat:
    def start(self, obj):
        self.obj = obj
        self.time = 0.0

    def update(self, dt: float):
        self.time += dt
        self.obj.position.y = 0.1 * math.sin(1.5 * self.time)
`;

const terrain = island();
const entities: JsonObject[] = [];
const on = (x: number, z: number, lift = 0): Vec3 => [x, heightAt(terrain, x, z) + lift, z].map(toMillimeter) as Vec3;

function thing(model: string, position: Vec3, yaw = 0, size = 1): JsonObject {
  const source = model in MODELS ? { modelRef: `assets/models/${model}.glb` } : { prefabRef: model };
  const scale = [size, size, size].map(toMillimeter) as Vec3;
  return newEntity(source, { position, rotation: [0, toMillimeter(yaw), 0], scale });
}

function place(name: string, entity: JsonObject, rest: JsonObject = {}): void {
  const namesakes = entities.filter((other) => (other.name as string).replace(/ \d+$/, '') === name).length;
  const id = `ent_${String(entities.length + 1).padStart(4, '0')}`;
  entities.push({ ...entity, id, name: namesakes ? `${name} ${namesakes + 1}` : name, ...rest });
}

const marker = (position: Vec3, yaw = 0) => newEntity({ modelRef: BOX_REF }, { position, rotation: [0, yaw, 0] });
place('Start', marker(on(21, 16, 0.2), 1.1), { userData: { kind: 'player_spawn', halfExtents: '0.2, 0.2, 0.2' } });
const silt = [...LAYERS.silt[0].map((channel) => toMillimeter(channel / 255)), 1];
place('Seabed', marker([0, SEABED - 0.6, 0]), {
  tint: silt,
  userData: { kind: 'collider_box', halfExtents: '900, 0.5, 900' },
});
place('Homestead', thing('homestead', on(5, 4), 0.3));
place('Homestead', thing('homestead', on(20, 6), -0.9));
place('Cottage', thing('building_cottage', on(8, 20), 2.9));
place('Windmill', thing('building_windmill', on(19, -15)));
place('Sails', thing('building_sails', on(19, -15, 6.2).with(2, -12.6) as Vec3), { userData: { scriptSource: SAILS } });
place('Lighthouse', thing('building_lighthouse', on(-26, 21)));
place('Gate', thing('prop_gate', on(-1, 12), Math.PI / 2));
place('Bridge', thing('prop_pier', [-9.4, 2.1, 12], Math.PI / 2));
place('Pier', thing('prop_pier', [28, 0.9, 20], 1.05));
place('Pier', thing('prop_pier', [34.9, 0.9, 24], 1.05));
place('Boat', thing('prop_boat', [33.5, 0, 27.5], 1.2), { userData: { scriptSource: BOAT } });
for (const position of [on(15, 15.6), on(15.9, 15.9), on(15.45, 15.75, 0.92), on(14.6, 10.8)])
  place('Barrel', thing('prop_barrel', position), { userData: { physics: 'body=dynamic;shape=convex;mass=12' } });
const lamps = [on(13.5, 11.5), on(-3.5, 10.3), on(22, 18.6)];
for (const position of lamps) place('Lantern', thing('prop_lantern', position));

const taken = entities.map(({ transform }) => ({ at: (transform as { position: Vec3 }).position, room: 6 }));
for (let i = 0; i < 1500; i++) {
  const at = on(80 * random(i, 1) - 40, 80 * random(i, 2) - 40, -0.1);
  const [x, y, z] = at;
  const grass = sampleGrid(terrain, terrain.layers[0]!.weights, ...cellOf(terrain, x, z));
  const isWood = grass > 0.85 && noise(x / 10 + 3, z / 10) + y / 8 > 0.2;
  const isRocky = grass < 0.4 && y > -0.6 && random(i, 3) < 0.12;
  const isCrowded = taken.some((other) => Math.hypot(other.at[0] - x, other.at[2] - z) < other.room);
  if (!(isWood || isRocky) || isCrowded || fromPath(x, z) < 2.8) continue;
  const [name, model] = isRocky ? ['Boulder', 'rock_boulder'] : y > 3 ? ['Pine', 'tree_pine'] : ['Oak', 'tree_oak'];
  place(name, thing(model, at, 6.28 * random(i, 4), 0.7 + 0.5 * random(i, 5)), { tags: [isRocky ? 'rock' : 'tree'] });
  taken.push({ at, room: 2.6 });
}

const homestead = [
  thing('building_cottage', [0, 0, 0]),
  thing('tree_oak', [4.6, 0, -1.5], 1, 0.9),
  ...[-3.2, 2, 5].map((x) => thing('prop_fence', [x, 0, 4.6])),
].map((child, i) => ({ ...child, id: `part_${i + 1}`, name: undefined, userData: undefined }));

const world: JsonObject = {
  ...{ schemaVersion: 2, name: 'Lantern Isle', id: 'lantern_isle', bounds: { min: [-52, -5, -52], max: [52, 22, 52] } },
  environment: {
    ...{ skyColor: [0.76, 0.86, 0.94], ambientColor: [0.72, 0.82, 1], ambientIntensity: 0.6 },
    ...{ sunDirection: [-0.45, 0.6, 0.66], sunColor: [1, 0.9, 0.74], sunIntensity: 1.15 },
    ...{ fogStart: 50, fogEnd: 220, fogColor: [0.76, 0.86, 0.94], shadowsEnabled: true },
  },
  terrain: terrain as unknown as JsonObject,
  entities,
  lights: lamps.map(([x, y, z], i) => ({
    ...{ id: `light_${i + 1}`, name: `Lamplight ${i + 1}`, kind: 'point', position: [x, toMillimeter(y + 2.5), z] },
    ...{ color: [1, 0.72, 0.38], intensity: 1, range: 9 },
  })),
  water: [
    {
      ...{ id: 'sea', kind: 'box', center: [0, -2, 0], size: [1800, 4, 1800], surfaceHeight: 0 },
      ...{ color: [0.16, 0.62, 0.76, 0.55], waveAmplitude: 0.12, waveSpeed: 1 },
    },
  ],
  rivers: [
    {
      ...{ id: 'brook', controlPoints: RIVER.points, widths: RIVER.widths, depth: RIVER.depth },
      ...{ flowSpeed: 1.2, color: [0.2, 0.62, 0.8, 0.75] },
    },
  ],
  metadata: { nextEntityId: String(entities.length + 1), nextLightId: String(lamps.length + 1) },
};

function write(file: string, content: Uint8Array | JsonObject): void {
  const [target, style] = [path.join('lantern-isle', file), detectStyle(toUtf8('{\n  "example": [0, 0]\n}'))];
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, content instanceof Uint8Array ? content : `${writeValue(content, style, '')}\n`);
}

write('editor.project.json', { name: 'Lantern Isle', defaultWorld: 'lantern_isle.world.json' });
write('assets/worlds/lantern_isle.world.json', world);
write('assets/prefabs/homestead.prefab.json', {
  ...{ schemaVersion: 2, id: 'homestead', name: 'Homestead', children: homestead },
  bounds: { min: [-4.7, -1, -2.9], max: [6.5, 4.8, 4.7] },
});
for (const [name, parts] of Object.entries(MODELS)) write(`assets/models/${name}.glb`, await glbOf(name, parts));
Object.entries(LAYERS).forEach(([id, colors], i) => write(`assets/textures/${id}.png`, textureOf(colors, 7 * i)));
