// A sound and a clip, built inline.

/** One second of a sine wave at full level. */
export function tone(hertz = 440, rate = 8000) {
  const wav = Buffer.alloc(44 + 2 * rate);
  wav.write('RIFF____WAVEfmt ____________________data');
  // prettier-ignore
  const fields = [[4, wav.length - 8], [16, 16], [20, 0x10001], [24, rate], [28, 2 * rate], [32, 0x100002], [40, 2 * rate]];
  for (const [at, value] of fields) wav.writeUInt32LE(value, at);
  for (let i = 0; i < rate; i++)
    wav.writeInt16LE(Math.round(32767 * Math.sin((2 * Math.PI * hertz * i) / rate)), 44 + 2 * i);
  return wav;
}

/** It takes one second, from one value to another. */
export function clip(name, track, from, to, type = 'vector') {
  return { uuid: name, name, duration: 1, tracks: [{ name: track, type, times: [0, 1], values: [from, to].flat() }] };
}
