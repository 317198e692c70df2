/** A waltz for a music box: semitones above middle C, one a beat, with rests as null. */
const TUNE = [12, 16, 19, 21, null, 19, 16, null, 12, 14, null, null, 11, 14, 17, 19, null, 17, 16, 14, 11, 12, null];
const BEAT_SECONDS = 0.52;
const SAMPLE_RATE = 48_000;

function chime(context, at, hertz, loudness, seconds) {
  const tone = new OscillatorNode(context, { frequency: hertz });
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setTargetAtTime(loudness, at, 0.002).setTargetAtTime(0, at + 0.01, seconds / 5);
  tone.connect(fade).connect(context.destination);
  tone.start(at);
  tone.stop(at + seconds * 2);
}

/** Noise that swells every four seconds. It is seeded, so that every machine makes the same sea. */
function surf(context) {
  const buffer = new AudioBuffer({ length: context.length, sampleRate: SAMPLE_RATE });
  const samples = buffer.getChannelData(0);
  for (let at = 0, seed = 1; at < samples.length; at++) {
    seed = (seed * 48271) % 2147483647;
    samples[at] = (seed / 2147483647 - 0.5) * (0.1 + 0.3 * Math.sin((at / SAMPLE_RATE) * (Math.PI / 4)) ** 2);
  }
  const noise = new AudioBufferSourceNode(context, { buffer });
  noise.connect(new BiquadFilterNode(context, { frequency: 600 })).connect(context.destination);
  noise.start();
}

/** The episode's sound, as an AudioBuffer: the sea, a tune, and the click of the lamp. */
export function compose(seconds, lampOut) {
  const context = new OfflineAudioContext(1, seconds * SAMPLE_RATE, SAMPLE_RATE);
  surf(context);
  for (const [beat, note] of TUNE.entries()) {
    if (note !== null) chime(context, 0.5 + beat * BEAT_SECONDS, 261.63 * 2 ** (note / 12), 0.16, 1.6);
  }
  chime(context, lampOut, 1800, 0.4, 0.03);
  for (const [index, note] of [0, 7, 16].entries())
    chime(context, 13.9 + index * 0.14, 261.63 * 2 ** (note / 12), 0.12, 2);
  return context.startRendering();
}
