// Small URDFs, one element to a line.

export const urdf = (...lines) => `<?xml version="1.0"?>\n<robot name="Arm">\n${lines.join('\n')}\n</robot>\n`;
export const xacro = (...lines) => urdf(...lines).replace('">\n', '" xmlns:xacro="http://www.ros.org/wiki/xacro">\n');

export function link(name, { shape = '<box size="0.5 0.1 0.1"/>', at = '0.25 0 0', mass = 1 } = {}) {
  const body = `<origin xyz="${at}"/><geometry>${shape}</geometry>`;
  const inertial = mass ? `<inertial><mass value="${mass}"/></inertial>` : '';
  return `<link name="${name}"><visual>${body}</visual><collision>${body}</collision>${inertial}</link>`;
}

export function joint(name, type, parent, child, { at = '0.5 0 0', rpy = '0 0 0', axis = '0 0 1', more = '' } = {}) {
  const ends = `<parent link="${parent}"/><child link="${child}"/>`;
  return `<joint name="${name}" type="${type}">${ends}<origin xyz="${at}" rpy="${rpy}"/><axis xyz="${axis}"/>${more}</joint>`;
}

export const limit = (lower, upper, effort = 1000, velocity = 10) =>
  `<limit lower="${lower}" upper="${upper}" effort="${effort}" velocity="${velocity}"/>`;

/** Along X, half a meter to a link. */
export const ARM_PARTS = [
  link('base', { mass: 5 }),
  link('upper', { mass: 2 }),
  link('fore'),
  link('tool', { shape: '<cylinder radius="0.05" length="0.1"/>', at: '0 0 0' }),
  joint('shoulder', 'revolute', 'base', 'upper', { more: limit(-2, 2) }),
  joint('reach', 'prismatic', 'upper', 'fore', { axis: '1 0 0', more: limit(0, 0.3) }),
  joint('flange', 'fixed', 'fore', 'tool'),
];
export const ARM = urdf(...ARM_PARTS);

/** Two fingers on one palm. The right one mirrors the left. */
export const GRIPPER = urdf(
  link('palm', { shape: '<box size="0.1 0.1 0.1"/>', at: '0 0 0' }),
  ...['left', 'right'].map((name) => link(name, { shape: '<box size="0.2 0.05 0.02"/>', at: '0.1 0 0', mass: 0.1 })),
  joint('grip', 'prismatic', 'palm', 'left', { at: '0.1 0 0.2', more: limit(-0.2, 0) }),
  joint('follow', 'prismatic', 'palm', 'right', {
    at: '0.1 0 -0.2',
    more: `${limit(0, 0.2)}<mimic joint="grip" multiplier="-1"/>`,
  }),
);

/** A tetrahedron of one meter. */
export const CORNER_STL = `solid corner\n${[
  ['0 0 0', '0 1 0', '1 0 0'],
  ['0 0 0', '1 0 0', '0 0 1'],
  ['0 0 0', '0 0 1', '0 1 0'],
  ['1 0 0', '0 1 0', '0 0 1'],
]
  .map((face) => `facet normal 0 0 0\nouter loop\n${face.map((v) => `vertex ${v}\n`).join('')}endloop\nendfacet\n`)
  .join('')}endsolid corner\n`;

export const shape = (geometry, at = '0 0 0', rpy = '0 0 0') =>
  `<collision><origin xyz="${at}" rpy="${rpy}"/><geometry>${geometry}</geometry></collision>`;

/** @param tensor xx, yy, zz, and perhaps xy, xz and yz. */
export function massive(name, mass, tensor, centre = '0 0 0', shapes = '', rpy = '0 0 0') {
  const parts = ['xx', 'yy', 'zz', 'xy', 'xz', 'yz'].map((axes, i) => `i${axes}="${tensor[i] ?? 0}"`).join(' ');
  const inertial = `<origin xyz="${centre}" rpy="${rpy}"/><mass value="${mass}"/><inertia ${parts}/>`;
  return `<link name="${name}"><inertial>${inertial}</inertial>${shapes}</link>`;
}

/** A uniform box. */
export function brick(name, mass, size, centre = '0 0 0') {
  const [x, y, z] = size.map((side) => (mass * side ** 2) / 12);
  return massive(name, mass, [y + z, x + z, x + y], centre, shape(`<box size="${size.join(' ')}"/>`, centre));
}

/** Two wheels and a ball at the back, shaped like a TurtleBot3 Burger at size 1. Its base is at the ground. */
export function cart(size = 1, mass = 0.9) {
  const [radius, track, ball] = [0.033 * size, 0.16 * size, 0.005 * size];
  const body = shape(`<box size="${0.14 * size} ${0.12 * size} ${0.14 * size}"/>`, `${-0.03 * size} 0 ${0.09 * size}`);
  const caster = shape(`<sphere radius="${ball}"/>`, `${-0.08 * size} 0 ${ball}`);
  const [spin, wheelMass] = [0.0025 * mass * size ** 2, 0.03 * mass];
  const disc = (wheelMass * radius ** 2) / 2;
  const wheels = Object.entries({ left: 1, right: -1 }).flatMap(([name, side]) => [
    massive(
      `${name} wheel`,
      wheelMass,
      [0.55 * disc, disc, 0.55 * disc],
      '0 0 0',
      shape(`<cylinder radius="${radius}" length="${0.018 * size}"/>`, '0 0 0', '1.5707963 0 0'),
    ),
    joint(name, 'continuous', 'base', `${name} wheel`, { at: `0 ${(side * track) / 2} ${radius}`, axis: '0 1 0' }),
  ]);
  const base = massive('base', mass, [spin, spin, spin], `${-0.008 * size} 0 ${0.07 * size}`, body + caster);
  return { text: urdf(base, ...wheels), radius, track };
}
