/**
 * Walks the trees along `ray`, and runs `onMeeting` for each triangle that it passes through. The inner loop stops only
 * at leaves, so that pixels which run in step test their triangles together.
 */
const walk = (onMeeting: string) => `
  Course course = courseOf(ray.origin, ray.direction);
  int node = 0, root = 0, firstTriangle = 0, placement = -1, resume = -1;
  do {
    vec4 high;
    bool atLeaf;
    int onward;
    do {
      int at = root + node;
      ivec2 cell = cellOf(at * 2);
      vec4 low = texelFetch(nodes, cell, 0);
      high = texelFetch(nodes, cell + ivec2(1, 0), 0);
      onward = int(entry(links, at * 8 + course.octant).r);
      vec3 a = (low.xyz - course.origin) * course.inverse, b = (vec3(low.w, high.xy) - course.origin) * course.inverse;
      bool meets = max(largest(min(a, b)), ray.near) <= min(smallest(max(a, b)), ray.far) * 1.00001;
      int nearChild = int(high.z) + ((course.octant >> (int(high.w) & 3)) & 1);
      atLeaf = meets && high.z < 0.;
      // llvmpipe goes on working out a waiting pixel's values, so staying at the leaf is what keeps them.
      node = meets ? (atLeaf ? node : nearChild) : onward;
    } while (node >= 0 && !atLeaf);
    atLeaf = node >= 0;
    if (atLeaf) node = onward;
#ifdef PLACEMENTS
    if (atLeaf && placement < 0) {
      placement = int(high.w);
      mat3x4 inward = intoPlacement(placement);
      course = courseOf(vec4(ray.origin, 1) * inward, vec4(ray.direction, 0) * inward);
      ivec2 starts = ivec2(placementTexel(placement, 7));
      root = starts.x;
      firstTriangle = starts.y;
      resume = node;
      node = 0;
      atLeaf = false;
    }
#endif
    int triangle = firstTriangle - 1 - int(high.z), last = firstTriangle + int(high.w);
    if (atLeaf) do {
      mat3x4 points = threeAt(corners, triangle * 3);
      vec3 side = points[1].xyz - points[0].xyz, other = points[2].xyz - points[0].xyz;
      vec3 away = course.origin - points[0].xyz, normal = cross(side, other), swing = cross(away, course.direction);
      float facing = -dot(course.direction, normal);
      vec3 found = vec3(dot(other, swing), -dot(side, swing), dot(away, normal)) / facing;
      Spot spot = Spot(triangle, placement, vec3(1. - found.x - found.y, found.xy));
      float distance = found.z;
      int flags = int(points[1].w), material = int(points[0].w);
      // Triangles overlap by a hair, so that no ray slips between two.
      if (all(greaterThanEqual(spot.shares, vec3(-2e-6))) && distance > ray.near && distance <= ray.far) {${onMeeting}
      }
      atLeaf = triangle != last;
      triangle = last;
    } while (atLeaf);
#ifdef PLACEMENTS
    if (node < 0 && resume >= 0) {
      course = courseOf(ray.origin, ray.direction);
      node = resume;
      root = 0;
      placement = resume = -1;
    }
#endif
  } while (node >= 0);`;

export const TRAVERSAL_GLSL = `
struct Course { vec3 origin, direction, inverse; int octant; };
Course courseOf(vec3 origin, vec3 direction) {
  vec3 inverse = 1. / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
  return Course(origin, direction, inverse, int(dot(vec3(lessThan(inverse, vec3(0))), vec3(1, 2, 4))));
}

struct Hit { Spot spot; float distance; }; // of triangle -1, if there is none

// Of two at one distance, the same one wins however the tree was built.
bool isNearer(Hit hit, Hit other) {
  return hit.distance < other.distance || (hit.distance == other.distance && hit.spot.triangle > other.spot.triangle);
}

// A blended surface stops a ray by chance. The camera's rays also find the first that is more solid than not.
Hit nearest(Ray ray, bool fromCamera, int set, out Hit solid) {
  Hit best = Hit(Spot(-1, -1, vec3(0)), ray.far);
  solid = best;
${walk(`
        Hit hit = Hit(spot, distance);
        float opacity = float(!fromCamera || facing > 0. || (flags & TWO_SIDED) != 0);
#ifdef CUTOUTS
        if ((flags & CUTOUT) != 0) opacity *= opacityAt(material, spot);
#endif
#ifdef BLENDS
        if (opacity > shuffled(triangle + 7919 * placement, set) && isNearer(hit, best)) best = hit;
        if (opacity >= .5 && isNearer(hit, solid)) solid = hit;
        ray.far = max(best.distance, solid.distance);
#else
        if (opacity > 0. && isNearer(hit, best)) best = hit;
        ray.far = best.distance;
#endif`)}
#ifndef BLENDS
  solid = best;
#endif
  return best;
}

// The light that gets along a ray, past triangles with any of the ignored flags, and through glass if that is asked for.
vec3 visibility(Ray ray, int ignored, bool throughGlass) {
  vec3 left = vec3(1);
${walk(`
        vec3 passed = vec3((flags & ignored) != 0);
#ifdef GLASS
        if (throughGlass && (flags & (CLEAR | ignored)) == CLEAR) passed = clearnessAt(material, spot, course.direction, normal);
#endif
#ifdef CUTOUTS
        if ((flags & CUTOUT) != 0) passed = mix(vec3(1), passed, opacityAt(material, spot));
#endif
        left *= passed;
        if (total(left) <= 0.) node = resume = -1;`)}
  return left;
}
`;
