import assert from 'node:assert/strict';
import { UserError } from '../../core/errors';
import { normalPath } from '../../core/model/files/assets';
import { readDescription } from '../../features/robot/model/read-description';
import { RobotFiles } from '../../features/robot/model/urdf/robot-files';
import { ENCODINGS } from '../cli/shell';
import { ARM, ARM_PARTS, joint, limit, link, urdf, xacro } from '../support/robots';
import { assertNear, assetsOf } from './documents';

function described(files, given = {}, options = {}) {
  const all = typeof files === 'string' ? { 'arm.xacro': files } : files;
  const { read, exists } = assetsOf(all);
  const list = async (folder) => {
    const start = folder === '.' ? '' : `${normalPath(folder)}/`;
    const inside = Object.keys(all).filter((path) => path.startsWith(start));
    return [...new Set(inside.map((path) => path.slice(start.length).split('/')[0]))];
  };
  const assets = { list, read: (path) => read(normalPath(path)), exists: (path) => exists(normalPath(path)) };
  return readDescription(Object.keys(all)[0], given, new RobotFiles(assets, options));
}

/** What an attribute's text becomes, after those lines. */
const expanded = async (text, ...lines) => (await described(xacro(...lines, `<link name="${text}"/>`))).links[0].name;

async function assertRefused(files, message, given = {}) {
  await assert.rejects(described(files, given), (error) => {
    assert.ok(error instanceof UserError, error.stack);
    assert.match(error.message, message);
    return true;
  });
}

suite('reading a URDF', () => {
  test('joints have their types, limits, unit axes and fixed-axis rpy', async () => {
    const { joints, base, warnings } = await described(
      urdf(
        ...['e', 'a', 'b', 'c', 'd'].map((name) => `<link name="${name}"/>`),
        joint('wheel', 'continuous', 'a', 'b', { axis: '0 2 0', rpy: '1.5707963 0 1.5707963', more: limit(-1, 1) }),
        joint('slide', 'prismatic', 'b', 'c', { more: '<limit upper="0.5"/>' }),
        joint('free', 'floating', 'c', 'd'),
        '<joint name="bare" type="revolute"><parent link="d"/><child link="e"/></joint>',
        '<gazebo><sensor:camera name="undeclared prefix"/><link name="not ours"/></gazebo>',
      ),
    );
    assert.equal(base, 'a');
    assert.deepEqual(
      joints.map(({ type, axis, limit }) => [type, axis.join(), limit]),
      [
        ['revolute', '0,1,0', undefined],
        ['prismatic', '0,0,1', [0, 0.5]],
        ['fixed', '1,0,0', undefined],
        ['revolute', '1,0,0', undefined],
      ],
    );
    assertNear(joints[0].rest, [0.5, 0, 0, 0.5, 0.5, 0.5, 0.5]);
    assert.deepEqual([joints[2].freedom, warnings], ['floating', []]);
  });

  test('it reads the same however it was saved', async () => {
    const text = ARM.replaceAll('tool', 'outil à gauche');
    const clean = await described({ 'arm.urdf': text });
    for (const saved of [`\n<!-- a -- b -->\n${text}`, `\ufeff${text}`, text.replaceAll('\n', '\r\n')])
      assert.deepEqual(await described({ 'arm.urdf': saved }), clean);
  });

  test('one that is not UTF-8 is refused with the remedy, and an included one by its name', async () => {
    const text = xacro('<link name="outil à gauche"/>');
    for (const bytes of [Buffer.from(text, 'latin1'), ENCODINGS['UTF-16 LE'](text)]) {
      await assertRefused({ 'arm.xacro': bytes }, /Save it as UTF-8/);
      const files = { 'arm.xacro': xacro('<xacro:include filename="tool.xacro"/>'), 'tool.xacro': bytes };
      await assertRefused(files, /tool\.xacro could not be read\. It is not UTF-8 text\. Save it as UTF-8/);
    }
  });

  test('a malformed one names its line', async () => {
    const withLine = (line) => urdf(...ARM_PARTS, line);
    for (const [line, message] of [
      ['<link name="a"><visual></link>', /XML is not well formed/],
      ['<link name=a/>', /XML is not well formed/],
      ['<link/>', /<link> needs a "name"/],
      ['<link name="tool"/>', /There is a link "tool" already/],
      ['<link name="stray"/>', /No joint connects the link "stray"/],
      [link('a', { at: '0,5 0 0' }), /xyz="0,5 0 0" must be 3 numbers.*decimal point/],
      [link('a', { shape: '<sphere radius="-1"/>' }), /cannot be negative/],
      [joint('j', 'hinge', 'base', 'tool'), /"hinge" is not a type of joint/],
      [joint('j', 'fixed', 'base', 'nope'), /a link "nope", which is not defined/],
      [joint('j', 'fixed', 'base', 'tool'), /child of "flange" already/],
      [joint('j', 'fixed', 'tool', 'base'), /closes a loop/],
      [joint('j', 'revolute', 'tool', 'base', { axis: '0 0 0' }), /has no direction/],
      [joint('j', 'revolute', 'tool', 'base', { more: limit(1, -1) }), /lower limit of "j" is above/],
      [joint('j', 'revolute', 'tool', 'base', { more: '<mimic joint="j"/>' }), /mimicking itself/],
    ])
      await assertRefused(withLine(line), new RegExp(`^Line 10: .*${message.source}`));
    await assertRefused(ARM.slice(0, -30), /^Line 9: The XML/);
    await assertRefused('<sdf/>', /starts with <robot>, and this has <sdf>/);
  });
});

suite('expanding xacro', () => {
  test('expressions give what Python gives', async () => {
    const cases = {
      '4/2': '2.0',
      '7//2 + -7 % 3': '5',
      '-2**2 * 1.5': '-6.0',
      '1e-3*2': '0.002',
      'degrees(atan2(1, 1)) + math.floor(pi)': '48.0',
      "'left' if 1 &lt; 2 &lt;= 2 and not False else 'right'": 'left',
      "'b' not in ['a', 'c'] or 1/0": 'True',
      "dict(a=[1, (2, 3)])['a'][-1][0]": '2',
      "'1 2 3'.split()[1:]": "['2', '3']",
      "sum([float(x) for x in '1,2,x'.split(',') if x != 'x'])": '3.0',
      "'w%02d_%s' % (7, 'x'.upper())": 'w07_X',
      'round(2.5) + round(3.5) + int(-1.9) + max(1, 2) + len(range(3))': '10',
    };
    for (const [source, wanted] of Object.entries(cases)) assert.equal(await expanded(`\${${source}}`), wanted, source);
    assert.equal(await expanded('$${a} $5 ${1}${2}'), '${a} $5 12');
  });

  test('properties are lazy and typed, and keep to their scope', async () => {
    const property = (name, value, more = '') => `<xacro:property name="${name}" value="${value}" ${more}/>`;
    assert.equal(await expanded('${a}', property('a', '${b * 2}'), property('b', '3')), '6');
    assert.equal(await expanded('${a + a}', property('a', "'1'")), '11');
    assert.equal(await expanded('${a}', property('a', '1'), '<xacro:property name="a" default="2"/>'), '1');
    const macro = `<xacro:macro name="m">${property('a', '2')}${property('b', '${a}', 'scope="parent"')}</xacro:macro>`;
    assert.equal(await expanded('${a}${b}', property('a', '1'), macro, '<xacro:m/>'), '12');
  });

  test('macros take defaults, inherited values and blocks, and may recurse', async () => {
    const { links, joints } = await described(
      xacro(
        '<xacro:property name="prefix" value="p"/>',
        `<xacro:macro name="chain" params="n prefix:=^ axis:='0 1 0' kind:=^|revolute *origin **extra">`,
        '<link name="${prefix}${n}"/>',
        '<xacro:if value="${n > 0}">',
        '<joint name="j${n}" type="${kind}"><parent link="${prefix}${n}"/><child link="${prefix}${n - 1}"/>',
        '<xacro:insert_block name="origin"/><xacro:insert_block name="extra"/>',
        '<xacro:element xacro:name="axis"><xacro:attribute name="xyz" value="${axis}"/></xacro:element></joint>',
        '<xacro:call macro="chain" n="${n - 1}"><origin xyz="${n} 0 0"/><none/></xacro:call>',
        '</xacro:if></xacro:macro>',
        `<xacro:chain n="2"><origin xyz="9 0 0"/><any>${limit(-1, 1)}</any></xacro:chain>`,
      ),
    );
    assert.deepEqual(
      links.map(({ name }) => name),
      ['p2', 'p1', 'p0'],
    );
    assert.deepEqual(
      joints.map(({ rest, axis, limit }) => [rest[0], axis[1], limit]),
      [
        [9, 1, [-1, 1]],
        [2, 1, undefined],
      ],
    );
  });

  test('arguments, includes, namespaces and YAML work across the packages of a workspace', async () => {
    const files = {
      'src/cell/urdf/cell.xacro': xacro(
        '<xacro:arg name="side" default="left"/><xacro:arg name="size"/>',
        '<xacro:include filename="$(find maker)/macros.xacro" ns="maker"/>',
        '<xacro:include filename="absent.xacro" optional="true"/>',
        '<xacro:maker.arm name="$(arg side)_${maker.model}_$(optenv ROBOT one)" size="$(arg size)"/>',
      ),
      'vendor/deep/renamed/package.xml': '<package><name>maker</name></package>',
      'vendor/deep/renamed/macros.xacro': xacro(
        '<xacro:include filename="$(dirname)/parts/model.xacro"/>',
        '<xacro:macro name="arm" params="name size">',
        `<xacro:property name="all" value="\${xacro.load_yaml('$(find maker)/' + size + '.yaml')}"/>`,
        '<link name="${name}"/><link name="${model}"/>',
        joint('j', 'revolute', '${name}', '${model}', { more: limit("${-all['j']['most']}", '${all.j.most}') }),
        '</xacro:macro>',
      ),
      'vendor/deep/renamed/parts/model.xacro': xacro('<xacro:property name="model" value="m5"/>'),
      'vendor/deep/renamed/big.yaml': 'j:\n  most: !degrees 90\n',
    };
    const robot = await described(files, { size: 'big', typo: '1' });
    assert.equal(robot.base, 'left_m5_one');
    assertNear(robot.joints[0].limit, [-Math.PI / 2, Math.PI / 2]);
    assert.deepEqual(robot.arguments, { side: 'left', size: '', ROBOT: 'one' });
    assert.match(robot.warnings.join(), /no argument "typo"/);
    await assertRefused(files, /^Line 6: It needs a value for the argument "size"\.$/);
    await assertRefused(files, /^vendor\/deep\/renamed\/macros.xacro, line 7: .*tiny.yaml was not found/, {
      size: 'tiny',
    });
  });

  test('a mistake names its line, and a file that never ends is refused', async () => {
    for (const [line, message] of [
      ['<link name="${nope}"/>', /There is no property "nope"/],
      ['<link name="${1 +}"/>', /ends too soon/],
      ['<link name="${1/0}"/>', /divides by zero/],
      ['<link name="${1"/>', /never closed/],
      [`<link name="\${'a'.constructor}"/>`, /no member "constructor"/],
      [`<link name="\${'ab' * 10**9}"/>`, /too long/],
      ['<xacro:nope/>', /no macro "nope"/],
      ['<xacro:if value="maybe"/>', /neither true nor false/],
      ['<xacro:macro name="m" params="a"/><xacro:m/>', /needs "a"/],
      ['<xacro:macro name="m"/><xacro:m a="1"/>', /has no parameter "a"/],
      ['<xacro:macro name="m"><xacro:m/></xacro:macro><xacro:m/>', /never ends/],
      ['<xacro:property name="a" value="${a}"/><link name="${a}"/>', /depends on itself/],
      ['<xacro:include filename="$(find gone)/a.xacro"/>', /not found. Looked for: a package "gone"/],
    ])
      await assertRefused(xacro(line), new RegExp(`^Line 3: .*${message.source}`));
    await assertRefused(xacro('<xacro:include filename="arm.xacro"/>'), /never ends/);
  });
});

suite("xacro as ROS's own reads it", () => {
  const linksOf = async (...args) => (await described(...args)).links.map(({ name }) => name);

  test("YAML has PyYAML's booleans, and y and n are not among them", async () => {
    const files = {
      'arm.xacro': xacro(
        `<xacro:property name="c" value="\${xacro.load_yaml('c.yaml')}"/>`,
        '<link name="${[not c.gripper, c.a, c.b, c.c, c.quoted, c.y, c.word]}"/>',
      ),
      'c.yaml': 'gripper: no\na: Yes\nb: OFF\nc: on\nquoted: "no"\ny: n\nword: yes please\n',
    };
    assert.deepEqual(await linksOf(files), ["[True, True, False, True, 'no', 'n', 'yes please']"]);
  });

  test("YAML has PyYAML's whole numbers", async () => {
    const files = {
      'arm.xacro': xacro(`<link name="\${xacro.load_yaml('c.yaml')}"/>`),
      'c.yaml': '[010, -0b11, 1_000, 0x1F, 0, +7, 0.10, "010"]',
    };
    assert.deepEqual(await linksOf(files), ["[8, -3, 1000, 31, 0, 7, 0.1, '010']"]);
  });

  test('zip, isinstance and index give what Python gives', async () => {
    const cases = {
      '[a * b for a, b in zip([1, 2, 3], [4, 5])]': '[4, 10]',
      "dict(zip(['a'], [2]))['a']": '2',
      "[i for (i, name) in enumerate(['a', 'b']) if name == 'b']": '[1]',
      "[isinstance(1, int), isinstance(1.0, int), isinstance('1', (int, str)), isinstance([], list)]":
        '[True, False, True, True]',
      "['a', 'b', 'b'].index('b')": '1',
    };
    for (const [source, value] of Object.entries(cases)) assert.equal(await expanded(`\${${source}}`), value, source);
    await assertRefused(xacro('<link name="${[1].index(2)}"/>'), /2 is not in the list/);
  });

  test('$(cwd) is the working folder, and $(dirname) that of the file', async () => {
    const files = {
      'robots/arm.xacro': xacro(
        ...['cwd', 'dirname'].map((word) => `<xacro:include filename="$(${word})/part.xacro"/>`),
        joint('j', 'fixed', 'shell', 'own'),
      ),
      'robots/part.xacro': xacro(link('own')),
      'work/part.xacro': xacro(link('shell')),
    };
    assert.deepEqual(await linksOf(files, {}, { workingFolder: 'work' }), ['shell', 'own']);
  });

  test('a glob includes each file that it matches, in order, and says so if there is none', async () => {
    const part = (name) => xacro(link(name), joint(`to ${name}`, 'fixed', 'base', name));
    const arm = xacro(
      link('base'),
      ...['parts/*/[a-c]?.xacro', 'parts/*.none'].map((glob) => `<xacro:include filename="${glob}"/>`),
    );
    const files = {
      'arm.xacro': arm,
      'parts/x/b1.xacro': part('b'),
      'parts/x/a1.xacro': part('a'),
      'parts/x/d1.xacro': part('d'),
    };
    const { links, warnings } = await described(files);
    assert.deepEqual(
      links.map(({ name }) => name),
      ['base', 'a', 'b'],
    );
    assert.match(warnings.join(), /Line 5: No file matches parts\/\*.none/);
  });
});
