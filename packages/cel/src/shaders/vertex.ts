import { LOCATIONS, MAX_UV_SETS } from '../gpu/attributes.js';
import { TEXELS_GLSL } from '../gpu/texel-stream.js';
import { PLACEMENT_TEXELS } from '../plan/placements.js';
import { mapsIn, type Features } from './features.js';

/** Morphs, skins and places a vertex. `place` is in the scene's space, less the eye's origin. */
export function vertexShader(features: Features): string {
  const maps = mapsIn(features).map(({ name }) => ({ name, set: Math.min(Number(features[name]), MAX_UV_SETS - 1) }));
  const sets = [...new Set(maps.map(({ set }) => set))];
  return `
layout(location = ${LOCATIONS.positions}) in vec3 position;
layout(location = ${LOCATIONS.slots}) in float slot;
layout(location = ${LOCATIONS.normals}) in vec3 vertexNormal;
layout(location = ${LOCATIONS.colors}) in vec4 vertexColor;
layout(location = ${LOCATIONS.tangents}) in vec4 vertexTangent;
layout(location = ${LOCATIONS.joints}) in vec4 joints;
layout(location = ${LOCATIONS.joints + 1}) in vec4 moreJoints;
layout(location = ${LOCATIONS.weights}) in vec4 weights;
layout(location = ${LOCATIONS.weights + 1}) in vec4 moreWeights;
${sets.map((set) => `layout(location = ${LOCATIONS.uvs + set}) in vec2 uv${set};`).join('\n')}
${maps.map(({ name }) => `uniform mat3x2 ${name}Transform; out vec2 ${name}Uv;`).join('\n')}
uniform sampler2D morphs;
uniform int firstPlacement, slotCount, vertexCount;
uniform ivec3 pose;
uniform mat4 toClip;
uniform vec4 baseColor;
uniform float pointSize;
out vec3 place, normal;
out vec4 tint, tangent;
${TEXELS_GLSL}
mat3x4 rowsAt(int at) { return mat3x4(streamAt(at), streamAt(at + 1), streamAt(at + 2)); }

mat3x4 blendJoints(vec4 which, vec4 shares) {
  ivec4 at = pose.x + ivec4(which) * 3;
  return rowsAt(at.x) * shares.x + rowsAt(at.y) * shares.y + rowsAt(at.z) * shares.z + rowsAt(at.w) * shares.w;
}

// Zero stays zero, so that one faulty vertex does not darken the faces around it.
vec3 unit(vec3 way) { return way * inversesqrt(max(dot(way, way), 1e-37)); }

void move(mat3x4 rows) {
  place = vec4(place, 1) * rows;
#ifdef NORMALS
  mat3 m = mat3(rows);
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  float handedness = dot(m[0], cofactors[0]) < 0. ? -1. : 1.;
  normal = unit(normal * cofactors) * handedness;
#ifdef TANGENTS
  tangent = vec4(unit(tangent.xyz * m), tangent.w * handedness);
#endif
#endif
}

void main() {
  place = position;
#ifdef NORMALS
  normal = vertexNormal;
#endif
#ifdef TANGENTS
  tangent = vertexTangent;
#endif
#ifdef MORPHS
  for (int used = 0; used < pose.z; used++) {
    vec2 morph = streamAt(pose.y + used).xy;
    int at = (int(morph.x) * vertexCount + gl_VertexID) * 2;
    place += texelFetch(morphs, placeOf(at), 0).xyz * morph.y;
#ifdef NORMALS
    normal += texelFetch(morphs, placeOf(at + 1), 0).xyz * morph.y;
#endif
  }
#endif
#ifdef INFLUENCES
  mat3x4 skin = blendJoints(joints, weights);
#if INFLUENCES > 4
  skin += blendJoints(moreJoints, moreWeights);
#endif
  move(skin);
#endif
  int placement = firstPlacement + (gl_InstanceID * slotCount + int(slot)) * ${PLACEMENT_TEXELS};
  move(rowsAt(placement));
  tint = baseColor * streamAt(placement + 3);
#ifdef COLORS
  tint *= vertexColor;
#endif
${maps.map(({ name, set }) => `  ${name}Uv = ${name}Transform * vec3(uv${set}, 1);`).join('\n')}
  gl_Position = toClip * vec4(place, 1);
  gl_PointSize = pointSize;
}`;
}
