// Sounds made of sines and noise, as 16-bit mono WAV.
import { EFFECTS, mixed, struck, type Wave } from '../../features/sound/model/effects';
import { count, noise } from './modelling';

const RATE = 16_000;
const TAU = 2 * Math.PI;

function wind(seconds: number): Wave {
  const random = noise(3);
  let low = 0;
  return (time) => {
    const gust = 0.5 - 0.5 * Math.cos((TAU * time) / seconds);
    return (low += (0.02 + 0.06 * gust) * (random() - low)) * (0.5 + gust);
  };
}

/** Four broken chords. Each note also sounds a loop earlier, so that the end runs into the start. */
function musicBox(seconds: number): Wave {
  const chords = [
    [0, 7, 12, 16],
    [-3, 4, 9, 12],
    [-7, 0, 5, 9],
    [-5, 2, 7, 11],
  ];
  const notes = chords.flatMap((chord) => [0, 1, 2, 3, 2, 1].map((step) => 392 * 2 ** (chord[step]! / 12)));
  const starts = (i: number): number[] => [0, -seconds].map((shift) => (seconds * i) / notes.length + shift);
  return mixed(
    ...notes.flatMap((pitch, i) => starts(i).flatMap((at) => [struck(at, pitch, 2.2), struck(at, 3 * pitch, 14)])),
  );
}

export const SOUNDS: { name: string; tags: string[]; seconds: number; wave: Wave }[] = [
  {
    name: 'Creak',
    tags: ['effect', 'door'],
    ...EFFECTS.door,
  },
  {
    name: 'Clunk',
    tags: ['effect', 'switch'],
    ...EFFECTS.lever,
  },
  {
    name: 'Chime',
    tags: ['effect', 'bell'],
    ...EFFECTS.bell,
  },
  { name: 'Wind', tags: ['ambience', 'loop'], seconds: 4, wave: wind(4) },
  { name: 'Music Box', tags: ['music', 'loop'], seconds: 7.2, wave: musicBox(7.2) },
];

export function wavOf(wave: Wave, seconds: number): Uint8Array {
  const samples = count(Math.round(seconds * RATE)).map((i) => wave(i / RATE));
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const file = Buffer.alloc(44 + 2 * samples.length);
  file.write('RIFF....WAVEfmt ....................data', 'latin1');
  const words = [
    [4, file.length - 8],
    [16, 16],
    [20, 0x10001],
    [24, RATE],
    [28, 2 * RATE],
    [32, 0x100002],
    [40, 2 * samples.length],
  ] as const;
  for (const [at, value] of words) file.writeUInt32LE(value, at);
  samples.forEach((sample, i) => file.writeInt16LE(Math.round((24_000 * sample) / peak), 44 + 2 * i));
  return file;
}
