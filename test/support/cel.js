import { PassChain } from 'renderwright/core';
import { Camera, viewScene } from 'renderwright/scene';
import { cel } from '../../packages/cel/src/index.js';
import { pictureOf } from './pixels.js';

export const cameraAt = (position, target = [0, 0, 0], options = {}) =>
  new Camera({ position, ...options }).lookAt(target);

/** Looks along −z from z = 10 at a picture `height` units high. */
export const flatCamera = (height = 2) => new Camera({ position: [0, 0, 10], orthographicHeight: height });

/** A scene under the cel pass, as a source. `options` are those of `viewScene`, or a function of the time that gives them. */
export function celSource(scene, options, passes = []) {
  let view;
  const chain = new PassChain(() => ({ view, passes: [{ pass: cel }, ...passes] }));
  return {
    prepare(moment) {
      const given = typeof options === 'function' ? options(moment.time) : options;
      view = viewScene(scene, { aspect: moment.width / moment.height, ...given });
      return chain.prepare(moment);
    },
    draw: (frame) => chain.draw(frame),
    release: () => chain.release(),
  };
}

export const celPicture = (scene, options, moment) => pictureOf(celSource(scene, options), moment);
