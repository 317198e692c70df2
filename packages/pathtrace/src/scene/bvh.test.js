import { expect } from '@open-wc/testing';
import { mat4, vec3 } from 'gl-matrix';
import { Geometry, Instances, posedPositions, SceneNode, Skin } from 'renderwright/scene';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { cameraAt } from '../../../../test/support/cel.js';
import { meshOf, tracing } from '../../../../test/support/pathtrace.js';
import { Bvh } from './bvh.js';

const SIDE = 16;
const numbers = (length, seed) => Array.from({ length }, (_, at) => seededRandom(at ? undefined : seed) * 2 - 1);

/** Loose triangles, each as red as its number. */
function soup(count, seed, size, more) {
  const [middles, offsets] = [numbers(count * 3, seed), numbers(count * 9, seed + 1)];
  const positions = offsets.map((offset, at) => middles[Math.floor(at / 9) * 3 + (at % 3)] + offset * size);
  const colors = positions.map((_, at) => (at % 3 ? 1 : (1 + Math.floor(at / 9)) / count));
  return new Geometry({ positions, colors, ...more });
}

/** Every triangle of a mesh, in the scene's space, with its red and green. */
function trianglesOf(mesh) {
  const { instances, geometry, worldMatrix } = mesh;
  const positions = posedPositions(mesh);
  return Array.from({ length: instances?.count ?? 1 }, (_, copy) => {
    const matrix = mat4.multiply([], worldMatrix, instances?.matrices.subarray(copy * 16) ?? mat4.create());
    return Array.from({ length: positions.length / 9 }, (_, index) => ({
      corners: [0, 3, 6].map((at) => vec3.transformMat4([], positions.subarray(index * 9 + at), matrix)),
      color: [geometry.colors[index * 9], instances?.colors[copy * 3 + 1] ?? 1],
    }));
  }).flat();
}

/** Meets the triangle's plane, and asks on which side of each edge that is. */
function distanceTo({ corners }, origin, direction) {
  const edges = corners.map((corner, at) => vec3.sub([], corners[(at + 1) % 3], corner));
  const normal = vec3.cross([], edges[0], edges[1]);
  const distance = vec3.dot(normal, vec3.sub([], corners[0], origin)) / vec3.dot(normal, direction);
  const point = vec3.scaleAndAdd([], origin, direction, distance);
  const within = edges.every(
    (edge, at) => vec3.dot(normal, vec3.cross([], edge, vec3.sub([], point, corners[at]))) >= 0,
  );
  return within && distance > 0.001 ? distance : Infinity;
}

/** One sample goes through the middle of each pixel, so a camera at a random place sends rays that are known. */
async function expectBruteForce({ scene, view, draw }, seed, side = SIDE) {
  const [x, y, z, ...target] = numbers(6, seed);
  const camera = (view.camera = cameraAt([x * 2, y * 2, z * 2], target, { fieldOfView: 90, near: 0.001 }));
  const { at } = await draw({ width: side, height: side });
  const triangles = scene.contents.meshes.flatMap(trianglesOf);
  let hits = 0;
  for (let pixel = 0; pixel < side * side; pixel++) {
    const [column, row] = [pixel % side, Math.floor(pixel / side)];
    const through = [(2 * column + 1) / side - 1, 1 - (2 * row + 1) / side, -1];
    const direction = vec3.sub([], vec3.transformMat4([], through, camera.worldMatrix), camera.position);
    let nearest = { distance: Infinity, color: [0, 0] };
    for (const triangle of triangles) {
      const distance = distanceTo(triangle, camera.position, direction);
      if (distance < nearest.distance) nearest = { distance, color: triangle.color };
    }
    if (nearest.distance < Infinity) hits++;
    for (const channel of [0, 1])
      expect(at(column, row)[channel], `ray ${pixel}`).to.be.closeTo(nearest.color[channel], 0.002);
  }
  expect(hits).to.be.above(side);
}

describe('the BVH', () => {
  const SHOWN = { unlit: true, doubleSided: true };

  it('is refitted while that will do, and built again when it is worn out', () => {
    const boxesAt = (corners) =>
      Float32Array.from(
        { length: 1200 },
        (_, at) => corners[Math.floor(at / 6) * 3 + (at % 3)] + (at % 6 < 3 ? 0 : 0.1),
      );
    const bvh = new Bvh({ pairs: true });
    bvh.fit(boxesAt(numbers(600, 1)));
    bvh.fit(boxesAt(numbers(600, 1).map((part) => 5 + part + 0.1 * Math.sin(part * 9))));
    expect([bvh.builds, bvh.nodes[0] > 3]).to.eql([1, true]);
    bvh.fit(boxesAt(numbers(600, 2)));
    expect(bvh.builds).to.equal(2);
  });

  it('agrees with brute force on random rays, as vertices, a skin and a morph move', async () => {
    const joints = [new SceneNode(), new SceneNode()];
    const weights = numbers(240, 3).flatMap((number) => [Math.abs(number), 1 - Math.abs(number), 0, 0]);
    const bones = { joints: weights.map((_, at) => at % 2), weights };
    const cloth = meshOf(soup(150, 4, 0.3), SHOWN);
    const skinned = meshOf(soup(80, 6, 0.3, bones), SHOWN, { skin: new Skin({ joints }) });
    const morphed = meshOf(soup(80, 8, 0.3, { morphs: [{ positions: numbers(720, 10) }] }), SHOWN, {
      scale: [-1, 1, 1],
    });
    const traced = tracing([cloth, skinned, morphed, ...joints], {}, { samples: 1 });
    for (let step = 0; step < 4; step++) {
      await expectBruteForce(traced, 20 + step);
      for (const [at, shift] of numbers(1350, step).entries()) cloth.geometry.positions[at] += shift * 0.05;
      cloth.geometry.update();
      joints[1].rotation = [0, 4 * (step + 1), 0];
      morphed.weights = [0.05 * (step + 1)];
    }
    traced.release();
  });

  it('agrees with brute force among instances, as they move', async () => {
    const instances = new Instances({
      positions: numbers(360, 30),
      scales: numbers(360, 31).map((number) => number * 0.4),
      colors: numbers(360, 32).map((number, at) => (at % 3 === 1 ? Math.abs(number) : 1)),
    });
    const many = meshOf(soup(180, 33, 0.2), SHOWN, { instances, levels: [] });
    const traced = tracing([many, meshOf(soup(20, 35, 0.3), SHOWN)], {}, { samples: 1 });
    await expectBruteForce(traced, 40, 5);
    for (let copy = 0; copy < 120; copy += 2) instances.matrices[copy * 16 + 12] += 0.1;
    instances.update();
    many.rotation = [5, 0, 0];
    await expectBruteForce(traced, 41, 5);
    traced.release();
  });
});
