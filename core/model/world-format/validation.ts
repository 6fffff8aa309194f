// The rules by which Bloom refuses a file, each with its repair. The schemas state the same for the text editor.
import type { Json, JsonObject, Path } from '../../document/json';
import { asList, asNumber, asString, isObject, memberOf, valueAt } from '../../document/json';
import { BOX_REF, idFrom } from './entities';
import { LONGEST_SIDE } from './terrain';
import { isLightEntity, LATEST_VERSION, lightFrom, versionOf } from './versions';

export interface Problem {
  path: Path;
  /** Finishes a sentence that starts with the place. */
  complaint: string;
  /** Absent if the problem needs a human decision. Without a value, the repair removes the member. */
  repair?: { value?: Json; description: string };
}

export const NEW_BOUNDS = { min: [-50, -10, -50], max: [50, 50, 50] };
export const NEW_ENVIRONMENT = {
  skyColor: [0.53, 0.81, 0.92],
  ambientColor: [1, 1, 1],
  ambientIntensity: 0.35,
  sunDirection: [-0.5, -1, -0.3],
  sunColor: [1, 0.95, 0.85],
  sunIntensity: 1,
  fogStart: 40,
  fogEnd: 120,
  fogColor: [0.7, 0.8, 0.9],
  shadowsEnabled: true,
};

/** A grid that claims more vertices than this more likely has a wrong size than too few heights. */
const MAX_FILLED = LONGEST_SIDE ** 2;

const isNumber = (value: Json | undefined): value is number => Number.isFinite(value);
const isVector = (value: Json | undefined): boolean => asList(value).length === 3 && asList(value).every(isNumber);
/** Also reads a number that is stored as a string. */
const numberIn = (value: Json | undefined, fallback: number): number =>
  asNumber(typeof value === 'string' && value.trim() ? Number(value) : value, fallback);

class Validator {
  readonly problems: Problem[] = [];
  private takenIds: Set<Json | undefined> | undefined;
  private readonly suffixes = new Map<string, number>();

  constructor(private readonly file: JsonObject) {}

  world(): void {
    const { name, id, environment, terrain } = this.file;
    if (!asString(name)) this.replace(['name'], 'is not a name', asString(id) || 'Untitled World');
    if (!asString(id)) this.replace(['id'], 'is not an id', idFrom(asString(name)) || 'untitled');
    if (!isObject(this.file.bounds)) this.replace(['bounds'], 'is not a box', NEW_BOUNDS);
    else for (const end of ['min', 'max'] as const) this.vector(['bounds', end], NEW_BOUNDS[end]);
    if (!isObject(environment)) this.replace(['environment'], 'is not an object', NEW_ENVIRONMENT, 'the default one');
    if (isObject(terrain)) this.terrain(terrain);
    else if (terrain) this.replace(['terrain'], 'is not an object', null);

    const isOld = versionOf(this.file) < LATEST_VERSION;
    const [entityIds, lightIds] = [new Set<string>(), new Set<string>()];
    if (!isOld || this.file.lights)
      for (const [path, light] of this.members('lights')) this.light(path, light, lightIds);
    for (const [path, entity] of this.members('entities')) {
      if (!isOld || !isLightEntity(entity)) this.entity(path, entity, entityIds);
      else {
        this.id(path, entity, lightIds);
        if (!isVector(lightFrom(entity).position)) this.vector([...path, 'transform', 'position'], [0, 0, 0]);
      }
    }
    for (const key of ['water', 'rivers']) this.list(key);
  }

  prefab(): void {
    const { name, id } = this.file;
    if (!asString(id)) this.replace(['id'], 'is not an id', idFrom(asString(name)) || 'prefab');
    if (typeof name !== 'string') this.replace(['name'], 'is not text', asString(id));
    const ids = new Set<string>();
    for (const [path, child] of this.members('children')) this.entity(path, child, ids);
  }

  entity(path: Path, entity: JsonObject, ids: Set<string>): void {
    this.id(path, entity, ids);
    const [model, prefab] = [asString(entity.modelRef), asString(entity.prefabRef)];
    if (model && prefab) this.replace([...path, 'modelRef'], 'is set as well as prefabRef', null);
    if (!model && !prefab) this.replace([...path, 'modelRef'], 'is not set, and nor is prefabRef', BOX_REF);
    const identity = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] };
    if (!isObject(entity.transform)) this.replace([...path, 'transform'], 'is not an object', identity, 'the origin');
    else for (const [part, numbers] of Object.entries(identity)) this.vector([...path, 'transform', part], numbers);
  }

  light(path: Path, light: JsonObject, ids: Set<string>): void {
    this.id(path, light, ids);
    if (light.kind !== 'point') this.replace([...path, 'kind'], 'is not "point"', 'point');
    this.vector([...path, 'position'], [0, 0, 0]);
    this.vector([...path, 'color'], [1, 1, 1]);
    for (const [key, fallback] of Object.entries({ intensity: 1, range: 12 }))
      if (!isNumber(light[key])) this.replace([...path, key], 'is not a number', numberIn(light[key], fallback));
  }

  private terrain(terrain: JsonObject): void {
    const count = asList(terrain.heights).length;
    const positive = (key: string, fallback: number): number => {
      const value = numberIn(terrain[key], 0) > 0 ? numberIn(terrain[key], 0) : fallback;
      if (value !== terrain[key]) this.replace(['terrain', key], 'is not above 0', value || undefined);
      return value;
    };
    const across = (other: number): number => (Number.isInteger(count / other) && other > 0 ? count / other : 0);
    const width = positive('width', across(numberIn(terrain.depth, 0) || Math.sqrt(count)));
    const needed = width * positive('depth', across(width));
    positive('cellSize', 1);
    this.vector(['terrain', 'origin'], [0, 0, 0]);
    const layers = asList(terrain.layers).flatMap((layer, i) =>
      Array.isArray(memberOf(layer, 'weights')) ? [['terrain', 'layers', i, 'weights']] : [],
    );
    for (const path of needed ? [['terrain', 'heights'], ...layers] : []) {
      const list = asList(valueAt(this.file, path));
      if (list.length === needed) continue;
      const canFill = Number.isInteger(needed) && needed <= MAX_FILLED;
      const filled = canFill ? Array.from({ length: needed }, (_, i) => list[i] ?? 0) : undefined;
      const how = list.length < needed ? 'that many, with zeros at the end' : 'that many, by losing the last';
      this.replace(path, `has ${list.length} numbers where width × depth needs ${needed}`, filled, how);
    }
  }

  private id(path: Path, { id }: JsonObject, ids: Set<string>): void {
    let own = asString(id);
    if (!own || ids.has(own)) {
      const lists = ['entities', 'lights', 'children'].flatMap((key) => asList(this.file[key]));
      const taken = (this.takenIds ??= new Set(lists.map((member) => memberOf(member, 'id'))));
      const stem = own || (isNumber(id) ? String(id) : path[0] === 'lights' ? 'light' : 'ent');
      let n = this.suffixes.get(stem) ?? 2;
      while (taken.has(`${stem}_${n}`)) n++;
      this.suffixes.set(stem, n + 1);
      this.replace([...path, 'id'], own ? 'is taken already' : 'is not an id', (own = `${stem}_${n}`));
    }
    ids.add(own);
  }

  private list(key: string): Json[] {
    if (!Array.isArray(this.file[key])) this.replace([key], 'is not a list', [], 'an empty one');
    return asList(this.file[key]);
  }

  private members(key: string): [Path, JsonObject][] {
    return this.list(key).flatMap((member, i): [Path, JsonObject][] => {
      if (isObject(member)) return [[[key, i], member]];
      this.problems.push({ path: [key, i], complaint: 'is not an object', repair: { description: 'It is removed' } });
      return [];
    });
  }

  private vector(path: Path, fallback: readonly number[]): void {
    const stored = valueAt(this.file, path);
    if (isVector(stored)) return;
    const axisOf = (i: number): Json | undefined => memberOf(stored, isObject(stored) ? 'xyz'[i]! : i);
    const numbers = fallback.map((number, i) => numberIn(axisOf(i), number));
    this.replace(path, 'is not 3 numbers', numbers);
  }

  private replace(path: Path, complaint: string, value: Json | undefined, description = JSON.stringify(value)): void {
    const repair = value === undefined ? undefined : { value, description: `It becomes ${description}` };
    this.problems.push({ path, complaint, repair });
  }
}

/** Why Bloom would refuse a file of a version that it knows. */
export function problemsOf(kind: 'world' | 'prefab', file: JsonObject): Problem[] {
  const validator = new Validator(file);
  validator[kind]();
  return validator.problems;
}

/** As `problemsOf`, for one entity or light on its own. */
export function problemsOfMember(kind: 'entity' | 'light', member: JsonObject): Problem[] {
  const validator = new Validator(member);
  validator[kind]([], member, new Set());
  return validator.problems;
}
