import { COLOR_GLSL, type Frame, type ShaderSource, type Uniforms } from '../../../core/src/index.js';
import type { Eye } from '../../../scene/src/index.js';
import { TEXELS_GLSL } from '../gpu/texel-stream.js';
import { definesOf } from '../shaders/features.js';
import { FOG_GLSL } from '../shaders/shared.js';

const VERTEX = `
uniform int firstEdge;
uniform mat4 toClip;
uniform vec2 halfSize;
uniform vec3 pixelAhead, ink; // the way ahead, as long as a pixel is wide where w is 1
out vec4 stroke; // pixels along the edge and out from it, the edge's length, and the width
out vec3 color;
${TEXELS_GLSL}
${COLOR_GLSL}
${FOG_GLSL}
void main() {
  int edge = firstEdge + gl_VertexID / 6 * 2, corner = gl_VertexID % 6;
  bool atEnd = corner > 1 && corner < 5, outside = corner == 0 || corner > 3;
  vec4 start = streamAt(edge), end = streamAt(edge + 1);
  float width = start.w;
  vec4 a = toClip * vec4(start.xyz, 1), b = toClip * vec4(end.xyz, 1);

  // What lies behind the near plane is cut off here, since it has no place on the screen.
  vec2 ahead = vec2(a.z + a.w, b.z + b.w);
  vec4 cut = mix(a, b, ahead.x / (ahead.x - ahead.y));
  if (ahead.x < 0.) a = cut;
  if (ahead.y < 0.) b = cut;
  vec2 from = a.xy / a.w * halfSize, to = b.xy / b.w * halfSize;
  float span = distance(from, to);
  vec2 along = (to - from) / max(span, 1e-6);
  // It starts a little under the surface, which leaves no crack between them.
  stroke = vec4(atEnd ? span + width : -width, outside ? width : -.3, span, width);
  vec2 pixel = from + along * stroke.x + vec2(along.y, -along.x) * stroke.y;

  // A ridge leans forward, most where it may stand on a floor and least on top.
  // The rest step back, behind any surface that goes on.
  vec4 here = atEnd ? b : a;
  float lean = end.w < 0. ? (outside ? 3. : 1.) : outside ? -2. - max(5. * along.x, 1.6 * along.x) : 0.;
  here += toClip * vec4(pixelAhead, 0) * (here.w * width * lean);
  gl_Position = max(ahead.x, ahead.y) < 0. ? vec4(2, 2, 2, 1) : vec4(pixel / halfSize, clamp(here.z / here.w, -1., .999999), 1);
  color = toEncoded(fogged(ink, atEnd ? end.xyz : start.xyz));
}`;

const FRAGMENT = `
in vec4 stroke;
in vec3 color;
out vec4 fragment;
void main() {
  float past = max(-stroke.x, stroke.x - stroke.z);
  if (past > 0. && length(vec2(past, stroke.y)) > stroke.w + .25) discard;
  fragment = vec4(color, 1);
}`;

const shaders: ShaderSource[] = [];

export const strokeShader = (FOG: boolean): ShaderSource =>
  (shaders[Number(FOG)] ??= { name: 'The outline shader', vertex: definesOf({ FOG }) + VERTEX, fragment: FRAGMENT });

/** Draws each edge that `Contours` found as a band on its outer side, with round ends that close every corner. */
export function drawStrokes(
  frame: Frame,
  { first, count }: { first: number; count: number },
  eye: Eye,
  uniforms: Uniforms,
): void {
  const { gl, gpu, width, height } = frame;
  const pixelAhead = eye.forward.map((part) => part * eye.pixelSize);
  gpu
    .program(strokeShader('fogColor' in uniforms))
    .use({ ...uniforms, firstEdge: first, halfSize: [width / 2, height / 2], pixelAhead });
  gl.drawArrays(gl.TRIANGLES, 0, count * 6);
}
