import assert from 'node:assert/strict';
import { Box3, ObjectLoader } from 'three';
import { presentFile } from '../../core/model/formats/open';
import { runInPlayer } from '../../features/generator/model/run';
import { mesh, python, scene } from '../support/scenes';
import { localPlayer } from './play-in-process';
import { assertNear } from './playing';

const SOURCE = python`
  import threepp as T
  from threepp import editor

  print(__name__, "__file__" in globals(), editor.time.playing, end="")
  crate = editor.scene().get_object_by_name("Crate")
  paint = T.MeshStandardMaterial()
  paint.color, paint.map = 0x88aa55, T.Texture()
  row = editor.add(T.Group())
  post = editor.add(T.Mesh(T.CapsuleGeometry(0.25, 2), paint), row)
  post.name, post.cast_shadow = "Post", True
  post.position.x = crate.position.x + 1
  post.set_user_data("physics", "body=static")
  field = editor.add(T.InstancedMesh(T.BoxGeometry().translate(0, 0.5, 0), paint, 3))
  field.name = "Field"
  field.set_matrix_at(1, T.Matrix4().make_translation(0.1, 0, 7))
  field.set_count(2)
  for more in (crate.clone(), T.SpotLight(), T.Sprite(), T.PerspectiveCamera(), T.Line()):
      editor.add(more)
  T.Mesh().name = "Never added"
`;

function generate(source) {
  const file = scene([mesh('Crate', [3, 0, 0], { userData: { scriptSource: 'print("a script ran")' } })]);
  const { tree, root } = presentFile(file);
  const { player, log } = localPlayer();
  const result = runInPlayer(player, { file, handles: tree.handles(), scriptTimeout: 30, node: root.handle, source });
  return { result, log, node: root.handle };
}

suite('a generator in the player', () => {
  test('what it adds comes back as Object JSON that three.js loads, the same on each run', async () => {
    const { result, log } = generate(SOURCE);
    const content = await result;
    assert.deepEqual(log, [{ level: 'stdout', text: 'generator False False' }]);
    const loaded = new ObjectLoader().parse(content);
    const kinds = ['Group', 'InstancedMesh', 'Mesh', 'SpotLight', 'Sprite', 'PerspectiveCamera', 'Line'];
    assert.deepEqual([loaded.type, content.object.children.map(({ type }) => type)], ['Group', kinds]);

    const post = content.object.children[0].children[0];
    assert.deepEqual(
      Object.keys(post).sort(),
      'castShadow geometry material matrix name type userData uuid'.split(' '),
    );
    assert.deepEqual([post.userData, post.matrix[12]], [{ physics: 'body=static' }, 4]);
    const [capsule, moved] = content.geometries;
    assert.deepEqual(
      [capsule.type, capsule.length, capsule.height, moved.type],
      ['CapsuleGeometry', 2, 2, 'BufferGeometry'],
    );
    assert.deepEqual(
      { ...content.materials[0], uuid: '' },
      { uuid: '', type: 'MeshStandardMaterial', color: 0x88aa55, roughness: 1, metalness: 0 },
    );
    assertNear(new Box3().setFromObject(loaded.getObjectByName('Field')).max.toArray(), [0.6, 1, 7.5]);

    const text = (json) => JSON.stringify(json).replace(/"[\da-f-]{36}"/g, 'uuid');
    assert.doesNotMatch(text(content), /null|Never added/);
    assert.equal(text(await generate(SOURCE).result), text(content));
  });

  test('one that fails gives nothing, and says at which line', async () => {
    const { result, log, node } = generate(
      'import threepp\n\nthreepp.editor.add(threepp.editor.scene().children[0])\n',
    );
    await assert.rejects(
      result,
      /The generator on ".*" stopped at line 3: RuntimeError: "Crate" is in the scene already[^]*line 3/,
    );
    assert.deepEqual(
      log.map((entry) => [entry.level, entry.node, entry.source]),
      [['error', node, { line: 3 }]],
    );
  });
});
