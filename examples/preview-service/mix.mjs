const SAMPLE_RATE = 48_000;
/** Semitones above middle C, two a second. */
const TUNE = [12, 16, 19, 24, 21, 19, 16, 19, 14, 17, 11, 12];

function sampleAt(time) {
  const ringing = [0, 1, 2].map((ago) => Math.floor(time * 2) - ago).filter((beat) => beat >= 0);
  return ringing.reduce((sum, beat) => {
    const [age, hertz] = [time - beat / 2, 261.63 * 2 ** (TUNE[beat % TUNE.length] / 12)];
    return sum + 0.2 * Math.sin(2 * Math.PI * hertz * age) * Math.exp(-4 * age);
  }, 0);
}

/** Stands for the studio's sound mix: a music box, as a 16-bit mono WAV file. */
export function mixFor(seconds) {
  const samples = Int16Array.from({ length: seconds * SAMPLE_RATE }, (_, at) => sampleAt(at / SAMPLE_RATE) * 0x7fff);
  const chunk = (name, ...parts) => {
    const body = Buffer.concat(parts.map((part) => Buffer.from(part.buffer ?? part)));
    return Uint8Array.from(Buffer.concat([Buffer.from(name), Buffer.from(Uint32Array.of(body.length).buffer), body]));
  };
  const format = [Uint16Array.of(1, 1), Uint32Array.of(SAMPLE_RATE, SAMPLE_RATE * 2), Uint16Array.of(2, 16)];
  return chunk('RIFF', 'WAVE', chunk('fmt ', ...format), chunk('data', samples));
}
