// What a URDF says, checked, as plain data.
import { MAX_NODE_DEPTH } from '../../../core/document/limits';
import { UserError } from '../../../core/errors';
import { isNumber } from '../../../core/io/import/text';
import { quaternionOf, type Quat, type Vec3 } from '../../../core/model/nodes/transform';
import { dynamicsOf, type Inertial, type JointRule } from './table';
import type { TextFile, XacroFiles } from './urdf/file-cache';
import { Xacro } from './urdf/xacro';
import { childNamed, childrenNamed, errorAt, parseXml, type Tag } from './urdf/xml';

export interface UrdfMaterial {
  name: string;
  rgba?: number[];
  texture?: string;
}

export type Geometry =
  | { type: 'box'; size: Vec3 }
  | { type: 'sphere'; radius: number }
  | { type: 'cylinder' | 'capsule'; radius: number; length: number }
  | { type: 'mesh'; filename: string; scale: Vec3 };

export interface Shape {
  name: string;
  position: Vec3;
  quaternion: Quat;
  geometry: Geometry;
  paint?: UrdfMaterial;
}

export interface LinkDescription {
  name: string;
  visuals: Shape[];
  collisions: Shape[];
  inertial?: Inertial;
}

export interface RobotDescription {
  name: string;
  /** In the order of the file, as are the joints. */
  links: LinkDescription[];
  joints: JointRule[];
  /** The link that is no joint's child. */
  base: string;
  /** The xacro arguments, each with its default. */
  arguments: Record<string, string>;
  warnings: string[];
}

const JOINT_TYPES = new Map<string, JointRule['type']>([
  ['revolute', 'revolute'],
  ['continuous', 'revolute'],
  ['prismatic', 'prismatic'],
  ['fixed', 'fixed'],
  ['floating', 'fixed'],
  ['planar', 'fixed'],
]);

/** @throws UserError that names the line, or NotCached. */
export function describeRobot(file: TextFile, given: Record<string, string>, files: XacroFiles): RobotDescription {
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const written = parseXml(file.text, '');
  if (written.name !== 'robot') throw errorAt(written, `A URDF starts with <robot>, and this has <${written.name}>.`);
  const xacro = new Xacro(file.path, new Map(Object.entries(given)), files, warn);
  const robot = /\.xacro$/i.test(file.path) || file.text.includes('<xacro:') ? xacro.expand(written) : written;
  for (const name of Object.keys(given))
    if (!xacro.text.declared.has(name)) warn(`It has no argument "${name}", so that value is not used.`);

  const [linkTags, jointTags] = [byName(robot, 'link'), byName(robot, 'joint')];
  if (!linkTags.size)
    throw new UserError('It has no <link>. If it only defines macros, import the file that uses them.');
  const materials = materialsOf(robot);
  const links = [...linkTags].map(([name, tag]) => ({
    name,
    visuals: childrenNamed(tag, 'visual').flatMap((each) => shapeOf(each, materials, warn)),
    collisions: childrenNamed(tag, 'collision').flatMap((each) => shapeOf(each, materials, warn)),
    inertial: inertialOf(childNamed(tag, 'inertial')),
  }));
  const joints = [...jointTags.values()].map((tag) => jointOf(tag, linkTags));
  checkMimics(joints, jointTags, warn);
  return {
    name: robot.attributes.get('name') ?? '',
    links,
    joints,
    base: baseOf(joints, linkTags, jointTags),
    arguments: Object.fromEntries([...xacro.text.declared].map(([name, fallback]) => [name, fallback ?? ''])),
    warnings,
  };
}

function attribute(tag: Tag, name: string): string {
  const text = tag.attributes.get(name);
  if (!text?.trim()) throw errorAt(tag, `<${tag.name}> needs a "${name}" attribute.`);
  return text;
}

function child(tag: Tag, name: string): Tag {
  const found = childNamed(tag, name);
  if (!found) throw errorAt(tag, `<${tag.name}> needs a <${name}> inside it.`);
  return found;
}

/** @param fallback Without it, the attribute must be there. */
function numbers(tag: Tag | undefined, name: string, count: number, fallback?: number[]): number[] {
  if (fallback && !tag?.attributes.get(name)?.trim()) return fallback;
  const text = attribute(tag!, name);
  const words = text.trim().split(/\s+/);
  if (words.length === count && words.every((word) => isNumber(word) && Math.abs(Number(word)) < 1e30))
    return words.map(Number);
  const wanted = count === 1 ? 'a number' : `${count} numbers with spaces between them`;
  const points = /\d,\d/.test(text) ? ', with a decimal point and no comma' : '';
  throw errorAt(tag!, `${name}="${text.slice(0, 60)}" must be ${wanted}${points}.`);
}

const scalar = (tag: Tag | undefined, name: string, fallback?: number): number =>
  numbers(tag, name, 1, fallback === undefined ? fallback : [fallback])[0]!;

function originOf(owner: Tag): { position: Vec3; quaternion: Quat } {
  const origin = childNamed(owner, 'origin');
  const [position, rpy] = ['xyz', 'rpy'].map((name) => numbers(origin, name, 3, [0, 0, 0])) as [Vec3, Vec3];
  return { position, quaternion: quaternionOf(rpy, 'ZYX') };
}

function byName(robot: Tag, kind: string): Map<string, Tag> {
  const tags = new Map<string, Tag>();
  for (const tag of childrenNamed(robot, kind)) {
    const name = attribute(tag, 'name');
    if (tags.has(name)) throw errorAt(tag, `There is a ${kind} "${name}" already. Rename one of them.`);
    tags.set(name, tag);
  }
  return tags;
}

function materialOf(tag: Tag): UrdfMaterial {
  const color = childNamed(tag, 'color');
  const count = color?.attributes.get('rgba')?.trim().split(/\s+/).length === 3 ? 3 : 4;
  const texture = childNamed(tag, 'texture')?.attributes.get('filename') || undefined;
  return { name: tag.attributes.get('name') ?? '', rgba: color && numbers(color, 'rgba', count), texture };
}

/** The named materials. One that a link defines can be used by name in another link. */
function materialsOf(robot: Tag): Map<string, UrdfMaterial> {
  const visuals = childrenNamed(robot, 'link').flatMap((link) => childrenNamed(link, 'visual'));
  const materials = [robot, ...visuals].flatMap((owner) => childrenNamed(owner, 'material')).map(materialOf);
  const defined = materials.filter(({ name, rgba, texture }) => name && (rgba ?? texture));
  return new Map(defined.reverse().map((paint) => [paint.name, paint]));
}

function shapeOf(tag: Tag, materials: Map<string, UrdfMaterial>, warn: (message: string) => void): Shape[] {
  const [form] = child(tag, 'geometry').children;
  const geometry = form && geometryOf(form);
  if (!geometry) {
    const complaint = `This <${tag.name}> has no box, sphere, cylinder, capsule or mesh, so it is left out.`;
    warn(errorAt(form ?? tag, complaint).message);
    return [];
  }
  const [own] = childrenNamed(tag, 'material').map(materialOf);
  const paint = own && !own.rgba && !own.texture ? materials.get(own.name) : own;
  return [{ name: tag.attributes.get('name') ?? '', ...originOf(tag), geometry, paint }];
}

function geometryOf(tag: Tag): Geometry | undefined {
  const type = tag.name;
  const sizes = (name: string, count: number): number[] => {
    const values = numbers(tag, name, count);
    if (values.some((value) => value < 0)) throw errorAt(tag, `The ${name} of a ${type} cannot be negative.`);
    return values;
  };
  if (type === 'box') return { type, size: sizes('size', 3) as Vec3 };
  if (type === 'sphere') return { type, radius: sizes('radius', 1)[0]! };
  if (type === 'cylinder' || type === 'capsule')
    return { type, radius: sizes('radius', 1)[0]!, length: sizes('length', 1)[0]! };
  if (type !== 'mesh') return undefined;
  const isEven = isNumber(tag.attributes.get('scale')?.trim());
  const [x = 1, y = x, z = x] = numbers(tag, 'scale', isEven ? 1 : 3, []);
  return { type, filename: attribute(tag, 'filename'), scale: [x, y, z] };
}

function inertialOf(tag: Tag | undefined): Inertial | undefined {
  const mass = scalar(childNamed(tag, 'mass'), 'value', 0);
  if (mass < 0) throw errorAt(childNamed(tag, 'mass')!, 'A mass cannot be negative.');
  if (!tag || !mass) return undefined;
  const { position, quaternion } = originOf(tag);
  const read = (...names: string[]) => names.map((name) => scalar(childNamed(tag, 'inertia'), name, 0)) as Vec3;
  const [moments, products] = [read('ixx', 'iyy', 'izz'), read('ixy', 'ixz', 'iyz')];
  return { mass, origin: [...position, ...quaternion], moments, ...(products.some(Boolean) && { products }) };
}

function jointOf(tag: Tag, links: Map<string, Tag>): JointRule {
  const [name, word] = [attribute(tag, 'name'), attribute(tag, 'type')];
  const type = JOINT_TYPES.get(word);
  if (!type) throw errorAt(tag, `"${word}" is not a type of joint. Use ${[...JOINT_TYPES.keys()].join(', ')}.`);
  const [parent, childLink] = ['parent', 'child'].map((side) => {
    const link = attribute(child(tag, side), 'link');
    if (!links.has(link))
      throw errorAt(child(tag, side), `The joint "${name}" names a link "${link}", which is not defined.`);
    return link;
  }) as [string, string];
  const { position, quaternion } = originOf(tag);
  const rule: JointRule = { name, type, axis: [1, 0, 0], parent, child: childLink, rest: [...position, ...quaternion] };
  if (word === 'floating' || word === 'planar') rule.freedom = word;
  if (word === 'floating' || word === 'fixed') return rule;

  const axis = numbers(childNamed(tag, 'axis'), 'xyz', 3, rule.axis);
  if (!Math.hypot(...axis)) throw errorAt(child(tag, 'axis'), `The axis of "${name}" has no direction.`);
  rule.axis = axis.map((part) => part / Math.hypot(...axis)) as Vec3;
  const [limit, dynamics, mimic] = ['limit', 'dynamics', 'mimic'].map((name) => childNamed(tag, name));
  // CAD exporters write 0 for an effort or a velocity that nobody filled in.
  const [effort, velocity] = [scalar(limit, 'effort', 0), scalar(limit, 'velocity', 0)];
  const [damping, friction] = [scalar(dynamics, 'damping', 0), scalar(dynamics, 'friction', 0)];
  Object.assign(rule, dynamicsOf({ effort, velocity, damping, friction }));
  if (word === 'planar') return rule;
  const [lower, upper] = [scalar(limit, 'lower', 0), scalar(limit, 'upper', 0)];
  if (word !== 'continuous' && ['lower', 'upper'].some((bound) => limit?.attributes.has(bound)))
    rule.limit = [lower, upper];
  if (rule.limit && lower > upper) throw errorAt(limit!, `The lower limit of "${name}" is above its upper limit.`);
  if (mimic) {
    const [multiplier, offset] = [scalar(mimic, 'multiplier', 1), scalar(mimic, 'offset', 0)];
    rule.mimic = { joint: attribute(mimic, 'joint'), multiplier, offset };
  }
  return rule;
}

function checkMimics(joints: JointRule[], tags: Map<string, Tag>, warn: (message: string) => void): void {
  const moving = new Map(joints.filter(({ type }) => type !== 'fixed').map((joint) => [joint.name, joint]));
  for (const joint of joints) {
    if (!joint.mimic) continue;
    const tag = child(tags.get(joint.name)!, 'mimic');
    let leader = moving.get(joint.mimic.joint);
    if (!leader) {
      const complaint = `"${joint.mimic.joint}" is not a joint that moves, so "${joint.name}" does not follow it.`;
      warn(errorAt(tag, complaint).message);
      delete joint.mimic;
    }
    for (let steps = 0; leader?.mimic && steps < joints.length; steps++, leader = moving.get(leader.mimic.joint))
      if (leader === joint) throw errorAt(tag, `The joint "${joint.name}" ends up mimicking itself.`);
  }
}

/** A link and its joint are a node each. The scene, the robot's root and a link's shapes take the rest. */
const MAX_CHAIN_LINKS = MAX_NODE_DEPTH / 2 - 2;

function baseOf(joints: JointRule[], links: Map<string, Tag>, tags: Map<string, Tag>): string {
  const above = new Map<string, JointRule>();
  const linksUpFrom = (start: string): string[] => {
    const chain = [];
    for (let link: string | undefined = start; link && chain.length <= MAX_CHAIN_LINKS; link = above.get(link)?.parent)
      chain.push(link);
    return chain;
  };
  for (const joint of joints) {
    const tag = tags.get(joint.name)!;
    const first = above.get(joint.child);
    if (first)
      throw errorAt(tag, `The link "${joint.child}" is the child of "${first.name}" already. A URDF is a tree.`);
    if (linksUpFrom(joint.parent).includes(joint.child))
      throw errorAt(tag, `The joint "${joint.name}" closes a loop. A URDF is a tree.`);
    above.set(joint.child, joint);
  }
  for (const { child: link, name } of joints) {
    if (linksUpFrom(link).length <= MAX_CHAIN_LINKS) continue;
    const message = `The joint "${name}" makes a chain of more than ${MAX_CHAIN_LINKS} links, which a scene cannot hold. Shorten it.`;
    throw errorAt(tags.get(name)!, message);
  }
  const [base, second] = [...links.keys()].filter((name) => !above.has(name));
  if (second) throw errorAt(links.get(second)!, `No joint connects the link "${second}" to "${base}". Add one.`);
  return base!;
}
