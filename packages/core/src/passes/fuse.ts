import type { ShaderSource, Uniforms } from '../gpu/program.js';
import { COLOR_GLSL, linearRgb, type Rgba } from '../values/color.js';
import { isLinear, paramsOf, type AnyPass } from './definition.js';
import { GlslNames } from './glsl-names.js';
import type { Param } from './params.js';

/** A short pass at its place in a fused shader. */
export interface Link {
  readonly pass: AnyPass;
  /** Whether light above 1 may come from the pass before, and whether it goes on to the next. */
  readonly getsHdr: boolean;
  readonly keepsHdr: boolean;
}

const analyses = /* @__PURE__ */ new WeakMap<AnyPass, GlslNames>();

function namesOf(pass: AnyPass): GlslNames {
  const names = analyses.get(pass) ?? new GlslNames(pass.glsl ?? '');
  analyses.set(pass, names);
  return names;
}

const calls = (pass: AnyPass, ...helpers: string[]) =>
  helpers.some((helper) => namesOf(pass).used.has(helper) && !namesOf(pass).declared.has(helper));

/** Whether everything before the pass must be finished, in a target, before it runs. */
export const needsFinishedInput = (pass: AnyPass): boolean =>
  !pass.glsl || pass.readsInput === true || 'inputSize' in pass || calls(pass, 'sampleInput', 'fetchInput');

export const readsDepth = (pass: AnyPass): boolean =>
  pass.depth === true || calls(pass, 'sampleDepth', 'sceneDistance');

const suffixAt = (place: number) => `RW${place}`;

/** Takes the suffixes out of a compiler's message, so that it has the author's own names. */
export const withoutSuffixes = (message: string): string => message.replace(/RW\d+\b/g, '');

const UNIFORM_TYPES: Partial<Record<Param['type'], string>> = { color: 'vec3', choice: 'int', texture: 'sampler2D' };

function declareParams(pass: AnyPass, suffix: string): { glsl: string; names: string[] } {
  const names: string[] = [];
  const own = (name: string) => names.push(name) && name + suffix;
  const lines = Object.entries(paramsOf(pass)).flatMap(([name, param]) => {
    // An author may declare a parameter's uniform too, out of habit.
    if (param.type === 'custom' || namesOf(pass).declared.has(name)) return [];
    const options = param.type === 'choice' ? param.options : [];
    return [
      `uniform ${UNIFORM_TYPES[param.type] ?? param.type} ${own(name)};`,
      ...options.map((option, index) => `const int ${own(`${name}_${option.replace(/\W+/g, '_')}`)} = ${index};`),
    ];
  });
  return { glsl: lines.join('\n'), names };
}

/** The forms of colour, each one step from the next. `stored` is as in a target: encoded and premultiplied. */
const SPACES = ['stored', 'encoded', 'linear'] as const;
type Space = (typeof SPACES)[number];

const STEPS_UP = ['color.rgb *= 1. / max(color.a, 1e-6);', 'color.rgb = toLinear(color.rgb);'];
const STEPS_DOWN = ['color.rgb *= color.a;', 'color.rgb = toEncoded(color.rgb);'];

const spaceOf = (pass: AnyPass): Space => (isLinear(pass) ? 'linear' : pass.premultiplied ? 'stored' : 'encoded');

function convert(from: Space, to: Space): string {
  const [start, end] = [SPACES.indexOf(from), SPACES.indexOf(to)];
  return (start < end ? STEPS_UP.slice(start, end) : STEPS_DOWN.slice(end, start).reverse()).join(' ');
}

const prelude = (first: AnyPass) => `
in vec2 uv;
out vec4 rwOutput;
uniform sampler2D rwInput, rwPixels, rwDepth;
uniform bool rwHasDepth;
uniform vec4 rwDepthTerms;
uniform float time, pixelScale;
uniform vec2 resolution, inputResolution;
${COLOR_GLSL}
vec4 rwOpen(vec4 color) {
  ${convert('stored', spaceOf(first))}
  return color;
}
vec4 sampleInput(vec2 at) { return rwOpen(texture(rwInput, at)); }
vec4 fetchInput(ivec2 at) { return rwOpen(texelFetch(rwInput, clamp(at, ivec2(0), textureSize(rwInput, 0) - 1), 0)); }
float sampleDepth(vec2 at) { return rwHasDepth ? textureLod(rwDepth, at, 0.).r : 1.; }
float sceneDistance(vec2 at) {
  float z = sampleDepth(at) * 2. - 1.;
  return (z * rwDepthTerms.w - rwDepthTerms.z) / (z * rwDepthTerms.y - rwDepthTerms.x);
}`;

/** Between passes, colour is held to what a target would keep, so that it does not matter where a chain splits. */
function callLink({ pass, getsHdr, keepsHdr }: Link, place: number, next: AnyPass | undefined): string {
  const space = spaceOf(pass);
  const white = keepsHdr ? '6e4' : '1.';
  const brightest = space === 'stored' ? `color.a * ${white}` : `color.a > 0. ? ${white} : 0.`;
  const clamps = `color.a = clamp(color.a, 0., 1.); color.rgb = clamp(color.rgb, 0., ${brightest});`;
  return `
  color = shade${suffixAt(place)}(color, uv);
  ${pass.bounded && getsHdr === keepsHdr ? '' : clamps}
  ${convert(space, next ? spaceOf(next) : 'stored')}`;
}

/** One fragment shader that runs short passes in order. Only the first may sample its neighbours. */
export function fuse(links: readonly Link[]): ShaderSource {
  const [{ pass: first }] = links;
  const bodies = links.map(({ pass }, place) => {
    const params = declareParams(pass, suffixAt(place));
    return `${params.glsl}\n#line 1\n${namesOf(pass).suffixed(suffixAt(place), params.names)}`;
  });
  const fragment = `${prelude(first)}
${bodies.join('\n')}
#line 100000
void main() {
  vec4 color = ${'inputSize' in first ? 'sampleInput(uv)' : 'rwOpen(texture(rwPixels, uv))'};
  ${links.map((link, place) => callLink(link, place, links[place + 1]?.pass)).join('')}
  rwOutput = color;
}`;
  return { name: `The "${first.name}" pass`, fragment, authored: first.glsl };
}

function uniformValue(pass: AnyPass, param: Param, value: unknown): unknown {
  if (param.type === 'color') return isLinear(pass) ? linearRgb(value as Rgba) : (value as Rgba).slice(0, 3);
  return param.type === 'choice' ? param.options.indexOf(value as string) : value;
}

/** The uniforms of the pass at `place`, under the names that `fuse` gave them. `own` wins over `values`. */
export function uniformsAt(place: number, pass: AnyPass, values: Record<string, unknown>, own: Uniforms): Uniforms {
  const uniforms: Uniforms = {};
  for (const [name, value] of Object.entries(values)) {
    const param = paramsOf(pass)[name] as Param | undefined;
    if (param?.type !== 'custom') uniforms[name + suffixAt(place)] = param ? uniformValue(pass, param, value) : value;
  }
  for (const [name, value] of Object.entries(own)) uniforms[name + suffixAt(place)] = value;
  return uniforms;
}

/** What `sceneDistance` needs of a projection matrix, perspective or orthographic. */
export const depthTerms = (projection: ArrayLike<number> | undefined): number[] =>
  projection ? [projection[10], projection[11], projection[14], projection[15]] : [-1, 0, -1e6, 1];
