import { drawFrame, sharedGpu, StageClock } from 'renderwright/core';
import { pathtrace } from 'renderwright/pathtrace';
import { Material, Mesh, plane, Scene } from 'renderwright/scene';
import { celSource, flatCamera } from './cel.js';
import { decodeSrgb, momentOf } from './pixels.js';

export const DARK = { key: { energy: 0 }, ambient: [0, 0, 0], background: 'black' };

export const meshOf = (geometry, material, options) =>
  new Mesh({ geometry, material: new Material(material), ...options });

/** A square that faces +z. */
export const wallOf = (material, { width = 8, ...options } = {}) =>
  meshOf(plane({ width }), material, { rotation: [90, 0, 0], ...options });

/**
 * A path-traced scene, whose `draw(moment)` gives `{ at(x, y), mean(), wantsRedraw }`. A pixel is linear light with
 * straight alpha, counted from the top left. `params` may be changed between frames.
 */
export function tracing(nodes, options, params = {}, passes = []) {
  const scene = new Scene({ children: nodes });
  const given = { denoise: false, ...params };
  const view = { camera: flatCamera(), ...DARK, ...options };
  const source = celSource(scene, view, [{ pass: pathtrace, params: given }, ...passes]);

  async function draw(overrides) {
    const moment = momentOf({ width: 16, height: 16, ...overrides });
    const { width, height } = moment;
    const floats = new Float32Array(width * height * 4);
    await source.prepare(moment);
    const target = { width, height, format: 'rgba32f' };
    const wantsRedraw = drawFrame({ gpu: await sharedGpu(), clock: new StageClock(), moment, target }, (frame) => {
      source.draw(frame);
      frame.bind();
      frame.gl.readPixels(0, 0, width, height, frame.gl.RGBA, frame.gl.FLOAT, floats);
    });
    const at = (x, y) => {
      const [r, g, b, alpha] = floats.subarray(((height - 1 - y) * width + x) * 4);
      return [...[r, g, b].map((channel) => decodeSrgb(channel / (alpha || 1))), alpha];
    };
    const pixels = Array.from({ length: width * height }, (_, index) => at(index % width, Math.floor(index / width)));
    const mean = () =>
      [0, 1, 2, 3].map((channel) => pixels.reduce((sum, each) => sum + each[channel] / pixels.length, 0));
    return { at, mean, pixels, wantsRedraw };
  }
  return { scene, view, params: given, draw, release: source.release };
}

/** One exact frame. */
export async function traced(nodes, options, params, moment) {
  const { draw, release } = tracing(nodes, options, params);
  return draw(moment).finally(release);
}
