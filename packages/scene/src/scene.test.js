import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import * as api from 'renderwright/scene';
import { expectClose } from '../../../test/support/pixels.js';

const { box, Camera, Clip, Geometry, Instances, Material, Mesh, Model, Scene, SceneNode, Skin, Texture } = api;
const near = (actual, expected) => expectClose(actual, expected, 1e-5);
const small = fc.integer({ min: -30, max: 30 }).map((number) => number / 10);
const triple = (part = small) => fc.tuple(part, part, part);

describe('nodes', () => {
  it('carry their children, at once', () => {
    const child = new SceneNode({ position: [1, 0, 0] });
    const parent = new SceneNode({ children: [child], rotation: [0, 90, 0], scale: 2 });
    near(child.worldPosition, [0, 0, -2]);
    parent.position = [0, 5, 0];
    near(child.worldPosition, [0, 5, -2]);
    near(child.detach().worldPosition, [1, 0, 0]);
  });

  it('take a matrix apart into the same transform, under uneven and negative scale', async () => {
    const check = (rotation, scale) => {
      const { matrix } = new SceneNode({ position: [1, 2, 3], rotation: rotation.map((part) => part * 60), scale });
      const { position, rotation: turn, scale: size } = new SceneNode({ matrix });
      near(new SceneNode({ position, rotation: turn, scale: size }).matrix, matrix);
    };
    await fc.assert(fc.property(triple(), triple(small.filter(Boolean)), check), { seed: 1 });
  });

  it('look at a point from inside a turned parent, and straight down', () => {
    const camera = new Camera({ position: [0, 0, 4] });
    new SceneNode({ children: [camera], rotation: [0, 90, 0] });
    near(camera.lookAt([4, 3, 4]).worldDirection, [0, 0.6, 0.8]);
    near(camera.lookAt([4, -9, 0]).worldDirection, [0, -1, 0]);
    camera.parent.rotation = [-90, 0, 0];
    near(camera.lookAt([5, 4, 0]).worldMatrix.slice(4, 7), [0, 1, 0]);
  });

  it('refuse wrong values in words, and keep what they had', () => {
    const node = new SceneNode({ name: 'arm', position: [1, 2, 3] });
    expect(() => (node.position = [1, NaN, 0])).to.throw('position must be 3 numbers');
    expect(() => (node.position[0] = 9)).to.throw(TypeError);
    expect(node.position).to.deep.equal([1, 2, 3]);
    expect(() => node.add(new SceneNode().add(node))).to.throw('inside itself');
    expect(() => new Material({ colour: 'red' })).to.throw('no option "colour"');
    expect(() => new Geometry({ positions: [0, 0, 0], indices: [0, 0, 1] })).to.throw('An index is 1');
    expect(() => new Geometry({ positions: [0, 0, 0], normals: [0, 1] })).to.throw('normals has 2 numbers');
  });
});

describe('a scene', () => {
  it('tells of every change to what it shows, and of nothing else', () => {
    const texture = new Texture({ image: new ImageData(1, 1) });
    const mesh = new Mesh({
      geometry: box(),
      material: new Material({ colorTexture: texture }),
      instances: new Instances({ positions: [0, 0, 0] }),
    });
    const scene = new Scene({ children: [new SceneNode({ children: [mesh] })] });
    let heard = 0;
    scene.subscribe(() => heard++);
    const hears = (change) => {
      const [before, contents] = [heard, scene.contents];
      change();
      expect(scene.contents !== contents).to.equal(heard > before);
      return heard > before;
    };
    const changes = [
      () => (mesh.position = [1, 0, 0]),
      () => (mesh.material.color = 'red'),
      () => (texture.offset = [0.5, 0]),
      () => (mesh.instances.count = 0),
      () => (mesh.hidden = true),
    ];
    expect([...changes, () => mesh.geometry.update(), () => texture.update()].every(hears)).to.equal(true);
    expect(changes.some(hears)).to.equal(false);
    expect(hears(() => mesh.detach())).to.equal(true);
    expect(hears(() => (mesh.material.color = 'blue'))).to.equal(false);
  });

  it('bounds every vertex of a skinned and morphed mesh, in any pose', async () => {
    const { positions } = api.sphere({ segments: 6 });
    const perVertex = (make) =>
      Array.from({ length: positions.length / 3 }, (_, at) => make(positions[at * 3 + 1] + 0.5)).flat();
    const bound = { joints: perVertex(() => [0, 1, 0, 0]), weights: perVertex((share) => [share, 1 - share, 0, 0]) };
    const geometry = new Geometry({ positions, ...bound, morphs: [{ positions: positions.toReversed() }] });
    const check = (position, rotation, weight) => {
      const joints = [new SceneNode(), new SceneNode({ position, rotation: rotation.map((part) => part * 50) })];
      const mesh = new Mesh({ geometry, skin: new Skin({ joints }), weights: [weight] });
      const { min, max } = mesh.bounds;
      return api.posedPositions(mesh).every((part, at) => part >= min[at % 3] - 1e-5 && part <= max[at % 3] + 1e-5);
    };
    await fc.assert(fc.property(triple(), triple(), small, check), { seed: 2 });
  });
});

describe('a pose', () => {
  function puppet() {
    const node = new SceneNode({ position: [0, 0, 8] });
    const clip = (name, path, values, interpolation) =>
      new Clip({ name, tracks: [{ node, path, times: [0, 2], values, interpolation }] });
    const clips = [
      clip('Walk', 'position', [0, 0, 0, 4, 0, 0]),
      clip('Jump', 'position', [0, 2, 0, 0, 9, 0], 'step'),
      clip('Turn', 'rotation', [0, 0, 0, 1, 0, 1, 0, 0]),
      clip('Arc', 'position', [0, 0, 0, 0, 0, 0, 0, 3, 0, 0, -3, 0, 2, 0, 0, 0, 0, 0], 'cubic'),
    ];
    const model = new Model({ children: [node], clips });
    const scene = new Scene({ children: [model] });
    const frame = (...poses) => {
      for (const pose of poses) model.pose(...pose);
      api.viewScene(scene, { camera: new Camera(), aspect: 1 });
      return node.position;
    };
    return { node, frame };
  }

  it('interpolates, waits before its start and repeats after its end', () => {
    const { node, frame } = puppet();
    expect([-3, 0.5, 2, 4.5].map((time) => frame(['Walk', time])[0])).to.deep.equal([0, 1, 4, 1]);
    near(frame(['Jump', 1.9]), [0, 2, 0]);
    near(frame(['Arc', 1]), [1, 1.5, 0]);
    near(frame(['Turn', 0.5]), [0, 0, 8]);
    near(node.rotation, [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)]);
  });

  it('blends within a frame, and owes nothing to the frame before', () => {
    const { frame } = puppet();
    near(frame(['Walk', 2], ['Jump', 0, 0.25]), [3, 0.5, 0]);
    near(frame(['Walk', 2, 0.75], ['Jump', 0, 0.25]), [3, 0.5, 0]);
    for (let round = 0; round < 2; round++) near(frame(['Jump', 0, 0.25]), [0, 0.5, 6]);
  });

  it('fades the morphs of a mesh that has no weights at rest', () => {
    const node = new Mesh({ geometry: box() });
    const smile = new Clip({ name: 'Smile', tracks: [{ node, path: 'weights', times: [0], values: [1] }] });
    const model = new Model({ children: [node], clips: [smile, new Clip({ name: 'Idle', tracks: [] })] });
    model.pose('Smile', 0);
    model.pose('Idle', 0, 0.75);
    near(node.weights, [0.25]);
  });

  it('lists the clips when the name is wrong', () => {
    expect(() => puppet().frame(['walk', 0])).to.throw('"Walk", "Jump", "Turn" or "Arc"');
  });
});

describe('the basic shapes', () => {
  const volumes = { box: 1, sphere: Math.PI / 6, cylinder: Math.PI / 4, cone: Math.PI / 12, torus: Math.PI ** 2 / 36 };
  for (const [name, expected] of Object.entries(volumes)) {
    it(`${name} is closed and faces outwards, as its volume shows`, () => {
      const { positions, indices } = api[name]({ segments: 128 });
      let volume = 0;
      for (let at = 0; at < indices.length; at += 3) {
        const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(indices[at + corner] * 3));
        volume +=
          (a[0] * (b[1] * c[2] - b[2] * c[1]) +
            a[1] * (b[2] * c[0] - b[0] * c[2]) +
            a[2] * (b[0] * c[1] - b[1] * c[0])) /
          6;
      }
      expect(volume / expected).to.be.closeTo(1, 0.005);
    });
  }
});

it('poolFalloff follows the formula, ends at the range, and stays finite at the centre', () => {
  near([api.poolFalloff(2, 4, 0), api.poolFalloff(2, 4, 2), api.poolFalloff(5, 4, 0)], [225 / 256, 225 / 1024, 0]);
  expect(api.poolFalloff(0, 4, 2)).to.be.finite;
});
