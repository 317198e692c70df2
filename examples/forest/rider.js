import { box, cone, cylinder, Material, Mesh, SceneNode, sphere, torus } from '../../dist/cdn/renderwright.js';
import { groundAt, laneAt } from './valley.js';

const SCARF_LINKS = 6;

const [red, coat, skin, wool, dark, teal] = ['#e23b3b', '#ffb627', '#f6c3a0', '#fff8ee', '#33345c', '#18a8a0'].map(
  (color) => new Material({ color }),
);
const part = (geometry, material, position, options) => new Mesh({ geometry, material, position, ...options });

/** A child on a sledge, facing −z. */
export function rider() {
  const ball = sphere({ segments: 20 });
  const body = new SceneNode({
    position: [0, 0.3, 0.25],
    children: [
      part(ball, coat, [0, 0.32, 0], { scale: [0.62, 0.78, 0.54] }),
      part(ball, skin, [0, 0.86, -0.04], { scale: 0.42 }),
      part(torus({ radius: 0.16, tube: 0.07 }), red, [0, 0.68, -0.02]),
      part(torus({ radius: 0.19, tube: 0.05 }), wool, [0, 0.95, -0.02], { rotation: [15, 0, 0] }),
      part(cone({ radius: 0.2, height: 0.34 }), teal, [0, 1.13, 0.03], { rotation: [15, 0, 0] }),
      part(ball, wool, [0, 1.32, 0.08], { scale: 0.15 }),
    ],
  });
  const node = new SceneNode({
    children: [body, part(box({ width: 0.7, height: 0.06, depth: 1.3 }), red, [0, 0.27, 0])],
  });
  for (const side of [-1, 1]) {
    body.add(
      part(ball, coat, [side * 0.31, 0.36, -0.16], { scale: [0.2, 0.2, 0.55], rotation: [-30, 0, 0] }),
      part(ball, red, [side * 0.3, 0.2, -0.42], { scale: 0.17 }),
    );
    node.add(
      part(ball, dark, [side * 0.17, 0.4, -0.2], { scale: [0.24, 0.24, 0.85] }),
      part(ball, dark, [side * 0.18, 0.48, -0.6], { scale: [0.2, 0.34, 0.2] }),
      part(box({ width: 0.07, height: 0.05, depth: 1.5 }), dark, [side * 0.27, 0.04, 0]),
      part(box({ width: 0.07, height: 0.05, depth: 0.4 }), dark, [side * 0.27, 0.18, -0.87], { rotation: [48, 0, 0] }),
      ...[-0.4, 0.4].map((z) =>
        part(cylinder({ radius: 0.03, height: 0.22, segments: 8 }), dark, [side * 0.27, 0.15, z]),
      ),
    );
  }

  const strip = box({ width: 0.14, height: 0.025, depth: 0.16 });
  const scarf = Array.from(
    { length: SCARF_LINKS },
    (_, link) =>
      new SceneNode({
        position: link ? [0, 0, 0.14] : [0.08, 0.68, 0.18],
        children: [part(strip, link % 2 ? wool : red, [0, 0, 0.07])],
      }),
  );
  scarf.reduce((parent, link) => (parent.add(link), link), body);

  const pointAt = (z) => [laneAt(z), groundAt(laneAt(z), z), z];
  return {
    node,
    rideTo(z, time) {
      node.position = pointAt(z);
      node.lookAt(pointAt(z + 1));
      const bend = laneAt(z + 3) - 2 * laneAt(z) + laneAt(z - 3);
      body.rotation = [-8, 0, bend * 55];
      for (const [link, each] of scarf.entries())
        each.rotation = [Math.sin(time * 13 - link * 1.2) * 20 - 3, Math.sin(time * 5 - link) * 12 + 6, 6];
    },
  };
}
