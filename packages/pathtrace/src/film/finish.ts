import { COLOR_GLSL, type Frame, type Target, type Uniforms } from '../../../core/src/index.js';
import { FILM_GLSL, texturesOf, type Film } from './film.js';
import { MOST_HISTORY } from './merge.js';

const shader = (code: string) => ({
  name: "The path tracer's finishing shader",
  fragment: `${FILM_GLSL}
out vec4 result;
uniform sampler2D signals, noises;
uniform float pixelSize, parallel, usualDepth;

// How far nearness may change from one pixel to the next, on a surface that slants as this one does.
float slopeOf(vec4 shape) {
  float size = pixelSize * mix(1., shape.w / usualDepth, parallel);
  return shape.w * size / max(abs(shape.z), .1);
}
float unlikeness(vec4 shape, vec4 other, float rise) {
  vec4 change = other - shape;
  // A pixel on an outline, whose mean normal is short, is like no other, and would keep its noise.
  float squared = dot(shape.xyz, shape.xyz), care = squared > 0. && squared < .9 ? .15 : 1.;
  return care * (24. * dot(change.xyz, change.xyz) + abs(change.w) / (rise + .002 * shape.w + 1e-6));
}
${code}`,
});

const SIGNAL = shader(`
uniform float brightest;
void main() {
  // A glint far brighter than the picture can show would be spread into a star.
  vec4 light = min(texelFetch(lights, HERE, 0), 3. * brightest);
  result = min(signalOf(light, texelFetch(albedos, HERE, 0)), 6e4);
}`);

/** Neighbours differ at a shadow's edge too, and samples that are spread evenly differ more than they err. The lesser holds. */
const NOISE = shader(`
void main() {
  vec4 shape = texelFetch(shapes, HERE, 0), mean = vec4(0);
  float rise = 2. * slopeOf(shape);
  vec3 sums = vec3(0);
  for (int tap = 0; tap < 25; tap += 2) {
    ivec2 pixel = clamp(HERE + ivec2(tap % 5, tap / 5) - 2, ivec2(0), textureSize(shapes, 0) - 1);
    vec4 signal = texelFetch(signals, pixel, 0), tally = texelFetch(tallies, pixel, 0);
    float weight = exp(-unlikeness(shape, texelFetch(shapes, pixel, 0), rise)), square = dot(signal, signal);
    mean += weight * signal;
    sums += weight * vec3(square, max(tally.x - square, 0.) / tally.y, 1);
  }
  mean /= sums.z;
  float count = texelFetch(tallies, HERE, 0).y, amongPixels = max(sums.x / sums.z - dot(mean, mean), 0.);
  float variance = count < 4. ? amongPixels : min(amongPixels, sums.y / sums.z);
  // A few samples may all have missed a light that their neighbours found.
  result = vec4(min(sqrt(variance) + .2 / (count * count), 6e4));
}`);

const A_TROUS = shader(`
uniform int stride;
uniform float leniency;
void main() {
  vec4 shape = texelFetch(shapes, HERE, 0), signal = texelFetch(signals, HERE, 0), sum = vec4(0);
  float rise = 2. * float(stride) * slopeOf(shape), weights = 0.;
  float noise = texelFetch(noises, HERE, 0).r;
  for (int tap = 0; tap < 9; tap++) {
    ivec2 offset = ivec2(tap % 3, tap / 3) - 1, pixel = clamp(HERE + offset * stride, ivec2(0), textureSize(shapes, 0) - 1);
    vec4 other = texelFetch(signals, pixel, 0);
    // Going by one pixel's noise alone would drain the light, or the shadow, from noisy places.
    float strictness = 2. / (leniency * (noise + texelFetch(noises, pixel, 0).r) + 1e-4);
    float apart = unlikeness(shape, texelFetch(shapes, pixel, 0), rise) + distance(signal, other) * strictness;
    float weight = exp(-apart - .5 * float(abs(offset.x) + abs(offset.y)));
    sum += weight * other;
    weights += weight;
  }
  result = sum / weights;
}`);

const SHOW = shader(`
${COLOR_GLSL}
uniform bool filtered, showsHistory;
uniform vec2 depthRange;
uniform float brightest;
void main() {
  vec4 tally = texelFetch(tallies, HERE, 0);
  vec4 light = filtered ? lightOf(texelFetch(signals, HERE, 0), texelFetch(albedos, HERE, 0)) : texelFetch(lights, HERE, 0);
  // Fire adds light without hiding anything, which a page can show only through alpha.
  float alpha = clamp(max(light.a, max(light.r, max(light.g, light.b))), 0., 1.);
  result = vec4(toEncoded(clamp(light.rgb / max(alpha, 1e-6), 0., brightest)), 1) * alpha;
  if (showsHistory) {
    vec3 verdict = tally.y > 1. ? mix(vec3(1, .8, 0), vec3(0, .8, .2), min((tally.y - 1.) / ${MOST_HISTORY}., 1.)) : vec3(1, 0, 0);
    result = vec4(verdict * (.55 + .45 * min(result.g, 1.)), 1);
  }
  float share = (tally.z - depthRange.x) / (depthRange.y - depthRange.x);
  gl_FragDepth = tally.z > 0. ? share * mix(depthRange.y / tally.z, 1., parallel) : 1.;
}`);

interface Finish {
  readonly denoise: boolean;
  readonly showsHistory: boolean;
  /** How many samples the picture has, or 1 if it moves. */
  readonly samples: number;
  readonly uniforms: Uniforms;
}

/** Blurs the signal over ever wider strides, but not across edges, nor across differences that are more than noise. */
function filter(frame: Frame, uniforms: Uniforms, samples: number): Target {
  const [noises, ...pair] = [0, 1, 2].map(() => frame.borrow({ format: 'rgba16f' }));
  frame.bind(pair[0]);
  frame.drawShader(SIGNAL, uniforms);
  frame.bind(noises);
  frame.drawShader(NOISE, { ...uniforms, signals: pair[0].texture });
  const rounds = samples < 16 ? 5 : samples < 256 ? 4 : 3;
  for (let round = 0; round < rounds; round++, pair.reverse()) {
    const reach = { stride: 2 ** round, leniency: 6 * 0.45 ** round };
    frame.bind(pair[1]);
    frame.drawShader(A_TROUS, { ...uniforms, ...reach, signals: pair[0].texture, noises: noises.texture });
  }
  return pair[0];
}

/** Turns a film into the frame's picture and depth. */
export function finish(frame: Frame, film: Film, { denoise, showsHistory, samples, uniforms }: Finish): void {
  const { gl } = frame;
  const all = { ...uniforms, ...texturesOf(film) };
  const signals = denoise ? filter(frame, all, samples) : film[0];
  frame.bind();
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.ALWAYS);
  frame.drawShader(SHOW, { ...all, signals: signals.texture, filtered: denoise, showsHistory });
}
