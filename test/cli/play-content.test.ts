import assert from 'node:assert/strict';
import { presentFile } from '../../core/model/formats/open';
import { clip, tone } from '../support/media';
import { group, matrix, mesh, python, scene } from '../support/scenes';
import { localPlayer } from './play-in-process';
import { assertNear, play, scripted } from './playing';
import { assertExit } from './shell';

const CLIPS = [clip('Up', 'Car.position', [0, 0, 0], [0, 2, 0]), clip('Out', 'Car.position', [0, 0, 0], [4, 0, 0])];
const lift = (name, animation = undefined, userData = {}) =>
  group(name, [mesh('Car', [0, 0, 9], { uuid: `${name} car` })], {
    animations: ['Up', 'Out'],
    userData: { animation, ...userData },
  });
const point = (x, z, rest = {}) => group(`At ${x} ${z}`, [], { matrix: matrix([x, 0, z]), ...rest });

const PROBE = python`
  T = threepp
  car = lambda name: find(name).children[0].position

  class Probe:
      def start(self, obj):
          report("at start", car("Plain"))
          self.splines(), self.mixers(obj), self.sounds()

      def splines(self):
          track = find("Track")
          path = editor.spline_from_object(track)
          report("spline", path.get_length(), path.get_point_at(0.25), path.get_tangent_at(0.5))
          track.position.y, track.children[-1].position.x = 5, 8
          stale = path.get_point_at(1)
          path.refresh()
          report("moved", stale, path.get_point_at(1))
          track.clear()
          report("no spline", raised(path.refresh), [editor.spline_from_object(each) for each in (track, None, find("Plain"))])

      def mixers(self, obj):
          driven = find("Driven")
          up, out = driven.animations
          mixer = T.AnimationMixer(driven)
          first = mixer.clip_action(up).play()
          mixer.update(0.5)
          report("mixer", car("Driven"), first.time, up.duration)
          first.cross_fade_to(mixer.clip_action(out).play(), 0.5)
          mixer.update(0.25)
          report("faded", car("Driven"))
          mixer.stop_all_action()
          report("stopped", car("Driven"))
          report("names", up.name, T.AnimationClip.find_by_name(driven.animations, "Out") == out, up.tracks[0].value_type_name)

          ball = T.Mesh(T.BoxGeometry(), T.MeshStandardMaterial())
          obj.add(ball)
          fade = T.NumberKeyframeTrack(".material.opacity", [0, 2], [1, 0])
          turn = T.QuaternionKeyframeTrack(".quaternion", [0, 2], [0, 0, 0, 1, 0, 1, 0, 0])
          own = T.AnimationMixer(ball)
          ball.position.x = 7
          own.clip_action(T.AnimationClip("Own", -1, [fade, turn])).set_loop(T.Loop.PING_PONG).play()
          own.update(3.5)
          report("own", ball.material.opacity, ball.quaternion, ball.get_world_position())
          nudge = T.AnimationClip("Nudge", 1, [T.VectorKeyframeTrack(".position", [0, 1], [5, 5, 5, 5, 7, 5])])
          nudge.make_additive()
          own.clip_action(nudge).play()
          own.update(0.5)
          report("additive", ball.position)
          half = math.sqrt(0.5)
          twist = T.QuaternionKeyframeTrack(".quaternion", [0, 1], [0, half, 0, half, 0, 1, 0, 0])
          twist.make_additive()
          report("twist", twist.values)
          report("refused", raised(lambda: T.ColorKeyframeTrack(".color", [0, 1], [1, 2])), raised(lambda: own.update(math.nan)))

          editor.mixer_from_object(find("Idle")).clip_action(out).play()

      def sounds(self):
          bell = editor.sound_from_object(find("Bell"))
          bell.volume = 99
          bell.play()
          editor.sound_from_object(find("Lost")).play()
          report("sound", bell.volume, bell.rate, editor.sound_from_object(find("Plain")))

      def update(self, dt):
          for name in ("Plain", "Once", "Backwards", "Still", "Idle", "Unknown", "Door"):
              report(name, car(name))
`;

suite('splines, clips and sounds in Play', () => {
  let result;

  suiteSetup(async () => {
    const tube = point(9, 9, { userData: { splineDerived: true } });
    const nodes = [
      lift('Plain'),
      lift('Once', 'loop=0;speed=4;clip=Out'),
      lift('Backwards', 'speed=-0.5'),
      lift('Still', 'autoplay=0'),
      lift('Idle', 'autoplay=0'),
      lift('Unknown', 'clip=Sideways'),
      lift('Door', undefined, { behavior: { type: 'door', clip: 'Out' } }),
      lift('Driven'),
      group('Track', [point(0, 0), point(0, 0), tube, point(4, 0)], {
        matrix: matrix([1, 0, 0], [0, 90, 0], [2, 2, 2]),
        userData: { spline: '' },
      }),
      group('Bell', [], { userData: { soundFile: 'bell.wav', sound: 'rate=2;autoplay=false' } }),
      group('Lost', [], { userData: { soundFile: 'gone.ogg' } }),
      scripted('Probe', PROBE),
    ];
    result = await play(scene(nodes, { animations: CLIPS }), ['--headless', '--frames=75'], { 'bell.wav': tone() });
    assertExit(result, 0);
  });

  test('clips play by their settings, before the scripts of the same frame', () => {
    const { reports } = result;
    assertNear(
      [reports['at start'], reports.Plain, reports.Once, reports.Backwards],
      [0, 0, 0, 0, 0.5, 0, 4, 0, 0, 0, 0.75, 0],
    );
    // A door waits at its clip's time 0.
    assertNear([reports.Still, reports.Door, reports.Unknown], [0, 0, 9, 0, 0, 0, 0, 0.5, 0]);
    assert.match(result.about('Unknown').join(), /has no clip "Sideways", so it plays its first/);
  });

  test("a script mixes a node's clips and its own", () => {
    const { mixer, faded, stopped, names, own, additive, refused, Idle } = result.reports;
    assertNear([mixer, faded, stopped], [0, 1, 0, 0.5, 1, 0.5, 0.75, 0, 0, 0, 9]);
    assertNear(own, [0.75, 0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8), 7, 0, 0]);
    assertNear([additive, Idle], [7, 1, 0, 1, 0, 0]);
    assertNear(result.reports.twist, [0, 0, 0, 1, 0, Math.SQRT1_2, 0, Math.SQRT1_2]);
    assert.deepEqual(
      [names, refused],
      [
        ['Up', true, 'vector'],
        ['ValueError', 'ValueError'],
      ],
    );
  });

  test('a spline path is in world space, and bends only when it is refreshed', () => {
    assertNear(result.reports.spline, [4, 1, 0, -2, 0, 0, -1], 1e-3);
    assertNear(result.reports.moved, [1, 5, -8, 1, 5, -16], 1e-3);
    assert.deepEqual(result.reports['no spline'], ['RuntimeError', [null, null, null]]);
  });

  test('a missing sound is one warning, and all else plays', () => {
    assert.deepEqual(result.reports.sound, [10, 2, null]);
    assert.equal(result.about('Lost').length, 1);
    assert.match(result.about('Lost')[0], /gone.ogg was not found/);
    assert.deepEqual(result.about('Bell'), []);
  });

  test('a clip carries a kinematic body, which pushes what is in its way', async () => {
    const pusher = lift('Ram', 'clip=Out;loop=0');
    Object.assign(pusher.children[0], { matrix: matrix(), userData: { physics: 'body=kinematic' } });
    const ground = mesh('Floor', [0, -1, 0], { geometry: 'slab', userData: { physics: 'body=static' } });
    const file = scene([ground, pusher, mesh('Crate', [2, 0, 0], { userData: { physics: 'mass=1' } })], {
      animations: CLIPS,
    });
    const { player } = localPlayer();
    await player.start({ file, handles: presentFile(file).tree.handles(), scriptTimeout: 30 });
    const { changes } = await player.tick({ dt: 1 / 60, frames: 55, keys: [], wantsChanges: true });
    const reached = changes.moved.map((_, i) => changes.matrices[16 * i + 12]);
    assert.ok(Math.max(...reached) > 4.3, reached.join());
    await player.stop();
  });
});
