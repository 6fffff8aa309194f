import type { Matrix4, Vector3 } from 'three';
import { getOrInsert } from '../../../core/collections';
import type { Handle } from '../../../core/document/record-tree';
import { messageOf } from '../../../core/errors';
import type { FrameChanges } from '../../../core/runtime/context/protocol';
import { decodeAudio } from '../../../viewer/audio';
import type { PlayHooks } from '../../../viewer/extension-points';
import type { PlayServices, PlayState } from '../../../viewer/playback';
import { sound, type SoundSettings } from '../model/component';
import type { SoundCue } from '../model/cue';
import { samplesOf, type Effect } from '../model/effects';
import { gainAt } from '../model/falloff';

/** Seconds in which a level follows its target, so that it does not click. */
const EASING = 0.02;
const START_MILLISECONDS = 3000;
const EFFECT_RATE = 16_000;
const EFFECT_SETTINGS = { ...sound.usable(() => undefined), loop: false, minDistance: 3 };

const effects = new Map<Effect, AudioBuffer>();

function effectBuffer(effect: Effect): AudioBuffer {
  const samples = samplesOf(effect, EFFECT_RATE);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: EFFECT_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

interface Voice {
  settings: SoundSettings;
  /** Absent while the file is being read. */
  nodes?: { source: AudioBufferSourceNode; level: GainNode; panner?: PannerNode };
}

/** What the speakers need of the page that plays. */
interface SoundHost extends Pick<PlayServices, 'assets' | 'log'> {
  state(): PlayState;
  placeOf(node: Handle): Vector3 | undefined;
  /** The pose of the ears, with no scale, in the space of `placeOf`. */
  listener(): Matrix4;
  /** Ends the listeners on the window. */
  signal?: AbortSignal;
}

/** Makes the sounds of Play, as the camera would hear them. */
export class Speakers implements PlayHooks {
  /** Each run has its own. `null` if there is no audio device. */
  private context: AudioContext | null | undefined;
  private readonly buffers = new Map<string, Promise<AudioBuffer | undefined>>();
  /** A behavior's effect is under `~handle`. */
  private readonly voices = new Map<Handle, Voice>();
  private startCheck: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly host: SoundHost) {
    // A browser may hold sound back until the user has done something in the page. A finger counts as it is lifted.
    for (const type of ['pointerdown', 'pointerup', 'keydown'])
      window.addEventListener(type, () => this.followState(), { capture: true, signal: host.signal });
  }

  frame({ sounds = [] }: FrameChanges): void {
    for (const cue of sounds) this.apply(cue);
  }

  /** Call it when the camera or the nodes may have moved. */
  placeVoices(): void {
    this.voices.forEach((voice, node) => this.place(node, voice));
  }

  private apply(cue: SoundCue): void {
    if (cue.kind === 'effect') return this.playEffect(cue.node, cue.effect);
    const voice = this.voices.get(cue.node);
    if (cue.kind === 'load') return void this.bufferOf(cue.file, cue.node);
    if (cue.kind === 'adjust') return voice && this.place(cue.node, Object.assign(voice, { settings: cue.settings }));
    voice?.nodes?.source.stop();
    this.voices.delete(cue.node);
    if (cue.kind === 'play') void this.play(cue.node, this.bufferOf(cue.file, cue.node), { settings: cue.settings });
  }

  private playEffect(node: Handle, effect: Effect): void {
    this.voices.get(~node)?.nodes?.source.stop();
    const buffer = getOrInsert(effects, effect, () => effectBuffer(effect));
    void this.play(~node, Promise.resolve(buffer), { settings: EFFECT_SETTINGS });
  }

  private async play(node: Handle, loading: Promise<AudioBuffer | undefined>, voice: Voice): Promise<void> {
    this.voices.set(node, voice);
    const buffer = await loading;
    const context = buffer && this.voices.get(node) === voice && this.open();
    if (!context) return;
    const [source, level] = [new AudioBufferSourceNode(context, { buffer }), new GainNode(context)];
    // The panner only gives the direction. Its own falloff has no end.
    const panner = voice.settings.positional ? new PannerNode(context, { rolloffFactor: 0 }) : undefined;
    (panner ? source.connect(panner) : source).connect(level).connect(context.destination);
    voice.nodes = { source, level, panner };
    this.place(node, voice, true);
    source.onended = () => {
      level.disconnect();
      if (this.voices.get(node) === voice) this.voices.delete(node);
    };
    source.start();
  }

  private place(node: Handle, { nodes, settings }: Voice, isAtOnce = false): void {
    const place = nodes && this.host.placeOf(node < 0 ? ~node : node);
    if (!place) return;
    const { source, level, panner } = nodes;
    const ramp = (parameter: AudioParam, value: number): void =>
      void (isAtOnce
        ? (parameter.value = value)
        : parameter.setTargetAtTime(value, source.context.currentTime, EASING));
    const heard = place.applyMatrix4(this.host.listener().invert());
    source.loop = settings.loop;
    source.playbackRate.value = settings.rate;
    ramp(level.gain, settings.volume * (panner ? gainAt(heard.length(), settings) : 1));
    if (!panner || !Number.isFinite(Math.fround(heard.length()))) return;
    [panner.positionX, panner.positionY, panner.positionZ].forEach((axis, i) => ramp(axis, heard.getComponent(i)));
  }

  private bufferOf(file: string, node: Handle): Promise<AudioBuffer | undefined> {
    const complain = (error: unknown): undefined => void this.warn(`A sound is left out. ${messageOf(error)}`, node);
    return getOrInsert(this.buffers, file, () => decodeAudio(this.host.assets, file).catch(complain));
  }

  private open(): AudioContext | null {
    if (this.context !== undefined) return this.context;
    try {
      const context = (this.context = new AudioContext());
      this.followState();
      this.startCheck = setTimeout(() => {
        if (context.state === 'suspended' && this.host.state() === 'playing')
          this.warn('Sound has not started. Click in the viewport, or check that there is an audio device.');
      }, START_MILLISECONDS);
    } catch {
      this.context = null;
      this.warn('There is no audio device, so Play goes on without sound.');
    }
    return this.context;
  }

  /** Call it when the host's state has changed. */
  followState(): void {
    const { context } = this;
    const state = this.host.state();
    const change = state === 'stopped' ? context?.close() : state === 'paused' ? context?.suspend() : context?.resume();
    change?.catch(() => {});
    if (state !== 'stopped') return;
    clearTimeout(this.startCheck);
    this.context = undefined;
    this.voices.clear();
    this.buffers.clear();
  }

  private warn(text: string, node?: Handle): void {
    this.host.log({ level: 'warning', text, node });
  }
}
