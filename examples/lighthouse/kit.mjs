// A small modelling kit. A piece is a coloured three.js geometry, and a mesh is a nested list of pieces.
import * as THREE from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';

const { BoxGeometry, CatmullRomCurve3, Euler, Matrix4, Quaternion, Shape, Vector2, Vector3 } = THREE;
const radians = THREE.MathUtils.degToRad;

export const sin = (degrees) => Math.sin(radians(degrees));
export const cos = (degrees) => Math.cos(radians(degrees));
export const { lerp, seededRandom: random, smoothstep } = THREE.MathUtils;
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A place on a circle. Bearings are in degrees, from the front (+z) towards the right (+x). */
export const polar = (bearing, radius, y = 0) => [radius * sin(bearing), y, radius * cos(bearing)];
export const rotationOf = (turn) => new Quaternion().setFromEuler(new Euler(...turn.map(radians), 'YXZ'));

/** Moves, turns (in degrees) and scales pieces. Anything else in the options, such as `finish`, is set on them. */
export function place({ at = [0, 0, 0], turn = [0, 0, 0], scale = 1, ...rest }, ...pieces) {
  const sizes = Array.isArray(scale) ? scale : [scale, scale, scale];
  const matrix = new Matrix4().compose(new Vector3(...at), rotationOf(turn), new Vector3(...sizes));
  return pieces
    .flat(Infinity)
    .map((each) => ({ ...each, ...rest, geometry: each.geometry.clone().applyMatrix4(matrix) }));
}

/** `color` is a CSS colour, or gives one for each face from its centre and normal. */
const piece = (geometry, color, options = {}) => place(options, { geometry, color, finish: 'matte' });

export const box = (size, color, options) => piece(new BoxGeometry(...size), color, options);

export const ball = (radius, color, { sides = 12, ...options } = {}) =>
  piece(new THREE.SphereGeometry(radius, sides, Math.ceil(sides * 0.66)), color, options);

export const rock = (radius, color, options) => piece(new THREE.DodecahedronGeometry(radius), color, options);

export const ring = (radius, thickness, color, { arc = 360, sides = 24, ...options } = {}) =>
  piece(new THREE.TorusGeometry(radius, thickness, 6, sides, radians(arc)), color, options);

/** Spins `[radius, y]` points, listed from the bottom, round the y axis. */
export function lathe(profile, color, { sides = 14, from = 0, to = 360, ...options } = {}) {
  const points = profile.map((point) => new Vector2(...point));
  const geometry = new THREE.LatheGeometry(points, sides, radians(from), radians(to - from));
  // Creases are found on a grid of centimetres, which small things would fall through.
  return piece(toCreasedNormals(geometry.scale(100, 100, 100), radians(50)).scale(0.01, 0.01, 0.01), color, options);
}

/** A cylinder that stands on its origin. */
export const drum = (radius, height, color, { top = radius, ...options } = {}) =>
  lathe(
    [
      [0, 0],
      [radius, 0],
      [top, height],
      [0, height],
    ],
    color,
    options,
  );

export function cord(points, radius, color, options) {
  const curve = new CatmullRomCurve3(points.map((point) => new Vector3(...point)));
  return piece(new THREE.TubeGeometry(curve, points.length === 2 ? 1 : points.length * 3, radius, 6), color, options);
}

/** An outline of `[x, y]` points, cut from a sheet that faces the front. */
export function cutout(outline, depth, color, options) {
  const shape = new Shape(outline.map((point) => new Vector2(...point)));
  const geometry = depth
    ? new THREE.ExtrudeGeometry(shape, { depth, bevelEnabled: false })
    : new THREE.ShapeGeometry(shape);
  return piece(geometry, color, options);
}

export const circle = (radius, sides = 20) =>
  times(sides, (side) => [radius * cos((side * 360) / sides), radius * sin((side * 360) / sides)]);
export const sparkle = (radius) =>
  circle(radius, 8).map((point, index) => point.map((part) => part * (index % 2 ? 0.3 : 1)));
