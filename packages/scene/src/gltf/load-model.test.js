import { expect } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import * as fc from 'fast-check';
import { Camera, KeyLight, loadModel, Mesh, Pool, posedPositions } from 'renderwright/scene';
import { bytesOf, glbOf, GltfWriter, quartersImage, SQUARE, unlit } from '../../../../test/support/gltf.js';
import { expectClose } from '../../../../test/support/pixels.js';

const meshesOf = (model) => model.descendants().filter((node) => node instanceof Mesh);
const geometryOf = async (write) => meshesOf(await loadModel(glbOf(write)))[0].geometry;

describe('loadModel', () => {
  it('takes normals and tangents that are all zero as missing', async () => {
    const geometry = await geometryOf((g) => {
      const TANGENT = g.accessor('VEC4', Array(6).fill([0, 0, 0, 1]).flat());
      g.shape({ attributes: { NORMAL: g.accessor('VEC3', Array(18).fill(0)), TANGENT } });
    });
    expect(geometry).to.include({ normals: undefined, tangents: undefined });
  });

  it('reads any component type at any stride and offset, aligned or not', async () => {
    const types = [
      [5120, 'Int8', 1, 127],
      [5121, 'Uint8', 1, 255],
      [5122, 'Int16', 2, 32767],
      [5123, 'Uint16', 2, 65535],
      [5126, 'Float32', 4, 1000],
    ];
    const layouts = [fc.constantFrom(...types), fc.nat(7), fc.nat(7), fc.boolean()];
    const shares = fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: 9, maxLength: 9 });
    const property = fc.property(
      ...layouts,
      shares,
      async ([componentType, name, size, top], gap, byteOffset, wanted, parts) => {
        const normalized = wanted && size < 4;
        const stored = parts.map((part) => Math.round((name[0] === 'U' ? Math.abs(part) : part) * top));
        const byteStride = size * 3 + gap;
        const data = new DataView(new ArrayBuffer(byteOffset + byteStride * 3 - gap));
        stored.forEach((value, at) =>
          data[`set${name}`](byteOffset + Math.floor(at / 3) * byteStride + (at % 3) * size, value, true),
        );
        const { positions } = await geometryOf((gltf) => {
          const bufferView = gltf.view(bytesOf(data), { byteStride });
          const POSITION = gltf.add('accessors', {
            bufferView,
            byteOffset,
            componentType,
            normalized,
            count: 3,
            type: 'VEC3',
          });
          gltf.shape({ attributes: { POSITION } });
        });
        expectClose(
          positions,
          stored.map((value) => (normalized ? value / top : value)),
          1e-6,
        );
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });

  it('reads sparse accessors, over data and over nothing', async () => {
    const { positions, morphs } = await geometryOf((gltf) => {
      const indices = { bufferView: gltf.view(Uint8Array.of(1)), componentType: 5121 };
      const sparse = { count: 1, indices, values: { bufferView: gltf.view(Float32Array.of(7, 8, 9)) } };
      const offsets = gltf.add('accessors', { componentType: 5126, count: 6, type: 'VEC3', sparse });
      const POSITION = gltf.accessor('VEC3', SQUARE, { sparse });
      gltf.shape({ attributes: { POSITION }, primitive: { targets: [{ POSITION: offsets }] } });
    });
    expect([...positions]).to.eql(SQUARE.toSpliced(3, 3, 7, 8, 9));
    expect([...morphs[0].positions]).to.eql(Array(18).fill(0).toSpliced(3, 3, 7, 8, 9));
  });

  it('keeps the eight strongest joints of a vertex, with weights that add up to 1', async () => {
    const model = await loadModel(
      glbOf((gltf) => {
        const joints = Array.from({ length: 12 }, (_, x) => gltf.node({ translation: [x, 0, 0] }));
        const sets = [0, 1, 2].flatMap((set) => [
          [`JOINTS_${set}`, gltf.accessor('VEC4', new Uint8Array(joints.slice(set * 4, set * 4 + 4)))],
          [`WEIGHTS_${set}`, gltf.accessor('VEC4', Array(4).fill(set === 0 ? 0.001 : 0.5))],
        ]);
        const skin = gltf.add('skins', { joints });
        gltf.shape({ positions: [0, 0, 0], attributes: Object.fromEntries(sets), primitive: { mode: 0 }, skin });
      }),
    );
    expectClose(posedPositions(meshesOf(model)[0]), [7.5, 0, 0], 1e-5);
  });

  it('plays step, linear and cubic keys, and gives every clip a name of its own', async () => {
    const model = await loadModel(
      glbOf((gltf) => {
        const node = gltf.shape({ name: 'square' });
        gltf.clip('move', node, 'translation', [0, 2], [0, 0, 0, 4, 0, 0], 'STEP');
        gltf.clip('move', node, 'translation', [0, 2], [0, 0, 0, 4, 0, 0]);
        gltf.clip('', node, 'translation', [0, 2], [...Array(12).fill(0), 4, 0, 0, 0, 0, 0], 'CUBICSPLINE');
      }),
    );
    expect(model.availableAnimations).to.eql(['move', 'move 2', 'animation_2']);
    const xs = model.availableAnimations.map((name) => (model.pose(name, 0.5), model.find('square').position[0]));
    expectClose(xs, [0, 1, 4 * (3 / 16 - 2 / 64)], 1e-6);
  });

  it('shows only the default scene', async () => {
    const model = await loadModel(
      glbOf((gltf) => {
        gltf.shape({ name: 'first' });
        gltf.shape({ name: 'second' });
        Object.assign(gltf.json, { scenes: [{ nodes: [0] }, { nodes: [1] }], scene: 1 });
      }),
    );
    expect(meshesOf(model).map(({ name }) => name)).to.eql(['second']);
  });

  it('reads cameras and lights, and dims real candelas until they do not burn the picture out', async () => {
    const model = await loadModel(
      glbOf((gltf) => {
        gltf.shape();
        const spot = { type: 'spot', intensity: 25_000, range: 9, spot: { outerConeAngle: Math.PI / 6 } };
        const lights = [{ type: 'directional', intensity: 683 }, { type: 'point', intensity: 50_000 }, spot];
        gltf.json.extensions = { KHR_lights_punctual: { lights } };
        for (const light of lights.keys())
          gltf.node({ translation: [0, 0, 3], extensions: { KHR_lights_punctual: { light } } });
        gltf.node({ camera: gltf.add('cameras', { name: 'lens', perspective: { yfov: Math.PI / 4, znear: 0.1 } }) });
      }),
    );
    const [key, point, spot] = model.children.slice(1);
    expect([key, point, model.find('lens')].map((node) => node.constructor)).to.eql([KeyLight, Pool, Camera]);
    expect(key.energy).to.be.at.most(1);
    expectClose([point.energy / 3 ** 2, spot.energy / point.energy, spot.angle, spot.range], [1, 0.5, 30, 9], 1e-6);
    expect(point.range).to.be.above(30);
    expect(model.find('lens').fieldOfView).to.equal(45);
  });

  for (const method of ['meshopt', 'draco']) {
    it(`unpacks ${method} to the triangles that were packed`, async () => {
      const plain = glbOf((gltf) => {
        const attributes = {
          COLOR_0: gltf.accessor('VEC4', Uint8Array.of(...[0, 85, 170, 255].flatMap((red) => [red, 0, 0, 255])), {
            normalized: true,
          }),
        };
        const indices = gltf.accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3));
        gltf.shape({ positions: [0, 0, 0, 4, 0, 1, 4, 2, 0, 0, 2, 3], attributes, primitive: { indices } });
      });
      const bytes = [...new Uint8Array(await plain.arrayBuffer())];
      const packed = new Blob([new Uint8Array(await executeServerCommand('compress-model', { bytes, method }))]);
      expect(await packed.text()).to.include(`_${method}_`);
      const corners = async (file) => {
        const [{ geometry }] = meshesOf(await loadModel(file));
        const describe = (vertex) => [
          ...geometry.positions.subarray(vertex * 3, vertex * 3 + 3),
          geometry.colors[vertex * 4],
        ];
        return [...geometry.triangles()]
          .map((vertex) =>
            describe(vertex)
              .map((part) => part.toFixed(2))
              .join(),
          )
          .sort();
      };
      expect(await corners(packed)).to.eql(await corners(plain));
    });
  }

  it('reads a .gltf however its text was saved, with its files embedded or given beside it', async () => {
    const gltf = new GltfWriter();
    gltf.shape({ material: unlit(undefined, gltf.texture('maps\\Skin #1 100%.PNG')) });
    const base64 = btoa(String.fromCharCode(...new Uint8Array(await gltf.binary.arrayBuffer())));
    const files = [new File([gltf.binary], 'my data.bin'), new File([await quartersImage()], 'skin #1 100%.png')];
    const saved = [
      gltf.text(`data:application/octet-stream;base64,${base64}`),
      `\uFEFF\r\n ${gltf.text('my%20data.bin')}`,
      Uint16Array.from(`\uFEFF${gltf.text('./my data.bin')}`, (letter) => letter.charCodeAt(0)),
    ];
    for (const text of saved) {
      const [{ geometry, material }] = meshesOf(await loadModel(new Blob([text]), { files }));
      expect([...geometry.positions]).to.eql(SQUARE);
      expect(material.colorTexture.image.width).to.equal(16);
    }
  });

  it('finds a given file whose name only looks escaped', async () => {
    const gltf = new GltfWriter();
    gltf.shape();
    for (const name of ['50%face.bin', 'my%20data.bin']) {
      const model = await loadModel(new Blob([gltf.text(name)]), { files: [new File([gltf.binary], name)] });
      expect(model.bounds.size).to.eql([2, 2, 0]);
    }
  });

  it('is not blocked by a camera whose field of view is in degrees, or whose values are 0', async () => {
    const cameras = [
      { perspective: { yfov: 37.5, znear: 1 } },
      { perspective: { yfov: 0, znear: 0, zfar: 0 } },
      { orthographic: { ymag: 0, znear: 0, zfar: 0 } },
    ];
    const model = await loadModel(
      glbOf((gltf) => cameras.forEach((camera) => gltf.node({ camera: gltf.add('cameras', camera) }))),
    );
    expect(model.find('camera_0').fieldOfView).to.equal(37.5);
  });

  it('takes null for what is left out', async () => {
    const { vertexCount } = await geometryOf((gltf) =>
      gltf.shape({ skin: null, children: null, primitive: { indices: null }, material: { extensions: null } }),
    );
    expect(vertexCount).to.equal(6);
  });

  it('is not blocked by a later minor version, nor by a required material extension', async () => {
    const { vertexCount } = await geometryOf((gltf) => {
      gltf.shape({ material: { extensions: { KHR_materials_iridescence: {} } } });
      Object.assign(gltf.json, { asset: { version: '2.1' }, extensionsRequired: ['KHR_materials_iridescence'] });
    });
    expect(vertexCount).to.equal(6);
  });

  it('reports rising progress that ends at 1, and stops when it is aborted', async () => {
    const fractions = [];
    await loadModel('/examples/episode/keeper.glb', { onProgress: (fraction) => fractions.push(fraction) });
    expect(fractions.length).to.be.above(1);
    expect(fractions).to.eql(fractions.toSorted());
    expect(fractions.at(-1)).to.equal(1);

    const stop = new AbortController();
    const loading = loadModel('/examples/episode/keeper.glb', {
      signal: stop.signal,
      onProgress: () => stop.abort('enough'),
    });
    expect(await loading.catch((reason) => reason)).to.equal('enough');
  });
});
