import { expect } from '@open-wc/testing';
import * as fc from 'fast-check';
import { RenderwrightError } from 'renderwright/core';
import { loadModel } from 'renderwright/scene';
import { glbOf, GltfWriter, quartersImage, unlit } from '../../../../test/support/gltf.js';
import { rejectionOf } from '../../../../test/support/pixels.js';

const file = (...parts) => new File(parts, 'test.glb');
const square = glbOf((gltf) => gltf.shape());

/** The square, with its JSON changed. */
const changed = (change) =>
  glbOf((gltf) => {
    gltf.shape();
    change(gltf.json, gltf);
  });

const chainOf = (depth) =>
  changed((json) => {
    json.nodes = Array.from({ length: depth }, (_, at) => (at < depth - 1 ? { children: [at + 1] } : { mesh: 0 }));
  });

const hugePng = Uint8Array.of(137, 80, 78, 71, ...Array(12).fill(0), 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0);
const hugeJpeg = Uint8Array.of(255, 216, 255, 192, 0, 17, 8, 0, 1, 128, 0, ...Array(20).fill(0));
const withImage = (bytes) => glbOf((gltf) => gltf.shape({ material: unlit(undefined, gltf.texture(bytes)) }));
const unstored = (json, count) => Object.assign(json.accessors[0], { bufferView: undefined, count });

const FAULTS = {
  'invalid-model': [
    [/it is empty/, file()],
    [/HTML page/, file('\n<!DOCTYPE html><title>Not found</title>')],
    [/Git LFS pointer/, file('version https://git-lfs.github.com/spec/v1\noid sha256:0')],
    [/OBJ file/, file('# made by hand\nv 0 0 0\n')],
    [/ZIP or USDZ/, file('PK\x03\x04')],
    [/JSON, but not a glTF/, file('{"error":"forbidden"}')],
    [/JSON is cut off/, file('{"asset":{"version":"2.0"},"nod')],
    [/cut off after 100 of its \d+ bytes/, file(square.slice(0, 100))],
    [/cut off after 9 bytes/, file(square.slice(0, 9))],
    [/accessor 0 lies outside its buffer/, changed((json) => json.accessors[0].count++)],
    [/buffer view 0 lies outside/, changed((json) => (json.bufferViews[0].byteOffset = 4))],
    [/refers to material 3/, changed((json) => (json.meshes[0].primitives[0].material = 3))],
    [
      /index is 9/,
      changed((json, gltf) => (json.meshes[0].primitives[0].indices = gltf.accessor('SCALAR', Uint8Array.of(0, 1, 9)))),
    ],
    [/form a cycle/, changed((json) => (json.nodes = [{ children: [1] }, { children: [0] }]))],
    [/form a cycle/, changed((json) => (json.nodes = [{ children: [1] }, { children: [2] }, { children: [1] }]))],
  ],
  'unsupported-model': [
    [/needs glTF 2\.1/, changed((json) => (json.asset.minVersion = '2.1'))],
    [/needs glTF 1/, changed((json) => (json.asset.version = '1.0'))],
    [/requires EXT_holograms/, changed((json) => (json.extensionsRequired = ['EXT_holograms']))],
  ],
  'model-too-large': [
    [/50,000,001 vertices, and the limit is 50,000,000/, changed((json) => unstored(json, 50_000_001))],
    [/nest 1,001 deep/, chainOf(1001)],
    [/side of 65,536 pixels/, withImage(hugePng)],
    [/side of 32,768 pixels/, withImage(hugeJpeg)],
    [
      /takes [\d,]+ bytes, and the limit is 2,000,000,000/,
      changed(
        (json, gltf) =>
          (json.meshes[0].primitives[0].indices = gltf.add('accessors', {
            componentType: 5125,
            type: 'SCALAR',
            count: 1e9,
          })),
      ),
    ],
  ],
};

describe('A model that cannot be loaded', () => {
  for (const [code, faults] of Object.entries(FAULTS)) {
    for (const [words, input] of faults) {
      it(`is refused with ${words}`, async () => {
        const error = await rejectionOf(loadModel(input));
        expect(error).to.be.instanceOf(RenderwrightError).and.include({ code });
        expect(error.message)
          .to.match(words)
          .and.match(/^Could not load "test\.glb": .*\.$/);
      });
    }
  }

  it('is one past the limit, and not one at it', async () => {
    expect((await loadModel(chainOf(1000))).bounds.size).to.eql([2, 2, 0]);
  });

  it('names a missing file, and a missing buffer', async () => {
    expect((await rejectionOf(loadModel('/nowhere.glb'))).message).to.match(/"\/nowhere\.glb".*404/);
    const gltf = new GltfWriter();
    gltf.shape();
    const text = new Blob([gltf.text('lost.bin')]);
    expect((await rejectionOf(loadModel(text))).message).to.match(/"lost\.bin".*Give that file/);
    expect((await rejectionOf(loadModel(text, { baseUrl: '/models/a.gltf' }))).message).to.match(
      /models\/lost\.bin.*404/,
    );
  });

  it('is never one that only lacks a texture, which is named', async () => {
    const damaged = (await quartersImage()).slice(0, 40);
    for (const [image, words] of [
      ['wood.png', /wood\.png.*404/],
      [damaged, /decode the texture "image 0"/],
    ]) {
      const model = await loadModel(withImage(image), { baseUrl: '/models/' });
      expect(model.bounds.size).to.eql([2, 2, 0]);
      expect(model.warnings.map(({ code }) => code)).to.eql(['missing-texture']);
      expect(model.warnings[0].message).to.match(words);
    }
  });

  it('gives a model or an error in words, whichever value of the JSON is wrong', async () => {
    const gltf = new GltfWriter();
    const attributes = {
      JOINTS_0: gltf.accessor('VEC4', new Uint8Array(24)),
      WEIGHTS_0: gltf.accessor('VEC4', Array(24).fill(0.25)),
    };
    const joint = gltf.node({ rotation: [0, 0, 0, 1], children: [] });
    gltf.shape({ attributes, material: unlit(), skin: gltf.add('skins', { joints: [joint] }) });
    gltf.clip('move', joint, 'translation', [0, 1], [0, 0, 0, 1, 1, 1]);
    const slotsOf = (parent) =>
      Object.keys(parent).flatMap((key) => [
        [parent, key],
        ...(parent[key] instanceof Object ? slotsOf(parent[key]) : []),
      ]);
    const wrong = fc.constantFrom(undefined, null, -1, 1.5, 7, 1e12, 'text', [], {});
    const property = fc.property(fc.constantFrom(...slotsOf(gltf.json)), wrong, async ([parent, key], value) => {
      const right = parent[key];
      parent[key] = value;
      const input = gltf.glb();
      parent[key] = right;
      await loadModel(input).catch((error) => expect(error).to.be.instanceOf(RenderwrightError));
    });
    await fc.assert(property, { seed: 11, numRuns: 300 });
  });
});
