import { FLAGS } from '../scene/materials.js';
import { PLACEMENT_TEXELS } from '../scene/trees.js';

/** Reads the tables of triangles and placements. */
export const GEOMETRY_GLSL = `
${Object.entries(FLAGS)
  .map(([name, bit]) => `const int ${name} = ${bit};`)
  .join('\n')}
const float PI = 3.14159265, FAR = 1e30;
uniform sampler2D nodes, links, corners, normals, uvs, tints, placements;

struct Ray { vec3 origin, direction; float near, far; };
/** A point of a triangle, as the shares of its corners. */
struct Spot { int triangle, placement; vec3 shares; };

float total(vec3 color) { return color.r + color.g + color.b; }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
float smallest(vec3 v) { return min(v.x, min(v.y, v.z)); }
mat3x4 threeAt(sampler2D table, int at) { return mat3x4(entry(table, at), entry(table, at + 1), entry(table, at + 2)); }
vec4 blended(sampler2D table, Spot spot) { return threeAt(table, spot.triangle * 3) * spot.shares; }
vec4 placementTexel(int placement, int texel) { return entry(placements, placement * ${PLACEMENT_TEXELS} + texel); }
mat3x4 intoPlacement(int placement) { return threeAt(placements, placement * ${PLACEMENT_TEXELS}); }
mat3x4 outOfPlacement(sampler2D table, int placement) { return threeAt(table, placement * ${PLACEMENT_TEXELS} + 3); }
`;
