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

export const limit = (lower, upper) => `<limit lower="${lower}" upper="${upper}" effort="1" velocity="1"/>`;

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
